"""fastText (Bojanowski et al. 2017): a word is the mean of its character n-grams' vectors."""

from dataclasses import replace

import numpy as np

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.errors import Refusal
from lexiscope.engine.progress import Progress
from lexiscope.engine.spaces.method import Method, Setting, Settings, vocabulary_size
from lexiscope.engine.spaces.predicted.model import as_space, shared_direction
from lexiscope.engine.spaces.predicted.settings import (
    COMMON,
    NEGATIVE,
    check_fit,
    common_defaults,
    default_epochs,
    training_cost,
)
from lexiscope.engine.spaces.space import Space

MIN_N = Setting("min_n", "Shortest n-gram", "In characters, counting < and >.", int, 1, 10)
MAX_N = Setting("max_n", "Longest n-gram", "In characters, counting < and >.", int, 1, 10)
BUCKETS = Setting("buckets", "Buckets", "How many vectors the n-grams share.", int, 1, 2_000_000)


def defaults(corpus: Corpus) -> Settings:
    return common_defaults(corpus) | {
        "epochs": default_epochs(corpus, 15, 10, 8, 5, 2),
        "alpha": 0.04,
        "negative": 10,
        "min_n": 3,
        "max_n": 5,
        "buckets": min(200_000, 10 * len(corpus.words)),
    }


def check(corpus: Corpus, settings: Settings) -> None:
    if settings["min_n"] > settings["max_n"]:
        raise Refusal(f"The longest n-gram must be at least the shortest, {settings['min_n']}.")
    check_fit(corpus, settings)


def build(corpus: Corpus, settings: Settings, progress: Progress) -> Space:
    progress(0, "Preparing the trainer")
    from lexiscope.engine.spaces.predicted.trainer.training import Trainer

    size = vocabulary_size(corpus, settings["min_count"], at_least=2)
    buckets = settings["buckets"]
    counts = corpus.counts[:size]
    lists = [[*_buckets(corpus.words[row], settings), buckets + row] for row in range(size)]
    uses = np.bincount(np.concatenate(lists), np.repeat(counts, [len(each) for each in lists]))
    used = np.argsort(-uses, kind="stable")[: np.count_nonzero(uses)]
    rows = dict(zip(used.tolist(), range(len(used)), strict=True))
    parts = [[rows[entry] for entry in each] for each in lists]

    trainer = Trainer(corpus, counts, settings, cbow=False, parts=parts)
    monitor = trainer.train(progress)
    ngrams = np.zeros((buckets, settings["dim"]), np.float16)
    ngrams[used[used < buckets]] = trainer.weights[0][used < buckets]
    vectors = trainer.vectors_of(np.arange(size))
    return as_space(corpus, vectors, shared_direction(vectors, settings), monitor, ngrams=ngrams)


def _buckets(word: str, settings: Settings) -> list[int]:
    """Where the word's n-grams are kept, by fastText's own hash."""
    from gensim.models.fasttext import ft_ngram_hashes

    return ft_ngram_hashes(word, settings["min_n"], settings["max_n"], settings["buckets"])


def place_word(space: Space, word: str) -> Space | None:
    """The word is the mean of its n-grams; None if the space knows none of them."""
    pieces = space.arrays["ngrams"][_buckets(word, space.settings)]
    known = pieces[pieces.any(axis=1)].astype(np.float32)
    if not len(known):
        return None
    vectors = np.vstack([space.vectors, known.mean(axis=0) - space.arrays["mean"]])
    return replace(space, labels=[*space.labels, word], vectors=vectors, counts=None)


FASTTEXT = Method(
    "Skip-gram on pieces of spelling, so it can place words that it has never seen.",
    r"v_w = \frac{1}{|G_w|} \sum_{g \in G_w} z_g, \quad "
    r"G_{\mathrm{her}} = \{\texttt{<he}, \texttt{her}, \texttt{er>}, \dots\}",
    (*COMMON, NEGATIVE, MIN_N, MAX_N, BUCKETS),
    defaults,
    build,
    check,
    training_cost,
    place_word,
)
