"""The rows of a space that go on a map or into clusters."""

from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.errors import Refusal
from lexiscope.engine.spaces.space import Space, Vectors, row_lengths, unit_rows

MOST_POINTS = 200_000
USUAL_WORDS = 10_000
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


def unit_subset(space: Space, subset: Subset) -> UnitRows:
    rows = subset_rows(space, subset)
    if len(rows) > MOST_POINTS:
        raise Refusal(f"A map holds {MOST_POINTS:,} points, not {len(rows):,}. Choose fewer.")
    vectors = space.vectors[rows]
    placed = row_lengths(vectors) > 0
    if not placed.any():
        raise Refusal("Every vector here is zero, so there is nothing to place. Add more text.")
    if not placed.all():
        vectors = vectors[placed]
    return UnitRows(rows[placed], rows[~placed], unit_rows(vectors))


def distinct(unit: Vectors) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The first row of each different vector, and which of those every row is a copy of."""

    def rounded(values: NDArray[np.float32]) -> NDArray[np.int32]:
        return np.rint(values * 1e5).astype(np.int32)

    if isinstance(unit, np.ndarray):
        keys = map(np.ndarray.tobytes, rounded(unit))
    else:
        unit = unit.sorted_indices()
        entries = np.column_stack([unit.indices, rounded(unit.data)])
        keys = map(np.ndarray.tobytes, np.split(entries, unit.indptr[1:-1]))
    seen: dict[bytes, int] = {}
    copy_of = np.array([seen.setdefault(key, len(seen)) for key in keys], np.intp)
    return np.unique(copy_of, return_index=True)[1], copy_of
