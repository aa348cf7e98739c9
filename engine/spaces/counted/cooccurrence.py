"""Count how often each word has each other word near it, within one document."""

from itertools import pairwise
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from scipy import sparse

from lexiscope.engine.corpus.arrays import count_distinct
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.costs import Cost
from lexiscope.engine.errors import Refusal
from lexiscope.engine.progress import Progress, quiet
from lexiscope.engine.spaces.limits import in_parallel
from lexiscope.engine.spaces.method import (
    Settings,
    check_running_text,
    vocabulary_size,
)

PAIRS_AT_ONCE = 2_000_000


def cooccurrence(
    corpus: Corpus, size: int, weights: Any, progress: Progress = quiet
) -> sparse.csr_array:
    """Words x words, for the `size` most frequent. A pair `d` apart adds `weights[d - 1]`."""
    weights = weights[: reach(corpus, len(weights))]
    after = _following(corpus, size, weights, progress)
    before = after.T.tocsr()
    return sparse.csr_array(before + before.T.tocsr())  # each transposition sorts the rows


def cooccurrence_by_offset(
    corpus: Corpus, size: int, window: int, progress: Progress = quiet
) -> dict[int, sparse.csr_array]:
    """A words x words matrix for each offset, from the furthest before to the furthest after."""
    distances = range(1, reach(corpus, window) + 1)
    matrices = {}
    for distance in distances:
        progress((distance - 1) / len(distances), "Counting contexts")
        matrices[distance] = _pairs_apart(corpus, size, distance)
    before = in_parallel(lambda distance: matrices[distance].T.tocsr(), distances)
    matrices |= {-distance: matrix for distance, matrix in zip(distances, before, strict=True)}
    return dict(sorted(matrices.items()))


def _pairs_apart(corpus: Corpus, size: int, distance: int) -> sparse.csr_array:
    """How often each word (row) has each word (column) exactly so many places after it."""
    first = corpus.tokens[:-distance]
    second = corpus.tokens[distance:]
    no_pair = size << 32  # sorts after every pair
    keys = np.left_shift(first, 32, dtype=np.int64)
    keys |= second
    if size < len(corpus.words):
        keys[(first >= size) | (second >= size)] = no_pair
    for back in range(1, distance + 1):
        across_documents = corpus.offsets - back
        keys[across_documents[(across_documents >= 0) & (across_documents < len(keys))]] = no_pair
    pairs, counts = count_distinct(keys)
    del keys
    row_starts = np.searchsorted(pairs, np.arange(size + 1, dtype=np.int64) << 32)
    cells = row_starts[-1]
    columns = pairs[:cells].astype(np.int32)  # the lower half of each key
    entries = (counts[:cells].astype(np.float32), columns, row_starts.astype(np.int32))
    return sparse.csr_array(entries, shape=(size, size))


def reach(corpus: Corpus, window: int) -> int:
    """No window sees further than the longest document."""
    return max(1, min(window, int(np.diff(corpus.offsets).max()) - 1))


def _following(corpus: Corpus, size: int, weights: Any, progress: Progress) -> sparse.csr_array:
    """For each word, the weighted counts of the words that come after it."""
    window = len(weights)
    # `size` stands for a rare word, and fills a gap after each document.
    text = np.insert(np.minimum(corpus.tokens, size), np.repeat(corpus.offsets[1:], window), size)
    windows = sliding_window_view(text[1:], window)
    places, first = _places(text, size)
    width = size + 1

    def count(span: tuple[int, int]) -> sparse.csr_array:
        """Counts from a run of `places`, which holds a few frequent words or many rare ones."""
        start, end = span
        columns = windows[places[start:end]]
        rows = ((first.clip(start, end) - start) * window).astype(np.int32)
        values = np.tile(np.asarray(weights, np.float32), end - start)
        pairs = sparse.csr_array((values, columns.ravel(), rows), shape=(size, width))
        return sparse.eye_array(size, dtype=np.float32, format="csr") @ pairs  # adds up repeats

    total = int(first[-1])
    spans = list(pairwise([*range(0, total, PAIRS_AT_ONCE // window), total]))
    parts = []
    for part in in_parallel(count, spans):
        parts.append(part)
        progress(len(parts) / len(spans), "Counting contexts")
    drop_rare = sparse.eye_array(width, size, dtype=np.float32, format="csr")
    return sparse.csr_array(_added(parts) @ drop_rare)


def _places(text: NDArray[np.int32], size: int) -> tuple[NDArray[Any], NDArray[Any]]:
    """The positions in the text sorted by word, and where each word's positions start."""
    steps = np.arange(len(text) + 1, dtype=np.int32 if len(text) < 2**31 - 1 else np.int64)
    one_hot = sparse.csr_array((np.ones(len(text), bool), text, steps), (len(text), size + 1))
    by_word = one_hot.tocsc()
    return by_word.indices, by_word.indptr[: size + 1]


def _added(parts: list[sparse.csr_array]) -> sparse.csr_array:
    """The sum of many matrices, in one pass over them."""
    identity = sparse.eye_array(parts[0].shape[0], dtype=np.float32, format="csr")
    return sparse.hstack([identity] * len(parts), "csr") @ sparse.vstack(parts, "csr")


def expected_cells(corpus: Corpus, settings: Settings) -> float:
    """About how many cells will not be zero: as many as if the words were in random order."""
    counts = corpus.counts[corpus.counts >= settings["min_count"]]
    span = 2 * reach(corpus, settings["window"])
    blocks = span if settings.get("offsets") else 1
    draws = counts * (span // blocks)
    grid = np.geomspace(1, span * corpus.counts[0] + 1, 16)
    values, repeats = np.unique(counts, return_counts=True)
    seen = -np.expm1(-np.outer(grid, values / len(corpus.tokens))) @ repeats
    return float(blocks * np.interp(draws, grid, seen).sum())


def counting_cost(corpus: Corpus, settings: Settings) -> Cost:
    window = reach(corpus, settings["window"])
    text = len(corpus.tokens) + len(corpus) * window
    cells = expected_cells(corpus, settings)
    if settings.get("offsets"):
        tokens = len(corpus.tokens)
        return Cost(2e-8 * window * tokens + 4e-8 * cells, bytes=max(15 * tokens, 20 * cells))
    return Cost(seconds=1e-8 * (3 + window) * text + 6e-8 * cells, bytes=13 * text + 28 * cells)


def check_contexts(corpus: Corpus, settings: Settings) -> None:
    """Refuse a corpus in which no word has a context."""
    size = vocabulary_size(corpus, settings["min_count"])
    check_running_text(corpus)
    if size < len(corpus.words) and not _has_pair(corpus, size, settings["window"]):
        raise Refusal(
            "No two words that are frequent enough stand near each other. Use a minimum count of 1."
        )


def _has_pair(corpus: Corpus, size: int, window: int) -> bool:
    for end in (10_000, len(corpus.tokens)):
        places = np.flatnonzero(corpus.tokens[:end] < size)
        documents = np.searchsorted(corpus.offsets, places, "right")
        if ((np.diff(places) <= window) & (np.diff(documents) == 0)).any():
            return True
    return False
