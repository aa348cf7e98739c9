"""The inner loops. They share a file because Numba renews its cache file by file."""

from typing import Any

import numpy as np
from numba import njit

from lexiscope.engine.compiling import compiled
from lexiscope.engine.spaces.predicted.trainer.lanes import prefetch

AHEAD = 6  # candidates that are fetched while one is measured
LINE = 16  # floats in a cache line


@njit(inline="always")
def _offer(row: int, other: int, cosine: float, neighbours: Any, cosines: Any) -> None:
    """One step of insertion sort."""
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


@njit(inline="always")
def _offer_once(row: int, other: int, cosine: float, neighbours: Any, cosines: Any) -> None:
    if cosine >= cosines[row, -1]:
        is_listed = False
        for place in range(neighbours.shape[1]):
            is_listed |= neighbours[row, place] == other
        if not is_listed:
            _offer(row, other, cosine, neighbours, cosines)


@compiled(nogil=True)
def keep_both_ways(
    tile: Any, top: int, left: int, neighbours: Any, cosines: Any, floors: Any
) -> None:
    """Offer each cosine to both of its rows. A row's floor is the worst cosine that it keeps."""
    column_floors = floors[left : left + tile.shape[1]]
    wanted = np.zeros(tile.shape[1] // 8 * 8 + 8, np.uint8)
    eights = wanted.view(np.uint64)  # most cosines are of no use, so skip them eight at a time
    for i in range(len(tile)):
        line = tile[i]
        row = top + i
        floor = floors[row]
        for j in range(len(line)):
            wanted[j] = (line[j] >= floor) | (line[j] >= column_floors[j])
        for eight in range(len(eights)):
            if eights[eight]:
                for j in range(8 * eight, 8 * eight + 8):
                    if wanted[j] and row < left + j:
                        for one, other in ((row, left + j), (left + j, row)):
                            if line[j] >= floors[one]:
                                _offer(one, other, line[j], neighbours, cosines)
                                floors[one] = cosines[one, -1]


@compiled(nogil=True)
def keep_nearest(
    tile: Any, rows: Any, selves: Any, columns: Any, neighbours: Any, cosines: Any
) -> None:
    """Offer `tile[i, j]` to the list `rows[i]`, as `columns[j]`, unless that is `selves[i]`."""
    count = neighbours.shape[1]
    wanted = np.zeros(tile.shape[1] // 8 * 8 + 8, np.uint8)
    eights = wanted.view(np.uint64)
    for i in range(len(tile)):
        if i + 2 < len(tile):
            prefetch(cosines, rows[i + 2] * count + count - 1)
            prefetch(neighbours, rows[i + 2] * count + count - 1)
        line = tile[i]
        row = rows[i]
        floor = cosines[row, -1]
        for j in range(len(line)):
            wanted[j] = line[j] > floor
        for eight in range(len(eights)):
            if eights[eight]:
                for j in range(8 * eight, 8 * eight + 8):
                    if wanted[j] and line[j] > cosines[row, -1] and columns[j] != selves[i]:
                        _offer_once(row, columns[j], line[j], neighbours, cosines)


@compiled(nogil=True)
def keep_in_columns(tile: Any, rows: Any, columns: Any, neighbours: Any, cosines: Any) -> None:
    """Offer `tile[i, j]` to the list `columns[j]`, as `rows[i]`. No row is also a column."""
    floors = np.empty(len(columns), np.float32)
    for j, column in enumerate(columns):
        floors[j] = cosines[column, -1]
    wanted = np.zeros(tile.shape[1] // 8 * 8 + 8, np.uint8)
    eights = wanted.view(np.uint64)
    for i in range(len(tile)):
        line = tile[i]
        for j in range(len(line)):
            wanted[j] = line[j] > floors[j]
        for eight in range(len(eights)):
            if eights[eight]:
                for j in range(8 * eight, 8 * eight + 8):
                    if wanted[j]:
                        _offer_once(columns[j], rows[i], line[j], neighbours, cosines)
                        floors[j] = cosines[columns[j], -1]


@compiled(nogil=True)
def merge_lists(others: Any, their_cosines: Any, neighbours: Any, cosines: Any, rows: Any) -> None:
    """Offer each row what a second graph lists for it."""
    for row in rows:
        for place in range(others.shape[1]):
            _offer_once(row, others[row, place], their_cosines[row, place], neighbours, cosines)


@compiled(nogil=True)
def links_both_ways(neighbours: Any, order: Any, count: int) -> Any:
    """Each row's first `count` neighbours, then up to as many rows that list it; -1 ends them."""
    links = np.full((len(neighbours), 2 * count), -1, np.int32)
    links[:, :count] = neighbours[:, :count]
    filled = np.full(len(neighbours), count, np.int32)
    for first in range(0, count, 5):  # the closest links first
        for row in order:
            for other in links[row, first : min(first + 5, count)]:
                if filled[other] < 2 * count:
                    is_listed = False
                    for place in range(count):
                        is_listed |= links[other, place] == row
                    if not is_listed:
                        links[other, filled[other]] = row
                        filled[other] += 1
    return links


@njit(inline="always")
def _add_unseen(row: int, other: int, seen: Any, candidates: Any, count: int) -> int:
    """The new count of candidates. An `if` here would often be mispredicted."""
    candidates[count] = other
    is_new = seen[other] != row
    seen[other] = row
    return count + is_new


@njit(inline="always")
def _two_links_away(row: int, links: Any, seen: Any, candidates: Any) -> int:
    """Fill `candidates` with the rows that one or two links lead to, and count them."""
    for near in links[row]:
        if near >= 0:
            prefetch(links, near * links.shape[1])
            prefetch(links, near * links.shape[1] + LINE)
    count = 0
    seen[row] = row
    for near in links[row]:
        if near < 0:
            break
        count = _add_unseen(row, near, seen, candidates, count)
        for other in links[near]:
            if other < 0:
                break
            count = _add_unseen(row, other, seen, candidates, count)
    return count


@compiled(nogil=True, fastmath={"reassoc", "contract"})
def descend_dense(
    rows: Any, unit: Any, links: Any, cell_of: Any, searched: Any, neighbours: Any, cosines: Any
) -> None:
    """Offer each row its neighbours' neighbours, but for those in cells that it has `searched`."""
    size, width = unit.shape
    seen = np.full(size, -1, np.int32)
    searched_by = np.full(2**16, -1, np.int32)  # cells are numbered in 16 bits
    candidates = np.zeros((links.shape[1] + 1) ** 2 + AHEAD, np.int32)
    for row in rows:
        for cell in searched[row]:
            searched_by[cell] = row
        count = 0
        for other in candidates[: _two_links_away(row, links, seen, candidates)]:
            candidates[count] = other
            count += searched_by[cell_of[other]] != row
        own = unit[row]
        for at in range(count):
            for column in range(0, width, LINE):
                prefetch(unit, candidates[at + AHEAD] * width + column)
            vector = unit[candidates[at]]
            cosine = np.float32(0)
            for column in range(width):
                cosine += own[column] * vector[column]
            _offer_once(row, candidates[at], cosine, neighbours, cosines)


@njit(inline="always")
def _offer_sparse(
    row: int, candidates: Any, matrix: Any, spread: Any, neighbours: Any, cosines: Any
) -> None:
    """`matrix` is CSR's three arrays. `spread` is zeros, and holds the row while it is measured."""
    starts, columns, values = matrix
    for entry in range(starts[row], starts[row + 1]):
        spread[columns[entry]] = values[entry]
    for at, other in enumerate(candidates):
        if at + 2 * AHEAD < len(candidates):
            prefetch(starts, candidates[at + 2 * AHEAD])
        if at + AHEAD < len(candidates):
            prefetch(columns, starts[candidates[at + AHEAD]])
            prefetch(values, starts[candidates[at + AHEAD]])
        cosine = np.float32(0)
        for entry in range(starts[other], starts[other + 1]):
            cosine += spread[columns[entry]] * values[entry]
        if other != row:
            _offer_once(row, other, cosine, neighbours, cosines)
    for entry in range(starts[row], starts[row + 1]):
        spread[columns[entry]] = 0


@compiled(nogil=True)
def descend_sparse(
    rows: Any, matrix: Any, width: int, links: Any, neighbours: Any, cosines: Any
) -> None:
    """Offer each row its neighbours' neighbours."""
    seen = np.full(len(links), -1, np.int32)
    spread = np.zeros(width, np.float32)
    candidates = np.zeros((links.shape[1] + 1) ** 2, np.int32)
    for row in rows:
        count = _two_links_away(row, links, seen, candidates)
        _offer_sparse(row, candidates[:count], matrix, spread, neighbours, cosines)


@compiled(nogil=True)
def search_postings(
    rows: Any, matrix: Any, postings: Any, budget: int, measured: int, neighbours: Any, cosines: Any
) -> None:
    """Add up parts of cosines from `budget` postings, and measure the most promising rows whole.

    A row's terms come rarest first. Each may read a share of what is left of the budget.
    """
    starts, columns, values = matrix
    posting_starts, holders, weights = postings
    sums = np.zeros(len(neighbours), np.float32)
    spread = np.zeros(len(posting_starts) - 1, np.float32)
    first_rows = np.arange(neighbours.shape[1] + 1).astype(np.int32)
    met = np.zeros(budget + 1, np.int32)
    parts = np.zeros(budget + 1, np.float32)
    histogram = np.zeros(256, np.int32)
    for row in rows:
        count = 0
        budget_left = budget
        length_left = 1.0
        for entry in range(starts[row], starts[row + 1]):
            value = values[entry]
            share = min(value * value / max(length_left, 1e-9), 1.0)
            first = posting_starts[columns[entry]]
            last = min(
                np.int64(posting_starts[columns[entry] + 1]), first + int(share * budget_left)
            )
            for posting in range(first, last):
                other = holders[np.uint64(posting)]
                met[np.uint64(count)] = other
                count += sums[other] == 0
                sums[other] += value * weights[np.uint64(posting)]
            budget_left -= last - first
            length_left -= value * value

        histogram[:] = 0
        for at in range(count):
            parts[at] = min(np.sqrt(max(sums[met[at]], 0)) * 255, 255)
            sums[met[at]] = 0
            histogram[int(parts[at])] += 1
        least = 255
        above = histogram[least]
        while least > 0 and above < measured:
            least -= 1
            above += histogram[least]
        promising = 0
        for at in range(count):
            met[promising] = met[at]
            promising += parts[at] >= least
        _offer_sparse(row, met[:promising], matrix, spread, neighbours, cosines)
        if cosines[row, -1] < 0:
            _offer_sparse(row, first_rows, matrix, spread, neighbours, cosines)
