"""An index of dense vectors: k-means cuts the space into cells, and a row searches the nearest.

This is an inverted file (Sivic and Zisserman 2003). All the rows that search a cell do so in one
matrix product, which also tells the cell's members of those rows. That is where it gains on
libraries that answer one query at a time.
"""

from functools import partial

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.analysis.clusters.kmeans import cluster_sums
from lexiscope.engine.analysis.projection.search.exact import TILE
from lexiscope.engine.analysis.projection.search.kernels import (
    descend_dense,
    keep_in_columns,
    keep_nearest,
    merge_lists,
)
from lexiscope.engine.analysis.projection.search.lists import Graph, in_parts
from lexiscope.engine.analysis.projection.search.recall import ROUNDING
from lexiscope.engine.progress import Progress, portion, quiet
from lexiscope.engine.spaces.space import unit_rows

CELLS = 2  # times the square root of the rows
TRAINING_ROWS = 32  # for each cell
TRAINING_ROUNDS = 5
MOST_SEARCHED = 0.25  # of the cells; beyond that, comparing every pair is as quick


class CellIndex:
    """Its effort is the number of cells that each row searches."""

    def __init__(self, unit: NDArray[np.float32]) -> None:
        self.unit = np.ascontiguousarray(unit)
        self.centres = _centres(self.unit)
        self.searched = np.empty((len(unit), 0), np.uint16)  # each row's cells, its own first
        self.cell_of = np.zeros(len(unit), np.uint16)
        self.order = np.arange(len(unit))

    def effort_for(self, rows: NDArray[np.intp], true: Graph, recall: float) -> int | None:
        """The least effort that finds so many of these rows' `true` neighbours, if it pays."""
        own = self.unit[rows] @ self.centres.T
        needed = []
        for neighbours in true.neighbours.T:
            theirs = self.unit[neighbours] @ self.centres.T
            needed.append(np.minimum(_cells_before(own, theirs), _cells_before(theirs, own)))
        probes = int(np.quantile(needed, recall, method="higher")) + 1
        return probes if probes <= MOST_SEARCHED * len(self.centres) else None

    def search(self, graph: Graph, probes: int, progress: Progress = quiet) -> None:
        """All rows go on to their next cell in the same turn, so threads never meet.

        A member of a cell is searching another meanwhile, so what it is told goes in a second list.
        """
        done = self.searched.shape[1]
        self.searched = _nearest_cells(self.unit, self.centres, probes, portion(progress, 0, 0.2))
        self.cell_of = self.searched[:, 0].copy()
        members = self._rows_by_cell(self.cell_of)
        self.order = np.concatenate(members)
        searching = portion(progress, 0.2, 1)

        def take_turn(turn: int, back: Graph | None) -> None:
            pairs = list(zip(self._rows_by_cell(self.searched[:, turn]), members, strict=True))
            report = portion(searching, turn / probes, (turn + 1) / probes)
            in_parts(partial(self._compare, graph, back), pairs, report)

        if done == 0:
            take_turn(0, None)
        back = Graph(graph.neighbours.copy(), graph.cosines.copy())
        for turn in range(max(done, 1), probes):
            take_turn(turn, back)
        lists = back.neighbours, back.cosines, graph.neighbours, graph.cosines
        in_parts(partial(merge_lists, *lists), np.arange(len(self.unit)))
        unfilled = np.flatnonzero(np.isinf(graph.cosines[:, -1]))
        self._compare(graph, None, [(unfilled, np.arange(graph.cosines.shape[1] + 1))])

    def descend(self, graph: Graph, links: NDArray[np.int32], rows: NDArray[np.intp]) -> None:
        descend_dense(
            rows, self.unit, links, self.cell_of, self.searched, graph.neighbours, graph.cosines
        )

    def _compare(
        self, graph: Graph, back: Graph | None, pairs: list[tuple[NDArray, NDArray]]
    ) -> None:
        for rows, members in pairs:
            for columns in np.array_split(members.astype(np.int32), len(members) // (2 * TILE) + 1):
                # Thousands of copies of a vector fill each other's lists at once, and then stop.
                rows = rows[graph.cosines[rows, -1] < 1 - ROUNDING]
                turned = self.unit.take(columns, axis=0).T
                for start in range(0, len(rows), TILE // 2):
                    block = rows[start : start + TILE // 2]
                    tile = self.unit.take(block, axis=0) @ turned
                    keep_nearest(tile, block, block, columns, graph.neighbours, graph.cosines)
                    if back is not None:
                        keep_in_columns(tile, block, columns, back.neighbours, back.cosines)

    def _rows_by_cell(self, cells: NDArray[np.uint16]) -> list[NDArray[np.intp]]:
        ends = np.bincount(cells, minlength=len(self.centres)).cumsum()
        return np.split(np.argsort(cells, kind="stable"), ends[:-1])


def _cells_before(seekers: NDArray[np.float32], sought: NDArray[np.float32]) -> NDArray[np.intp]:
    """How many cells each seeker tries before its partner's. Both are cosines with the centres."""
    with_partners_cell = np.take_along_axis(seekers, sought.argmax(axis=1)[:, None], 1)
    return np.asarray(np.count_nonzero(seekers > with_partners_cell, axis=1))


def _centres(unit: NDArray[np.float32]) -> NDArray[np.float32]:
    """A few rounds of k-means on a sample. Centres that attract nothing are dropped."""
    count = int(CELLS * len(unit) ** 0.5)
    sample = unit[np.random.default_rng(0).permutation(len(unit))[: TRAINING_ROWS * count]]
    centres = sample[:count]
    for _ in range(TRAINING_ROUNDS):
        cells = _nearest_cells(sample, centres, 1)[:, 0].astype(np.intp)
        centres = unit_rows(cluster_sums(sample, cells)[np.unique(cells)])
    return centres


def _nearest_cells(
    unit: NDArray[np.float32], centres: NDArray[np.float32], count: int, progress: Progress = quiet
) -> NDArray[np.uint16]:
    """Each row's nearest centres, best first."""
    nearest = np.empty((len(unit), count), np.uint16)

    def rank(starts: range) -> None:
        for start in starts:
            tile = unit[start : start + TILE // 4] @ centres.T
            lines = np.arange(len(tile))
            for place in range(count):
                best = tile.argmax(axis=1)
                nearest[start + lines, place] = best
                tile[lines, best] = -np.inf

    in_parts(rank, range(0, len(unit), TILE // 4), progress)
    return nearest
