"""The settings of the predicted methods, and the values that suit a corpus."""

import numpy as np
import psutil

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.costs import Cost
from lexiscope.engine.spaces.method import (
    DIM,
    EPOCHS,
    MIN_COUNT,
    PHRASES,
    SEED,
    THREADS,
    WINDOW,
    Setting,
    Settings,
    by_corpus_size,
    check_running_text,
    default_min_count,
    frequent_words,
    vocabulary_size,
)
from lexiscope.engine.spaces.predicted.watching import words_to_watch

NEGATIVE = Setting(
    "negative", "Negatives", "How many random words each true pair is told apart from.", int, 1, 100
)
SAMPLE = Setting(
    "sample",
    "Subsampling",
    "Words above about this share of the text are often skipped; 0 keeps all.",
    float,
    0,
    1,
)
ALPHA = Setting(
    "alpha", "Learning rate", "The size of the first steps; it falls to zero.", float, 1e-5, 1
)
CENTRE = Setting("centre", "Remove the mean", "Subtract the direction that all words share.", bool)
WATCH = Setting("watch", "Words to watch", "Follow their neighbours; separate with commas.", str)
TRAINER = Setting(
    "trainer",
    "Trainer",
    "Lexiscope's own, or gensim as the reference.",
    str,
    choices=("lexiscope", "gensim"),
)
COMMON = (DIM, WINDOW, EPOCHS, MIN_COUNT, ALPHA, SAMPLE, THREADS, SEED, PHRASES, CENTRE, WATCH)
THREADS_FROM = 200_000  # words; a smaller corpus trains in about a second on one thread
COPIED_ROWS = 50_000  # a thread copies fewer rows than this in a round of any natural text


def physical_cores() -> int:
    """Those of the machine, unless a container or the system allows this process fewer."""
    import loky

    return min(psutil.cpu_count(logical=False) or 1, int(loky.cpu_count()))


def interpolated(corpus: Corpus, *values: float) -> float:
    """Between the values for 50,000, 500,000, 2 million, 10 million and 50 million words."""
    sizes = np.log([5e4, 5e5, 2e6, 1e7, 5e7])
    between = np.exp(np.interp(np.log(max(1, len(corpus.tokens))), sizes, np.log(values)))
    return float(f"{between:.2g}")


def default_epochs(corpus: Corpus, *epochs: int) -> int:
    """As `interpolated`, but a very small corpus is read until 300,000 words are seen."""
    usual = round(interpolated(corpus, *epochs))
    fewest = min(500, 300_000 // max(1, len(corpus.tokens)))
    return max(usual, fewest)


def common_defaults(corpus: Corpus) -> Settings:
    min_count = default_min_count(corpus)
    sample = 0.0
    if len(corpus.tokens) >= 2_000:
        sample = interpolated(corpus, 5e-4, 1e-4, 1e-4, 1e-4, 1e-4)
    return {
        "dim": by_corpus_size(corpus, {0: 10, 2_000: 50, 200_000: 100}),
        "window": 5,
        "min_count": min_count,
        "sample": sample,
        "threads": physical_cores() if len(corpus.tokens) >= THREADS_FROM else 1,
        "seed": 1,
        "phrases": True,
        "centre": True,
        "watch": ", ".join(words_to_watch(corpus, frequent_words(corpus, min_count))),
    }


def check_fit(corpus: Corpus, settings: Settings) -> None:
    """Refuse a corpus with nothing to predict."""
    check_running_text(corpus)
    vocabulary_size(corpus, settings["min_count"], at_least=2)


def training_cost(corpus: Corpus, settings: Settings) -> Cost:
    """A tree's paths cost as much as 20 negatives."""
    words_read = len(corpus.tokens) * settings["epochs"]
    for_each = (
        (settings["dim"] + 50) * (settings["window"] + 3) * (settings.get("negative", 20) + 5)
    )
    seconds = 1.5e-11 * words_read * for_each
    if settings.get("trainer") == "gensim":
        seconds *= 10
    rows = 2 * frequent_words(corpus, settings["min_count"]) + settings.get("buckets", 0)
    copies = settings["threads"] * min(rows, COPIED_ROWS)
    return Cost(1 + seconds, 4 * (4 * rows + copies) * settings["dim"])
