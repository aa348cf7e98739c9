"""A word is the runs of characters in it, so words that are spelt alike are close."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy import sparse

from lexiscope.engine.corpus.arrays import starts
from lexiscope.engine.corpus.corpus import Corpus, count_matrix
from lexiscope.engine.costs import Cost
from lexiscope.engine.progress import Progress
from lexiscope.engine.spaces.counted.weighting import binary
from lexiscope.engine.spaces.method import (
    COUNTING,
    MIN_COUNT,
    Method,
    Setting,
    Settings,
    check_vocabulary,
    vocabulary_size,
)
from lexiscope.engine.spaces.space import Space

LENGTH = Setting("length", "Characters in a run", "3 gives trigrams.", int, 1, 6)


def character_ngrams(word: str, length: int = 3) -> list[str]:
    """`#se`, `sea`, `ea#` for `sea`. A word too short for one run is a run by itself."""
    marked = f"#{word}#"
    return [marked[start : start + length] for start in range(max(1, len(marked) - length + 1))]


def spelling_matrix(
    words: Sequence[str], length: int, known: Sequence[str] = ()
) -> tuple[sparse.csr_array, list[str]]:
    """Words x runs, and the runs: the `known` ones, then the others as they appear."""
    index = {run: column for column, run in enumerate(known)}
    ids = []
    lengths = []
    for word in words:
        runs = character_ngrams(word, length)
        ids += [index.setdefault(run, len(index)) for run in runs]
        lengths.append(len(runs))
    return count_matrix(np.array(ids, np.int32), starts(lengths), len(index)), list(index)


def place_word(space: Space, word: str) -> Space:
    """The word's runs are counted like any other's, and those that are new get new columns."""
    counts, runs = spelling_matrix([word], space.settings["length"], space.features or [])
    known = space.vectors.copy()
    known.resize(len(space), len(runs))
    added = binary(counts) if space.settings["weighting"] == "binary" else counts
    vectors = sparse.vstack([known, added], "csr")
    return replace(space, labels=[*space.labels, word], vectors=vectors, features=runs, counts=None)


def build(corpus: Corpus, settings: Settings, progress: Progress) -> Space:
    size = vocabulary_size(corpus, settings["min_count"])
    progress(0, "Cutting words into runs")
    counts, runs = spelling_matrix(corpus.words[:size], settings["length"])
    vectors = binary(counts) if settings["weighting"] == "binary" else counts
    return Space(corpus.words[:size], vectors, counts=corpus.counts[:size], features=runs)


def cost(corpus: Corpus, settings: Settings) -> Cost:
    return Cost(seconds=3e-6 * len(corpus.words), bytes=400 * len(corpus.words))


TRIGRAM = Method(
    "A word is the runs of letters in it, so words that are spelt alike are close.",
    r"x_{wg} = \text{count}(\text{run } g \text{ in } \#w\#)",
    (LENGTH, COUNTING, MIN_COUNT),
    lambda corpus: {"length": 3, "weighting": "counts", "min_count": 1},
    build,
    check_vocabulary,
    cost,
    place_word,
)
