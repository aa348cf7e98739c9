"""Count how often each word has each other word near it, within one document."""

from itertools import pairwise
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from scipy import sparse

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.costs import Cost
from lexiscope.engine.errors import Refusal
from lexiscope.engine.progress import Progress, quiet
from lexiscope.engine.spaces.limits import in_parallel
from lexiscope.engine.spaces.method import (
    Settings,
    check_running_text,
    frequent_words,
    vocabulary_size,
)

PAIRS_AT_ONCE = 2_000_000


def cooccurrence(
    corpus: Corpus, size: int, weights: Any, progress: Progress = quiet
) -> sparse.csr_array:
    """Words x words, for the `size` most frequent. A pair `d` apart adds `weights[d - 1]`."""
    weights = weights[: reach(corpus, len(weights))]
    after = _following(corpus, size, weights, progress, by_distance=False)
    before = after.T.tocsr()
    return sparse.csr_array(before + before.T.tocsr())  # each transposition sorts the rows


def cooccurrence_by_offset(
    corpus: Corpus, size: int, window: int, progress: Progress = quiet
) -> tuple[sparse.csr_array, list[int]]:
    """A words x words block for each offset, side by side, and the offsets in that order."""
    distances = range(1, reach(corpus, window) + 1)
    weights = np.ones(len(distances))
    after = _following(corpus, size, weights, progress, by_distance=True).T.tocsr()
    before = [after[(distance - 1) * size : distance * size] for distance in reversed(distances)]
    offsets = [*(-distance for distance in reversed(distances)), *distances]
    return sparse.hstack([*before, after.T.tocsr()], format="csr"), offsets


def reach(corpus: Corpus, window: int) -> int:
    """No window sees further than the longest document."""
    return max(1, min(window, int(np.diff(corpus.offsets).max()) - 1))


def _following(
    corpus: Corpus, size: int, weights: Any, progress: Progress, *, by_distance: bool
) -> sparse.csr_array:
    """For each word, the weighted counts of the words that come after it."""
    window = len(weights)
    # `size` stands for a rare word, and fills a gap after each document.
    text = np.insert(np.minimum(corpus.tokens, size), np.repeat(corpus.offsets[1:], window), size)
    windows = sliding_window_view(text[1:], window)
    places, first = _places(text, size)
    blocks = window if by_distance else 1
    shift = (size + 1) * np.arange(blocks, dtype=np.int32)
    width = (size + 1) * blocks

    def count(span: tuple[int, int]) -> sparse.csr_array:
        """Counts from a run of `places`, which holds a few frequent words or many rare ones."""
        start, end = span
        columns = windows[places[start:end]]
        if by_distance:
            columns += shift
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
    is_word = np.arange(width) % (size + 1) < size
    drop_rare = sparse.eye_array(width, dtype=np.float32, format="csr")[:, is_word]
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
    column_names = 0.0
    if settings.get("offsets"):
        column_names = min(cells, 2 * window * frequent_words(corpus, settings["min_count"]))
    return Cost(
        seconds=1e-8 * (3 + window) * text + 6e-8 * cells + 5e-7 * column_names,
        bytes=13 * text + 28 * cells + 100 * column_names,
    )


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
