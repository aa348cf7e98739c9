"""How near a text is to the others, and how near it has to be to belong among them."""

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.spaces.space import Vectors

NEAREST = 3
MOST_STRAYS = 5  # per cent


def closeness(cosines: NDArray[np.float32]) -> NDArray[np.float32]:
    """The mean of each row's highest few cosines, given best first."""
    return cosines[:, :NEAREST].mean(axis=1)


def least_closeness(unit: Vectors, usual: NDArray[np.float32], share: float) -> float:
    """`share` of the way from the mean cosine of any two rows to the median of `usual` closeness.

    So it suits any model. It is lowered if more than a few of the usual values would fall short.
    """
    size = unit.shape[0]
    total = np.asarray(unit.sum(axis=0), np.float64)
    any_two = (total @ total - size) / (size * (size - 1))
    on_the_way = any_two + share * (np.median(usual) - any_two)
    return float(min(on_the_way, np.percentile(usual, MOST_STRAYS)))
