"""The settings of the predicted methods, and the values that suit a corpus."""

import numpy as np
import psutil

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.corpus.languages import telling_words
from lexiscope.engine.spaces.limits import check_memory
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
    check_running_text,
    default_min_count,
    vocabulary_size,
)

NEGATIVE = Setting(
    "negative", "Negatives", "How many random words each true pair is told apart from.", int, 1, 100
)
SAMPLE = Setting(
    "sample", "Subsampling", "Words above about this share of the text are often skipped; "
    "0 keeps all.", float, 0, 1,
)  # fmt: skip
ALPHA = Setting(
    "alpha", "Learning rate", "The size of the first steps; it falls to zero.", float, 1e-5, 1
)
CENTRE = Setting("centre", "Remove the mean", "Subtract the direction that all words share.", bool)
WATCH = Setting("watch", "Words to watch", "Follow their neighbours; separate with commas.", str)
TRAINER = Setting(
    "trainer", "Trainer", "Lexiscope's own, or gensim as the reference.", str,
    choices=("lexiscope", "gensim"),
)  # fmt: skip
COMMON = (DIM, WINDOW, EPOCHS, MIN_COUNT, ALPHA, SAMPLE, THREADS, SEED, PHRASES, CENTRE, WATCH)


def by_size(corpus: Corpus, *values: float) -> float:
    """Between the values for 50,000, 500,000, 2 million, 10 million and 50 million words."""
    sizes = np.log([5e4, 5e5, 2e6, 1e7, 5e7])
    between = np.exp(np.interp(np.log(max(1, len(corpus.tokens))), sizes, np.log(values)))
    return float(f"{between:.2g}")


def default_epochs(corpus: Corpus, *epochs: int) -> int:
    """As `by_size`, but a very small corpus is read until a few hundred thousand words are seen."""
    return max(round(by_size(corpus, *epochs)), min(500, 300_000 // max(1, len(corpus.tokens))))


def common_defaults(corpus: Corpus) -> Settings:
    size, min_count = len(corpus.tokens), default_min_count(corpus)
    kept = corpus.words[: (corpus.counts >= min_count).sum()]
    return {
        "dim": 100 if size >= 200_000 else 50 if size >= 2_000 else 10,
        "window": 5,
        "min_count": min_count,
        "sample": by_size(corpus, 5e-4, 1e-4, 1e-4, 1e-4, 1e-4) if size >= 2_000 else 0.0,
        "threads": min(4, psutil.cpu_count(logical=False) or 1) if size >= 200_000 else 1,
        "seed": 1,
        "phrases": True,
        "centre": True,
        "watch": ", ".join(telling_words(kept, corpus.tokeniser.language)),
    }


def check_fit(corpus: Corpus, settings: Settings) -> None:
    """Refuse a corpus with nothing to predict, or weights that would not fit in memory."""
    check_running_text(corpus)
    vocabulary_size(corpus, settings["min_count"], at_least=2)

    def needed(settings: Settings) -> float:
        words = int((corpus.counts >= settings["min_count"]).sum())
        rows = (settings["threads"] + 4) * (2 * words + settings.get("buckets", 0))
        return float(4 * rows * settings["dim"])

    check_memory(needed, settings)
