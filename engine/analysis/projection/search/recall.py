"""Recall: the share of the true neighbours that an approximate search has found."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

ROUNDING = 1e-6  # cosines this close are a tie


@dataclass(frozen=True)
class Check:
    """For a sample of rows, the cosines of their `true` neighbours and of those that were `found`.

    Both are best first. A neighbour that ties with a true one is as good.
    """

    true: NDArray[np.float32]
    found: NDArray[np.float32]

    def pairs(self, least: float) -> int:
        """How many of the true neighbours have a cosine of `least` or more."""
        return int(np.count_nonzero(self.true >= least))

    def recall(self, least: float = -np.inf) -> float:
        """Among the true neighbours with a cosine of `least` or more; 1 if there are none."""
        wanted = np.count_nonzero(self.true >= least, axis=1)
        if not wanted.any():
            return 1.0
        floors = np.maximum(self.true[:, -1:], least) - ROUNDING
        found = np.count_nonzero(self.found >= floors, axis=1)
        return float(np.minimum(found, wanted).sum() / wanted.sum())
