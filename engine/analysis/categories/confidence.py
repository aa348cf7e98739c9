"""From an SVM's scores to the chance that its answer is right (after Platt 1999)."""

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.analysis.inside.network import sigmoid

PRIOR = np.array([1.0, 2.0, -0.5])  # where a handful of examples leaves the weights
PRIOR_STRENGTH = 0.3
MOST_STEPS = 50
BINS = 10
Floats = NDArray


def _evidence(scores: Floats) -> Floats:
    """What tells a sure answer: the best score, its lead over the next, and a constant."""
    second, first = np.partition(np.maximum(scores, -3), -2, axis=1)[:, -2:].T
    return np.column_stack([first, first - second, np.ones(len(scores))])


def fit_confidence(scores: Floats, right: NDArray[np.bool_]) -> Floats:
    """Logistic regression on held-out answers. A flawless record is taken for nearly flawless.

    Newton's method finds the three weights in less time than it takes to import an optimiser.
    """
    hits = right.sum()
    misses = len(right) - hits
    x = _evidence(scores)
    wanted = np.where(right, (hits + 1) / (hits + 2), 1 / (misses + 2))

    weights = np.zeros(len(PRIOR))
    for _ in range(MOST_STEPS):
        chance = sigmoid(x @ weights)
        gradient = x.T @ (chance - wanted) + PRIOR_STRENGTH * (weights - PRIOR)
        hessian = (x.T * (chance * (1 - chance))) @ x + PRIOR_STRENGTH * np.eye(len(PRIOR))
        step = np.linalg.solve(hessian, gradient)
        weights -= step
        if np.abs(step).max() < 1e-8:
            break
    return weights


def confidence(scores: Floats, weights: Floats) -> Floats:
    return sigmoid(_evidence(scores) @ weights)


def calibration_error(confidences: Floats, right: NDArray[np.bool_]) -> float:
    """The mean gap between confidence and accuracy, in ten bands of confidence."""
    bands = np.minimum(confidences * BINS, BINS - 1).astype(int)
    return float(np.abs(np.bincount(bands, confidences - right)).sum() / len(right))
