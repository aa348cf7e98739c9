"""From an SVM's scores to the chance that its answer is right (after Platt 1999)."""

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.analysis.inside.network import sigmoid

PRIOR = np.array([1.0, 2.0, -0.5])  # where a handful of examples leaves the weights
PRIOR_STRENGTH = 0.3
BINS = 10
Floats = NDArray


def _evidence(scores: Floats) -> Floats:
    """What tells a sure answer: the best score, its lead over the next, and a constant."""
    second, first = np.partition(np.maximum(scores, -3), -2, axis=1)[:, -2:].T
    return np.column_stack([first, first - second, np.ones(len(scores))])


def fit_confidence(scores: Floats, right: NDArray[np.bool_]) -> Floats:
    """Logistic regression on held-out answers. A flawless record is taken for nearly flawless."""
    from scipy.optimize import minimize

    hits = right.sum()
    misses = len(right) - hits
    x = _evidence(scores)
    wanted = np.where(right, (hits + 1) / (hits + 2), 1 / (misses + 2))

    def loss(weights: Floats) -> tuple[float, Floats]:
        z = x @ weights
        away = weights - PRIOR
        value = (np.logaddexp(0, z) - wanted * z).sum() + PRIOR_STRENGTH * away @ away / 2
        return value, x.T @ (sigmoid(z) - wanted) + PRIOR_STRENGTH * away

    return minimize(loss, PRIOR, jac=True, method="L-BFGS-B").x


def confidence(scores: Floats, weights: Floats) -> Floats:
    return sigmoid(_evidence(scores) @ weights)


def calibration_error(confidences: Floats, right: NDArray[np.bool_]) -> float:
    """The mean gap between confidence and accuracy, in ten bands of confidence."""
    bands = np.minimum(confidences * BINS, BINS - 1).astype(int)
    return float(np.abs(np.bincount(bands, confidences - right)).sum() / len(right))
