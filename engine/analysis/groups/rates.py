"""A rate in each period, with an interval that allows for bursts.

A word that comes in bursts of five gives a fifth of the evidence that its count suggests. So the
count is divided by its dispersion before the exact Poisson interval is taken.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse, special

from lexiscope.engine.analysis.groups.keyness import p_values, usage

ALPHA = 0.05

Numbers = NDArray[np.float64]


@dataclass(frozen=True)
class Rates:
    """Each field has an entry for each period. `low` and `high` bound a 95% interval."""

    counts: Numbers
    sizes: Numbers
    low: Numbers
    high: Numbers
    dispersion: Numbers

    @property
    def rates(self) -> Numbers:
        return self.counts / self.sizes


def rates_by_period(counts: Numbers, sizes: Numbers, periods: NDArray[np.intp]) -> Rates:
    """Each argument has an entry for each text. No text and no period is empty."""
    totals = np.bincount(periods, counts).astype(np.float64)
    words = np.bincount(periods, sizes).astype(np.float64)
    expected = sizes * (totals / words)[periods]
    squares = (counts - expected) ** 2
    leverage = np.minimum(sizes / words[periods], 1 - 1e-9)
    own = np.bincount(periods, squares / (1 - leverage)) / np.maximum(totals, 1e-9)

    # A period with few texts may show no burst by luck, so all the periods together set a floor.
    freedom = int(np.count_nonzero(expected) - np.count_nonzero(totals))
    if freedom < 1:
        expected = sizes * totals.sum() / words.sum()
        squares = (counts - expected) ** 2
        freedom = max(len(counts) - 1, 1)
    pooled = (squares / np.maximum(expected, 1e-12)).sum() / freedom
    widening = (special.stdtrit(freedom, ALPHA / 2) / special.ndtri(ALPHA / 2)) ** 2
    dispersion = np.maximum(own, max(pooled, 1)) * widening
    return Rates(totals, words, *_interval(totals, words, dispersion, ALPHA), dispersion)


def changes(
    found: Rates, counts: Numbers, sizes: Numbers, periods: NDArray[np.intp], alpha: float
) -> bool:
    """Whether the earlier half differs from the later, or any one period from another."""
    number = len(found.counts)
    if number < 2:
        return False
    low, high = _interval(found.counts, found.sizes, found.dispersion, alpha / 2 / number)
    if low.max() > high.min():
        return True
    early = periods < number // 2
    halves = [usage(sparse.csr_array(counts[half, None]), sizes[half]) for half in (early, ~early)]
    return bool(p_values(*halves)[0] < alpha / 2)


def rests_on_one_part(
    counts: Numbers,
    sizes: Numbers,
    periods: NDArray[np.intp],
    parts: NDArray[np.intp],
    alpha: float,
) -> bool:
    """Whether a change is gone once the texts of some one part are left out."""
    for part in np.unique(parts):
        rest = parts != part
        others = counts[rest], sizes[rest], np.unique(periods[rest], return_inverse=True)[1]
        if not changes(rates_by_period(*others), *others, alpha):
            return True
    return False


def _interval(
    counts: Numbers, sizes: Numbers, dispersion: Numbers, alpha: float
) -> tuple[Numbers, Numbers]:
    evidence = counts / dispersion
    low = special.gammaincinv(np.maximum(evidence, 1e-9), alpha / 2)
    high = special.gammaincinv(evidence + 1, 1 - alpha / 2)
    return low * dispersion / sizes, np.minimum(high * dispersion / sizes, 1)
