"""A word is the words around it: raw counts, or how much more often than chance (PPMI)."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import pyarrow as pa
from scipy import sparse

from lexiscope.engine.corpus.arrays import row_spans, starts, strings
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.progress import Progress, portion
from lexiscope.engine.spaces.counted.cooccurrence import (
    check_contexts,
    cooccurrence,
    cooccurrence_by_offset,
    counting_cost,
)
from lexiscope.engine.spaces.counted.names import PlacedWords
from lexiscope.engine.spaces.counted.weighting import binary, ppmi
from lexiscope.engine.spaces.method import (
    COUNTING,
    MIN_COUNT,
    WINDOW,
    Method,
    Setting,
    Settings,
    default_min_count,
    vocabulary_size,
)
from lexiscope.engine.spaces.space import Space

CELLS_AT_ONCE = 500_000
OFFSETS = Setting("offsets", "Keep positions", "Count a word anew at each distance and side.", bool)
SMOOTHING = Setting(
    "smoothing",
    "Context smoothing",
    "Context counts are raised to this power; below 1, rare contexts count for less.",
    float,
    0.1,
    1,
)


def build(corpus: Corpus, settings: Settings, progress: Progress, pmi: bool) -> Space:
    size = vocabulary_size(corpus, settings["min_count"])
    words = corpus.words[:size]
    counting = portion(progress, 0, 0.8)
    features: Sequence[str]
    if settings["offsets"]:
        by_offset = cooccurrence_by_offset(corpus, size, settings["window"], counting)
        counts, features = _side_by_side(by_offset, words)
    else:
        counts = cooccurrence(corpus, size, np.ones(settings["window"]), counting)
        features = words
    if pmi:
        counts = ppmi(counts, settings["smoothing"])
    elif settings["weighting"] == "binary":
        counts = binary(counts)
    return Space(words, counts, counts=corpus.counts[:size], features=features)


def _side_by_side(
    by_offset: dict[int, sparse.csr_array], words: list[str]
) -> tuple[sparse.csr_array, PlacedWords]:
    """One matrix, less the columns that are empty, and its columns' names. Uses up `by_offset`."""
    used = {offset: np.diff(by_offset[-offset].indptr) > 0 for offset in by_offset}
    blocks = []
    for offset, is_used in used.items():
        block = by_offset.pop(offset)
        new_column = np.cumsum(is_used, dtype=np.int32) - 1
        entries = (block.data, new_column[block.indices], block.indptr)
        blocks.append(sparse.csr_array(entries, shape=(len(words), int(is_used.sum()))))
    ids = np.concatenate([np.flatnonzero(is_used) for is_used in used.values()])
    offsets = np.repeat(np.array(list(used), np.int16), [block.shape[1] for block in blocks])
    vocabulary = pa.Table.from_arrays([strings(words)], ["word"])
    return _joined_rows(blocks), PlacedWords(vocabulary, ids.astype(np.int32), offsets)


def _joined_rows(blocks: list[sparse.csr_array]) -> sparse.csr_array:
    """`sparse.hstack` by runs of rows, since it copies all its input before it starts."""
    row_starts = starts(sum(np.diff(block.indptr) for block in blocks))
    cells = int(row_starts[-1])
    kind = np.int32 if cells < 2**31 else np.int64
    values = np.empty(cells, np.float32)
    columns = np.empty(cells, kind)
    for rows in row_spans(row_starts, cells // CELLS_AT_ONCE + 1):
        joined = sparse.hstack([block[rows] for block in blocks], format="csr")
        values[row_starts[rows.start] : row_starts[rows.stop]] = joined.data
        columns[row_starts[rows.start] : row_starts[rows.stop]] = joined.indices
    shape = (len(row_starts) - 1, sum(block.shape[1] for block in blocks))
    return sparse.csr_array((values, columns, row_starts.astype(kind)), shape=shape)


CONTEXT = Method(
    "A word is the words around it, so words of the same kind are close.",
    r"x_{w,(c,k)} = \text{count}(c \text{ stands } k \text{ places from } w)",
    (WINDOW, OFFSETS, COUNTING, MIN_COUNT),
    lambda corpus: {"window": 2, "offsets": True, "weighting": "counts", "min_count": 1},
    partial(build, pmi=False),
    check_contexts,
    counting_cost,
)
PPMI = Method(
    "A word is the words that stand near it more often than chance would have it.",
    r"x_{wc} = \max\left(0, \ln \frac{P(c \mid w)}{P_\alpha(c)}\right), "
    r"\quad P_\alpha(c) \propto \text{count}(c)^\alpha",
    (WINDOW, OFFSETS, SMOOTHING, MIN_COUNT),
    lambda corpus: {
        "window": 2,
        "offsets": False,
        "smoothing": 0.75,
        "min_count": default_min_count(corpus),
    },
    partial(build, pmi=True),
    check_contexts,
    counting_cost,
)
