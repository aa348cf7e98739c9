"""A flat picture of the boundary between two categories."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.analysis.projection.pca import pca
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.costs import Cost, costs
from lexiscope.engine.errors import Refusal
from lexiscope.engine.spaces.documents.averages import averaged
from lexiscope.engine.spaces.space import Space, unit_rows

MOST_DRAWN = 300  # of each category
MARGIN_COST = 10.0


@dataclass(frozen=True)
class Boundary:
    """Points of two categories, whether each is of the `first`, and the line w·x + b = 0."""

    points: NDArray[np.float32]
    first: NDArray[np.bool_]
    texts: list[str]
    weights: NDArray
    bias: float
    new: NDArray | None = None

    @property
    def accuracy(self) -> float:
        return float(np.mean((self.points @ self.weights + self.bias > 0) == self.first))


def _cost(
    corpus: Corpus, words: Space, first: list[int], second: list[int], new: int | None = None
) -> Cost:
    tokens = int(np.diff(corpus.offsets)[first[:MOST_DRAWN] + second[:MOST_DRAWN]].sum())
    return Cost(0.05 + 1e-6 * tokens + 3e-10 * words.dim**3, 50 * tokens)


@costs(_cost)
def flat_boundary(
    corpus: Corpus, words: Space, first: list[int], second: list[int], new: int | None = None
) -> Boundary:
    """Two sets of documents' mean vectors, flattened by PCA, and an SVM fitted to that picture."""
    from lexiscope.engine.analysis.categories.svm import fit

    rows = first[:MOST_DRAWN] + second[:MOST_DRAWN]
    is_first = np.arange(len(rows)) < len(first[:MOST_DRAWN])
    chosen = corpus.select(rows if new is None else [*rows, new])
    unit = unit_rows(averaged(chosen, words, sif=True))
    view = pca(unit[: len(rows)])
    placed = None if new is None else view.place(unit[-1])
    labels = np.where(is_first, 0, 1)
    weights = fit(view.points, labels, MARGIN_COST, categories=1)[:, 0]
    if np.linalg.norm(weights[:2]) < 1e-3:
        raise Refusal("No line parts these two in a flat picture. Choose another pair.")
    texts = [text[:80] for text in chosen.texts[: len(rows)].to_pylist()]
    return Boundary(view.points, is_first, texts, weights[:2], float(weights[2]), placed)
