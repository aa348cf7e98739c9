"""A layer of weights that several threads train at once, with the same result every time.

Before a round, each thread marks the rows that its text will use. A row that one thread marked is
trained where it is. A row that several marked is copied for each, and merged after the round.
Marks are bits, in blocks of 64 rows.
"""

from typing import Any, NamedTuple

import numpy as np
from numba import njit
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray

from lexiscope.engine.spaces.predicted.trainer.lanes import (
    WIDE,
    aligned_zeros,
    count_bits,
    load_wide,
    prefetch,
    store,
)
from lexiscope.engine.spaces.predicted.trainer.products import Floats, inlined

BLOCK = 64
AHEAD = 8  # how many copies early one is fetched from memory
ONE = np.uint64(1)


class Layer(NamedTuple):
    """`weights` holds the layer's own rows, and then the copies of one thread after another.

    The tables have a line for each thread: the rows that it `marked`, those that it `copied`,
    where in `weights` each block's copies start (`firsts`), and `where` it trains each row.
    """

    weights: Floats
    marked: NDArray[np.uint64]
    copied: NDArray[np.uint64]
    firsts: NDArray[np.int64]
    where: NDArray[np.int32]
    axis: Floats


def empty_layer(height: int, dim: int, threads: int, most_used: int) -> Layer:
    """A thread uses `most_used` rows in a round at most. Unused room takes no memory."""
    room = min(height, most_used) if threads > 1 else 0
    shape = (threads, -(-height // BLOCK))
    return Layer(
        weights=aligned_zeros(height + threads * room, dim),
        marked=np.zeros(shape, np.uint64),
        copied=np.zeros(shape, np.uint64),
        firsts=np.zeros(shape, np.int64),
        where=np.tile(np.arange(height, dtype=np.int32), (threads, 1)),
        axis=aligned_zeros(dim),
    )


@inlined
def mark(marks: NDArray[np.uint64], row: int) -> None:
    at = np.uint64(row)
    marks[at // np.uint64(BLOCK)] |= ONE << at % np.uint64(BLOCK)


@inlined
def lowest(marks: np.uint64) -> tuple[Any, np.uint64]:
    """The place of the lowest mark, and the other marks."""
    return np.int64(trailing_zeros(marks)), marks & (marks - ONE)


@inlined
def marked_by_several(marked: NDArray[np.uint64], block: int) -> np.uint64:
    by_any = np.uint64(0)
    by_several = np.uint64(0)
    for thread in range(len(marked)):
        by_several |= by_any & marked[thread, block]
        by_any |= marked[thread, block]
    return by_several


@njit(error_model="numpy")
def place_copies(layer: Layer, thread: int) -> None:
    """Find room for a copy of each row that both this thread and another have marked."""
    height = layer.where.shape[1]
    where = layer.where[thread]
    copy = height
    for block in range(layer.marked.shape[1]):
        by_several = marked_by_several(layer.marked, block)
        for earlier in range(thread):
            copy += count_bits(layer.marked[earlier, block] & by_several)

    for block in range(layer.marked.shape[1]):
        shared = layer.marked[thread, block] & marked_by_several(layer.marked, block)
        no_longer = layer.copied[thread, block] & ~shared
        while no_longer:
            place, no_longer = lowest(no_longer)
            where[BLOCK * block + place] = BLOCK * block + place

        layer.copied[thread, block] = shared
        layer.firsts[thread, block] = copy
        while shared:
            place, shared = lowest(shared)
            where[BLOCK * block + place] = copy
            copy += 1


@njit(error_model="numpy")
def fill_copies(layer: Layer, thread: int) -> None:
    """Copy a block's rows while those of the next block are fetched."""
    weights = layer.weights
    width = weights.shape[1]
    copied = layer.copied[thread]
    copy = layer.firsts[thread, 0]
    for block in range(len(copied)):
        shared = copied[block]
        soon = copied[min(block + 1, len(copied) - 1)]
        while shared:
            place, shared = lowest(shared)
            later, soon = lowest(soon)
            row = BLOCK * block + place
            for column in range(0, width, WIDE):
                prefetch(weights, (BLOCK * (block + 1) + later) * width + column)
                prefetch(weights, (copy + AHEAD) * width + column)
                store(weights, copy * width + column, load_wide(weights, row * width + column))
            copy += 1
