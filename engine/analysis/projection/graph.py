"""Every vector's nearest neighbours, exactly, from tiles of the cosine matrix.

Only the tiles on and above the diagonal are computed, and each serves its rows and its columns.
"""

import math
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy import sparse
from threadpoolctl import threadpool_limits

from lexiscope.engine.compiling import compiled
from lexiscope.engine.progress import Progress, quiet
from lexiscope.engine.spaces.space import Vectors

TILE = 512
THREADS = min(os.cpu_count() or 1, 8)
COMMON = 0.06  # a sparse column that is this full multiplies faster as a dense one
DENSE_CELLS = 60_000_000


@dataclass(frozen=True)
class Graph:
    """Row `i` lists the other rows nearest to `i`, best first; ties go to the earlier row."""

    neighbours: NDArray[np.int32]
    cosines: NDArray[np.float32]

    @property
    def distances(self) -> NDArray[np.float32]:
        return np.maximum(1 - self.cosines, 0)

    def first(self, count: int) -> "Graph":
        return Graph(self.neighbours[:, :count], self.cosines[:, :count])

    def matrix(self, values: NDArray[np.floating]) -> sparse.csr_array:
        """A square matrix with one of `values` for each link."""
        size, count = self.neighbours.shape
        starts = np.arange(size + 1, dtype=np.int32) * count
        return sparse.csr_array((values.flatten(), self.neighbours.flatten(), starts), (size, size))


def neighbour_graph(unit: Vectors, count: int, progress: Progress = quiet) -> Graph:
    """Memory grows with the number of rows, and the result does not depend on the threads."""
    size = unit.shape[0]
    count = min(count, size - 1)
    neighbours = np.full((size, count), size, np.int32)
    cosines = np.full((size, count), -np.inf, np.float32)
    floors = np.full(size, -np.inf, np.float32)
    if count == 0:
        return Graph(neighbours, cosines)
    cosine_tile = _tiler(unit)
    blocks = math.ceil(size / TILE)

    def compare(pairs: list[tuple[int, int]]) -> None:
        for a, b in pairs:
            _keep_nearest(cosine_tile(a, b), a * TILE, b * TILE, neighbours, cosines, floors)

    with threadpool_limits(1), ThreadPoolExecutor(THREADS) as pool:
        for turn in range(blocks):
            progress(turn / blocks, "Finding neighbours")
            # As in a round-robin tournament, no block plays twice in one turn: threads never meet.
            opponents = [(turn - block) % blocks for block in range(blocks)]
            pairs = [(a, b) for a, b in enumerate(opponents) if a <= b]
            list(pool.map(compare, [pairs[start::THREADS] for start in range(THREADS)]))
    return Graph(neighbours, cosines)


def _tiler(unit: Vectors) -> Callable[[int, int], NDArray[np.float32]]:
    """The function that gives the cosines between two blocks of rows."""

    def cut(matrix: Any) -> list[Any]:
        return [matrix[start : start + TILE] for start in range(0, matrix.shape[0], TILE)]

    if isinstance(unit, np.ndarray):
        blocks = cut(unit)
        return lambda a, b: blocks[a] @ blocks[b].T
    size = unit.shape[0]
    filled = np.bincount(unit.indices, minlength=unit.shape[1])
    columns = np.argsort(-filled, kind="stable")[: np.count_nonzero(filled > 1)]
    common = min(np.count_nonzero(filled > COMMON * size), DENSE_CELLS // size)
    dense_tile = _tiler(unit[:, columns[:common]].toarray())
    rare = cut(unit[:, columns[common:]])
    turned = [block.tocsc().T for block in rare]
    return lambda a, b: dense_tile(a, b) + (rare[a] @ turned[b]).toarray()


@compiled(nogil=True)
def _keep_nearest(
    tile: Any, top: int, left: int, neighbours: Any, cosines: Any, floors: Any
) -> None:
    """Offer each cosine to both of its rows. A row's floor is the worst cosine that it keeps."""
    column_floors = floors[left : left + tile.shape[1]]
    wanted = np.zeros(TILE, np.uint8)
    eights = wanted.view(np.uint64)  # most cosines are of no use, so skip them eight at a time
    for i in range(len(tile)):
        line = tile[i]
        row = top + i
        floor = floors[row]
        for j in range(len(line)):
            wanted[j] = (line[j] >= floor) | (line[j] >= column_floors[j])
        for eight in range(TILE // 8):
            if eights[eight]:
                for j in range(8 * eight, 8 * eight + 8):
                    if wanted[j] and row < left + j:
                        _offer(row, left + j, line[j], neighbours, cosines, floors)
                        _offer(left + j, row, line[j], neighbours, cosines, floors)


@njit(inline="always")
def _offer(row: int, other: int, cosine: float, neighbours: Any, cosines: Any, floors: Any) -> None:
    """One step of insertion sort."""
    if cosine >= floors[row]:
        last = place = cosines.shape[1] - 1
        while place >= 0 and (
            cosine > cosines[row, place]
            or (cosine == cosines[row, place] and other < neighbours[row, place])
        ):
            if place < last:
                neighbours[row, place + 1] = neighbours[row, place]
                cosines[row, place + 1] = cosines[row, place]
            place -= 1
        if place < last:
            neighbours[row, place + 1] = other
            cosines[row, place + 1] = cosine
            floors[row] = cosines[row, last]
