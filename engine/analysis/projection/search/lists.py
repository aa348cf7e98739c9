"""Each row's list of neighbours, and how near the truth an approximate search has come."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from lexiscope.engine.analysis.projection.search.recall import Check
from lexiscope.engine.progress import Progress, quiet

THREADS = min(os.cpu_count() or 1, 8)
STAGE = "Finding neighbours"
PARTS = 64


@dataclass(frozen=True)
class Graph:
    """Row `i` lists the other rows nearest to `i`, best first; ties go to the earlier row.

    An approximate search also leaves its `check`, and an `order` that puts like rows together.
    """

    neighbours: NDArray[np.int32]
    cosines: NDArray[np.float32]
    check: Check | None = None
    order: NDArray[np.intp] | None = None

    @classmethod
    def empty(cls, size: int, count: int) -> "Graph":
        neighbours = np.full((size, count), size, np.int32)
        return cls(neighbours, np.full((size, count), -np.inf, np.float32))

    @property
    def distances(self) -> NDArray[np.float32]:
        return np.maximum(1 - self.cosines, 0)

    @property
    def notes(self) -> tuple[str, ...]:
        """What a result that rests on this graph has to say."""
        if self.check is None:
            return ()
        return (
            f"Among so many, neighbours are found approximately. For {len(self.check.true):,} "
            f"that were checked, the search found {self.check.recall():.1%} of the true ones.",
        )

    def first(self, count: int) -> "Graph":
        return replace(self, neighbours=self.neighbours[:, :count], cosines=self.cosines[:, :count])

    def matrix(self, values: NDArray[np.floating]) -> sparse.csr_array:
        """A square matrix with one of `values` for each link."""
        size, count = self.neighbours.shape
        starts = np.arange(size + 1, dtype=np.int32) * count
        return sparse.csr_array((values.flatten(), self.neighbours.flatten(), starts), (size, size))


def in_parts(
    work: Callable[[Any], None], items: Any, progress: Progress = quiet, parts: int = PARTS
) -> None:
    """Call `work` on runs of the items, on several threads. No two runs may write to one row."""
    length = len(items) // parts + 1
    runs = [items[start : start + length] for start in range(0, len(items), length)]
    with ThreadPoolExecutor(THREADS) as pool:
        for done, _ in enumerate(pool.map(work, runs), 1):
            progress(done / len(runs), STAGE)
