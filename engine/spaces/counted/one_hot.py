"""A column for each word and a single 1 in each row: every pair is equally far apart."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.costs import Cost
from lexiscope.engine.progress import Progress
from lexiscope.engine.spaces.method import MIN_COUNT, Method, Setting, Settings, vocabulary_size
from lexiscope.engine.spaces.space import Space

DUMMY = Setting("dummy", "Dummy coding", "Drop the last column: its word is all zeros.", bool)


def one_hot(labels: Sequence[str], columns: Sequence[str]) -> sparse.csr_array:
    """A row for each label, with a 1 in its own column. A label with no column is all zeros."""
    index = {label: column for column, label in enumerate(columns)}
    places = np.array([index.get(label, -1) for label in labels], np.int32)
    rows = np.flatnonzero(places >= 0).astype(np.int32)
    ones = np.ones(len(rows), np.float32)
    return sparse.csr_array((ones, (rows, places[rows])), shape=(len(labels), len(columns)))


def build(corpus: Corpus, settings: Settings, progress: Progress) -> Space:
    words = corpus.words[: vocabulary_size(corpus, settings["min_count"])]
    columns = sorted(words)
    if settings["dummy"]:
        columns = columns[:-1]
    counts = corpus.counts[: len(words)]
    return Space(words, one_hot(words, columns), counts=counts, features=columns)


def check(corpus: Corpus, settings: Settings) -> None:
    vocabulary_size(corpus, settings["min_count"], at_least=2 if settings["dummy"] else 1)


def cost(corpus: Corpus, settings: Settings) -> Cost:
    return Cost(seconds=1e-6 * len(corpus.words), bytes=150 * len(corpus.words))


ONE_HOT = Method(
    "Each word has a column of its own, so no word is closer to it than any other.",
    r"x_{wv} = \begin{cases} 1 & v = w \\ 0 & v \ne w \end{cases}",
    (DUMMY, MIN_COUNT),
    lambda corpus: {"dummy": False, "min_count": 1},
    build,
    check,
    cost,
)
