"""The true neighbours, from tiles of the cosine matrix."""

import math
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.analysis.projection.search.kernels import keep_both_ways, keep_nearest
from lexiscope.engine.analysis.projection.search.lists import STAGE, THREADS, Graph, in_parts
from lexiscope.engine.progress import Progress, quiet
from lexiscope.engine.spaces.space import Vectors

TILE = 512
COMMON = 0.06  # a sparse column that is this full multiplies faster as a dense one
DENSE_CELLS = 60_000_000


def exact_graph(unit: Vectors, count: int, progress: Progress = quiet) -> Graph:
    """Only the tiles on and above the diagonal are computed; each serves its rows and columns."""
    size = unit.shape[0]
    graph = Graph.empty(size, count)
    floors = np.full(size, -np.inf, np.float32)
    cosine_tile = _tiler(unit)
    blocks = math.ceil(size / TILE)

    def compare(pairs: list[tuple[int, int]]) -> None:
        for a, b in pairs:
            tile = cosine_tile(a, b)
            keep_both_ways(tile, a * TILE, b * TILE, graph.neighbours, graph.cosines, floors)

    with ThreadPoolExecutor(THREADS) as pool:
        for turn in range(blocks):
            progress(turn / blocks, STAGE)
            # As in a round-robin tournament, no block plays twice in one turn: threads never meet.
            opponents = [(turn - block) % blocks for block in range(blocks)]
            pairs = [(a, b) for a, b in enumerate(opponents) if a <= b]
            list(pool.map(compare, [pairs[start::THREADS] for start in range(THREADS)]))
    return graph


def true_neighbours(unit: Any, rows: NDArray[np.intp], count: int) -> Graph:
    """The lines of the exact graph for a few rows."""
    size = unit.shape[0]
    is_dense = isinstance(unit, np.ndarray)
    turned = unit[rows].T if is_dense else unit[rows].T.tocsr()
    lines = np.arange(len(rows))
    parts: list[Graph] = []

    def compare(starts: range) -> None:
        part = Graph.empty(len(rows), count)
        for start in starts:
            block = unit[start : start + TILE]
            tile = turned.T @ block.T if is_dense else (block @ turned).T.toarray(order="C")
            columns = np.arange(start, start + block.shape[0], dtype=np.int32)
            keep_nearest(tile, lines, rows, columns, part.neighbours, part.cosines)
        parts.append(part)

    in_parts(compare, range(0, size, TILE), parts=THREADS)
    neighbours = np.hstack([part.neighbours for part in parts])
    cosines = np.hstack([part.cosines for part in parts])
    best = np.lexsort([neighbours, -cosines])[:, :count]
    return Graph(np.take_along_axis(neighbours, best, 1), np.take_along_axis(cosines, best, 1))


def _cut(matrix: Any) -> list[Any]:
    return [matrix[start : start + TILE] for start in range(0, matrix.shape[0], TILE)]


def _tiler(unit: Vectors) -> Callable[[int, int], NDArray[np.float32]]:
    """The function that gives the cosines between two blocks of rows."""
    if isinstance(unit, np.ndarray):
        blocks = _cut(unit)
        return lambda a, b: blocks[a] @ blocks[b].T
    size = unit.shape[0]
    filled = np.bincount(unit.indices, minlength=unit.shape[1])
    columns = np.argsort(-filled, kind="stable")[: np.count_nonzero(filled > 1)]
    common = min(np.count_nonzero(filled > COMMON * size), DENSE_CELLS // size)
    dense_tile = _tiler(unit[:, columns[:common]].toarray())
    rare = _cut(unit[:, columns[common:]])
    turned = [block.tocsc().T for block in rare]
    return lambda a, b: dense_tile(a, b) + (rare[a] @ turned[b]).toarray()
