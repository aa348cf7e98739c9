"""Rank correlation, and 95% intervals that say how much a score owes to the choice of questions.

Importing `scipy.stats` would double the time of the `evaluate` command; see `benchmarks.spaces`.
"""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

Z = 1.959964


def ranks(values: ArrayLike) -> NDArray[np.float64]:
    """Places from 1; equal values share the mean of their places."""
    _, group, sizes = np.unique(values, return_inverse=True, return_counts=True)
    return (np.cumsum(sizes) - (sizes - 1) / 2)[group]


def spearman(first: ArrayLike, second: ArrayLike) -> float | None:
    """The correlation of the ranks; None when either side has nothing to rank."""
    x, y = ranks(first), ranks(second)
    if len(x) < 2 or np.ptp(x) == 0 or np.ptp(y) == 0:
        return None
    return float(np.corrcoef(x, y)[0, 1])


def spearman_interval(rho: float, pairs: int) -> tuple[float, float]:
    """Fisher's transform, with Bonett and Wright's (2000) standard error for ranks."""
    if pairs <= 3:
        return -1.0, 1.0
    # A perfect order is treated as one swap short of perfect, since its transform is infinite.
    most = 1 - 12 / (pairs**3 - pairs)
    centre = math.atanh(min(max(rho, -most), most))
    margin = Z * math.sqrt((1 + rho**2 / 2) / (pairs - 3))
    return min(rho, math.tanh(centre - margin)), max(rho, math.tanh(centre + margin))


def wilson(share: float, trials: float) -> tuple[float, float]:
    """Wilson's interval for a share of independent trials."""
    centre = share + Z**2 / (2 * trials)
    margin = Z * math.sqrt(share * (1 - share) / trials + Z**2 / (4 * trials**2))
    scale = 1 + Z**2 / trials
    low, high = (centre - margin) / scale, (centre + margin) / scale
    return min(share, max(0.0, low)), max(share, min(1.0, high))


def accuracy_interval(right: NDArray[np.bool_], pairs: NDArray[np.intp]) -> tuple[float, float]:
    """Wilson's interval for questions that each combine two word pairs, numbered in `pairs`.

    One hard pair spoils every question that it is in, so the questions are not independent.
    The errors are summed pair by pair to find how many independent trials they are worth.
    """
    count = len(right)
    share = float(right.mean())
    errors = right - share
    by_pair = np.bincount(pairs.ravel(), np.repeat(errors, 2))
    variance = ((by_pair**2).sum() - (errors**2).sum()) / count**2
    worth = share * (1 - share) / variance if variance > 0 else len(np.unique(pairs))
    return wilson(share, float(min(count, worth)))
