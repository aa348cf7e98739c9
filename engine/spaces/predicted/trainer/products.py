"""Three matrix products between chosen rows of a layer and four vectors, kept in registers.

A matrix with four columns is stored flat, a row after a row. `rows[r, 0]` is where a chosen row
starts in the layer, and `rows[r, 1]` is where a row that will be needed soon starts. Indices are
cast to unsigned, which spares Numba the check for negative ones.
"""

from typing import Any, TypeAlias

import numpy as np
from numba import njit
from numpy.typing import NDArray

from lexiscope.engine.spaces.predicted.trainer.lanes import (
    WIDE,
    load_wide,
    prefetch,
    spread_wide,
    store,
    sums,
    zero_wide,
)

GROUP = 4

Floats: TypeAlias = NDArray[np.float32]
Rows: TypeAlias = NDArray[np.int64]
Words: TypeAlias = NDArray[np.int32]
Lanes: TypeAlias = Any
Four: TypeAlias = tuple[Lanes, Lanes, Lanes, Lanes]

inlined = njit(forceinline=True, error_model="numpy")


@inlined
def four_numbers(matrix: Floats, row: int) -> Four:
    at = GROUP * row
    a, b = spread_wide(matrix, at), spread_wide(matrix, at + 1)
    return a, b, spread_wide(matrix, at + 2), spread_wide(matrix, at + 3)


@inlined
def load_four(vectors: Floats, column: int) -> Four:
    """The four vectors are interleaved, so that these loads are neighbours."""
    at = GROUP * column
    a, b = load_wide(vectors, at), load_wide(vectors, at + WIDE)
    return a, b, load_wide(vectors, at + 2 * WIDE), load_wide(vectors, at + 3 * WIDE)


@inlined
def store_four(vectors: Floats, column: int, four: Four) -> None:
    for i in range(GROUP):
        store(vectors, GROUP * column + WIDE * i, four[i])


@inlined
def plus(so_far: Four, four: Four, x: Lanes) -> Four:
    a, b, c, d = so_far
    return a + four[0] * x, b + four[1] * x, c + four[2] * x, d + four[3] * x


@inlined
def combine(layer: Floats, rows: Rows, count: int, matrix: Floats, vectors: Floats) -> None:
    """vectors = matrix.T @ layer[rows], two wide values at a time."""
    width = layer.shape[1]
    for start in range(0, width, 2 * WIDE):
        column = min(start, width - 2 * WIDE)
        left = right = (zero_wide(), zero_wide(), zero_wide(), zero_wide())
        for r in range(count):
            m, at = four_numbers(matrix, r), rows[np.uint64(r), 0] + column
            left, right = (
                plus(left, m, load_wide(layer, at)),
                plus(right, m, load_wide(layer, at + WIDE)),
            )
        store_four(vectors, column, left)
        store_four(vectors, column + WIDE, right)


@inlined
def score(layer: Floats, rows: Rows, count: int, vectors: Floats, scores: Floats) -> None:
    """scores = layer[rows] @ vectors.T, two rows at a time."""
    for r in range(0, count, 2):
        first, second = rows[np.uint64(r), 0], rows[np.uint64(r + 1), 0]
        upper = lower = (zero_wide(), zero_wide(), zero_wide(), zero_wide())
        for column in range(0, layer.shape[1], WIDE):
            h = load_four(vectors, column)
            upper = plus(upper, h, load_wide(layer, first + column))
            lower = plus(lower, h, load_wide(layer, second + column))
        store(scores, GROUP * r, sums(upper + lower))


@inlined
def nudge(layer: Floats, at: int, m: Four, h: Four) -> None:
    store(layer, at, load_wide(layer, at) + m[0] * h[0] + m[1] * h[1] + m[2] * h[2] + m[3] * h[3])


@inlined
def add(layer: Floats, rows: Rows, count: int, matrix: Floats, vectors: Floats) -> None:
    """layer[rows] += matrix @ vectors, two rows at a time, while later rows are fetched."""
    for r in range(0, count, 2):
        first, second = rows[np.uint64(r), 0], rows[np.uint64(r + 1), 0]
        later = rows[np.uint64(r), 1], rows[np.uint64(r + 1), 1]
        upper, lower = four_numbers(matrix, r), four_numbers(matrix, r + 1)
        for column in range(0, layer.shape[1], WIDE):
            prefetch(layer, later[0] + column)
            prefetch(layer, later[1] + column)
            h = load_four(vectors, column)
            nudge(layer, first + column, upper, h)
            nudge(layer, second + column, lower, h)
