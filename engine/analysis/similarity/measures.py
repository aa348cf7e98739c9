"""Ways to scale features, and ways to say how alike two vectors are."""

import numpy as np

from lexiscope.engine.analysis.inside.network import Floats
from lexiscope.engine.errors import Refusal


def scaled(features: Floats, how: str) -> Floats:
    """Each column by itself: "z-score", "min-max", "log" or "none". A constant one becomes 0."""
    if how == "z-score":
        return _divided(features - features.mean(axis=0), features.std(axis=0))
    if how == "min-max":
        return _divided(features - features.min(axis=0), np.ptp(features, axis=0))
    if how == "log":
        if (features <= 0).any():
            raise Refusal("A logarithm needs numbers above 0. Change them, or use another scale.")
        return np.log(features)
    return features


def euclidean(a: Floats, b: Floats) -> Floats:
    return np.sqrt(((a - b) ** 2).sum(axis=-1))


def cosine(a: Floats, b: Floats) -> Floats:
    """0 if either vector is all zeros."""
    return _divided((a * b).sum(axis=-1), np.linalg.norm(a, axis=-1) * np.linalg.norm(b, axis=-1))


def gaussian(distance: Floats, width: float) -> Floats:
    return np.exp(-(distance**2) / (2 * width**2))


def _divided(top: Floats, bottom: Floats) -> Floats:
    return top / np.where(bottom > 1e-12, bottom, np.inf)
