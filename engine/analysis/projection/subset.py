"""The rows of a space that go on a map or into clusters."""

from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.errors import Refusal
from lexiscope.engine.spaces.space import Space, Vectors, row_lengths, unit_rows

MOST_POINTS = 1_000_000
USUAL_WORDS = 10_000
BLOCK = 10_000  # rows that are copied at a time
Rows: TypeAlias = NDArray[np.intp]
Subset: TypeAlias = int | Rows  # the first so many rows, or these rows in ascending order


@dataclass(frozen=True)
class UnitRows:
    """The `rows` that have a direction, with their `unit` vectors, and the rows of zeros."""

    rows: Rows
    unplaced: Rows
    unit: Any


def usual_size(space: Space) -> int:
    """How many rows are mapped unless someone chooses: the commonest words, or every document."""
    most = USUAL_WORDS if space.kind == "words" else MOST_POINTS
    return min(most, len(space))


def subset_rows(space: Space, subset: Subset) -> Rows:
    if isinstance(subset, int):
        return np.arange(min(subset, len(space)))
    return np.asarray(subset, np.intp)


def documents_of(space: Space, rows: Rows) -> Rows:
    """The document that each row comes from. A space that does not say has one for each row."""
    if space.documents is None:
        return rows
    return np.asarray(space.documents[rows], np.intp)


def among(rows: Rows, ascending: Rows) -> NDArray[np.bool_]:
    """Like `np.isin`, without a pass over the second."""
    places = np.searchsorted(ascending, rows).clip(max=len(ascending) - 1)
    return np.asarray(ascending[places] == rows)


def unit_subset(space: Space, subset: Subset) -> UnitRows:
    placed, unplaced = placed_rows(space, subset)
    return UnitRows(placed, unplaced, unit_vectors(space, placed))


def placed_rows(space: Space, subset: Subset) -> tuple[Rows, Rows]:
    """The rows that have a direction, and the rows of zeros."""
    rows = subset_rows(space, subset)
    if len(rows) > MOST_POINTS:
        raise Refusal(
            f"Up to {MOST_POINTS:,} {space.kind} can be compared with each other, not "
            f"{len(rows):,}. Choose fewer."
        )
    placed = np.zeros(len(rows), bool)
    for block in blocks_of(len(rows)):
        placed[block] = row_lengths(space.vectors[rows[block]]) > 0
    if not placed.any():
        raise Refusal("Every vector here is zero, so there is nothing to place. Add more text.")
    return rows[placed], rows[~placed]


def unit_vectors(space: Space, rows: Rows) -> Any:
    """These rows at length 1, in no more memory than the result."""
    if space.is_sparse:
        return unit_rows(space.vectors[rows])
    unit = np.empty((len(rows), space.dim), np.float32)
    for block in blocks_of(len(rows)):
        unit[block] = unit_rows(space.vectors[rows[block]])
    return unit


def blocks_of(size: int, length: int = BLOCK) -> list[slice]:
    return [slice(start, start + length) for start in range(0, size, length)]


def distinct(unit: Vectors) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The first row of each different vector, and which of those every row is a copy of.

    Rows are told apart by a 64-bit hash of their numbers, to five decimal places.
    """
    size, width = unit.shape
    factors = np.random.default_rng(0).integers(2**63, size=width) * 2 + 1
    hashes = np.zeros(size, np.int64)
    for block in blocks_of(size):
        scaled = unit[block] * np.float32(1e5)
        rounded = np.rint(scaled) if isinstance(scaled, np.ndarray) else scaled.rint()
        hashes[block] = rounded.astype(np.int64) @ factors
    _, firsts, kinds = np.unique(hashes, return_index=True, return_inverse=True)
    in_order = np.argsort(firsts)
    return firsts[in_order], np.argsort(in_order)[kinds]
