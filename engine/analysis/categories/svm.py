"""Linear support vector machines, one for each category against the rest.

Each minimises  ‖w‖²/2 + cost Σ max(0, 1 - yᵢ w·xᵢ)²,  as scikit-learn's LinearSVC does, by dual
coordinate descent (Hsieh and others 2008). Here many categories share each pass over an example,
and their weights lie side by side, so one processor instruction serves eight of them.
"""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from lexiscope.engine.compiling import compiled
from lexiscope.engine.spaces.space import Vectors

TOGETHER = 128  # categories trained at once, which bounds the memory for weights
TOLERANCE = 0.1  # of a margin of 1, as in LIBLINEAR
MAX_PASSES = 200


@dataclass(frozen=True)
class Machines:
    """`weights` are features x categories."""

    weights: NDArray[np.float32]
    biases: NDArray[np.float32]

    def __call__(self, *parts: Vectors) -> NDArray[np.float32]:
        """w·x + b for each row and category. The features may come in parts, side by side."""
        ends = np.cumsum([part.shape[1] for part in parts])
        shares = np.split(self.weights, ends[:-1])
        return sum(part @ share for part, share in zip(parts, shares, strict=True)) + self.biases


def train(examples: Vectors, labels: NDArray[np.intp], cost: float, categories: int) -> Machines:
    firsts = range(0, categories, TOGETHER)
    machines = [fit(examples, labels - at, cost, min(TOGETHER, categories - at)) for at in firsts]
    weights = np.hstack(machines)
    biases = np.where(np.bincount(labels, minlength=categories), weights[-1], -np.inf)
    return Machines(weights[:-1], biases)


def fit(
    examples: Vectors, labels: NDArray[np.intp], cost: float, categories: int
) -> NDArray[np.float32]:
    """Features x categories weights, with the biases as a last row."""
    rows = sparse.csr_array(examples, dtype=np.float32)
    lanes = categories if categories < 4 else math.ceil(categories / 8) * 8
    weights = np.zeros((rows.shape[1] + 1, lanes), np.float32)
    slack = np.float32(0.5 / cost)
    structure = rows.indptr.astype(np.int64), rows.indices.astype(np.uint32), rows.data
    _descend(*structure, labels.astype(np.int64), slack, categories, weights)
    return weights[:, :categories]


@compiled(nogil=True, fastmath=True)
def _descend(
    starts: Any, columns: Any, values: Any, labels: Any, slack: Any, categories: int, weights: Any
) -> None:
    count = len(labels)
    lanes = weights.shape[1]
    alphas = np.zeros((count, categories), np.float32)
    scores = np.zeros(lanes, np.float32)
    steps = np.zeros(lanes, np.float32)
    bias = weights[-1]
    np.random.seed(0)
    for _ in range(MAX_PASSES):
        worst = 0.0
        for i in np.random.permutation(count):
            own_columns = columns[starts[i] : starts[i + 1]]
            own_values = values[starts[i] : starts[i + 1]]
            scores[:] = bias
            curvature = np.float32(1) + slack
            for j in range(len(own_columns)):
                value = own_values[j]
                row = own_columns[j]
                curvature += value * value
                for k in range(lanes):
                    scores[k] += value * weights[row, k]

            moved = 0
            for k in range(categories):
                y = np.float32(1 if labels[i] == k else -1)
                gradient = y * scores[k] - 1 + slack * alphas[i, k]
                change = max(-gradient / curvature, -alphas[i, k])
                alphas[i, k] += change
                steps[k] = y * change
                moved += change != 0
                worst = max(worst, abs(change) * curvature)

            if moved:
                bias += steps
                for j in range(len(own_columns)):
                    value = own_values[j]
                    row = own_columns[j]
                    for k in range(lanes):
                        weights[row, k] += value * steps[k]
        if worst < TOLERANCE:
            break


def warm_up() -> None:
    fit(np.eye(2, dtype=np.float32), np.arange(2), 1.0, 2)
