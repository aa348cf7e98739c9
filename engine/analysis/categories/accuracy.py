"""How often a categoriser will be right on new rows, given that it was the best of several."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.analysis.evaluation.intervals import wilson

MOST_ROUNDS = 500
LEAST_ROUNDS = 10
DRAWS = 200_000  # over all rounds; many examples leave little to chance, and need few rounds


@dataclass(frozen=True)
class Accuracy:
    """The share of rows that will be right, and its 95% interval."""

    share: float
    low: float
    high: float


def optimism(right: Sequence[NDArray[np.bool_]], groups: NDArray[np.intp]) -> float:
    """How much the best method's held-out score owes to its being picked as the best.

    `right` has each method's record on the examples. The choice is made again on bootstrap samples
    of the `groups`, and scored on those that each leaves out (Tsamardinos and others 2018).
    """
    sizes = np.bincount(groups)
    count = len(sizes)
    hits = np.column_stack([np.bincount(groups, record) for record in right])
    rounds = int(np.clip(DRAWS // count, LEAST_ROUNDS, MOST_ROUNDS))
    drawn = np.random.default_rng(0).multinomial(count, np.full(count, 1 / count), rounds)
    left_out = drawn == 0
    usable = left_out.any(axis=1)
    if len(right) < 2 or not usable.any():
        return 0.0
    drawn = drawn[usable]
    left_out = left_out[usable]
    chosen = (drawn @ hits).argmax(axis=1)
    scores = (left_out @ hits) / (left_out @ sizes)[:, None]
    best = hits.sum(axis=0).argmax()
    return float(np.mean(scores[:, best] - scores[np.arange(len(scores)), chosen]).clip(0))


def expected_accuracy(
    right: NDArray[np.bool_], groups: NDArray[np.intp], allowance: float
) -> Accuracy:
    """The held-out score less an `allowance`. Copies of a text do not narrow the interval."""
    sizes = np.bincount(groups).astype(float)
    independent = sizes.sum() ** 2 / (sizes**2).sum()
    share = max(float(right.mean()) - allowance, 0.0)
    return Accuracy(share, *wilson(share, float(independent)))
