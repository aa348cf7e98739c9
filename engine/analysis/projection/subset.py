"""The rows of a space that go on a map or into clusters."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.errors import Refusal
from lexiscope.engine.spaces.space import Space, Vectors, row_lengths, unit_rows

MOST_POINTS = 200_000
Part: TypeAlias = int | NDArray[np.integer]  # the first so many rows, or these rows


def take(space: Space, part: Part) -> tuple[NDArray[np.intp], NDArray[np.intp], Any]:
    """The rows that have a direction, the rows of zeros that have none, and the unit vectors."""
    rows = np.arange(min(part, len(space))) if isinstance(part, int) else np.asarray(part, np.intp)
    if len(rows) > MOST_POINTS:
        raise Refusal(f"A map holds {MOST_POINTS:,} points, not {len(rows):,}. Choose fewer.")
    vectors = space.vectors[rows]
    placed = row_lengths(vectors) > 0
    if not placed.any():
        raise Refusal("Every vector here is zero, so there is nothing to place. Add more text.")
    return rows[placed], rows[~placed], unit_rows(vectors if placed.all() else vectors[placed])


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
