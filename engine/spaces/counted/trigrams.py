"""A word is the runs of characters in it, so words that are spelt alike are close."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.lib.stride_tricks import sliding_window_view
from scipy import sparse

from lexiscope.engine.corpus.arrays import ranges, starts, to_numpy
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
PADDING = "\uffff"  # is no character, so no word holds it
FOUR_BYTES_EACH = ("utf-32-le", "surrogatepass")


def spelling_matrix(
    words: Sequence[str], length: int, known: Sequence[str] = ()
) -> tuple[sparse.csr_array, list[str]]:
    """Words x runs, and the runs: the `known` ones, then the others as they appear.

    `sea` has the runs `#se`, `sea` and `ea#`. A word too short for one run is a run by itself.
    """
    if not words:
        return count_matrix(np.zeros(0, np.int32), starts([]), len(known)), list(known)
    marked = [f"#{word}#".ljust(length, PADDING) for word in words]
    sizes = np.fromiter(map(len, marked), np.int64, len(marked))
    characters = np.frombuffer("".join(marked).encode(*FOUR_BYTES_EACH), np.uint32)
    run_counts = sizes - length + 1
    every_run = sliding_window_view(characters, length)[ranges(starts(sizes)[:-1], run_counts)]
    buffers = [None, pa.py_buffer(every_run)]
    numbered = pc.dictionary_encode(
        pa.Array.from_buffers(pa.binary(4 * length), len(every_run), buffers)
    )
    runs = [run.decode(*FOUR_BYTES_EACH).rstrip(PADDING) for run in numbered.dictionary.to_pylist()]
    index = {run: column for column, run in enumerate(known)}
    columns = np.array([index.setdefault(run, len(index)) for run in runs], np.int32)
    ids = columns[to_numpy(numbered.indices)]
    return count_matrix(ids, starts(run_counts), len(index)), list(index)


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
    return Cost(seconds=1.5e-6 * len(corpus.words), bytes=400 * len(corpus.words))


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
