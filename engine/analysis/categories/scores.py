"""How well held-out examples were categorised, and a flat picture of one boundary."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.analysis.categories.verdicts import Ids
from lexiscope.engine.analysis.projection.pca import pca
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.errors import Refusal
from lexiscope.engine.spaces.documents.averages import averaged
from lexiscope.engine.spaces.space import Space, unit_rows

MOST_DRAWN = 300  # of each category


def confusion(truth: Ids, guesses: Ids, count: int) -> Ids:
    """Row i, column j: how many examples of category i were taken for j."""
    return np.bincount(truth * count + guesses, minlength=count * count).reshape(count, count)


def class_scores(matrix: Ids) -> dict[str, NDArray]:
    """For each category. Precision is NaN for one that was never given as an answer."""
    right, examples, answers = matrix.diagonal(), matrix.sum(axis=1), matrix.sum(axis=0)
    with np.errstate(invalid="ignore"):
        shares = right / answers, right / examples, 2 * right / (examples + answers)
    return {"Examples": examples} | dict(zip(("Precision", "Recall", "F1"), shares, strict=True))


def most_confused(matrix: Ids, count: int) -> Ids:
    """The categories that take part in the most mistakes, in their own order."""
    mistakes = matrix.sum(axis=0) + matrix.sum(axis=1) - 2 * matrix.diagonal()
    return np.sort(np.argsort(-mistakes, kind="stable")[:count])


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
    points, placed = view.points, None if new is None else view.place(unit[-1])
    weights = fit(points, (~is_first).astype(np.intp), 10.0, 1)[:, 0]
    if np.linalg.norm(weights[:2]) < 1e-3:
        raise Refusal("No line parts these two in a flat picture. Choose another pair.")
    texts = [text[:80] for text in chosen.texts[: len(rows)].to_pylist()]
    return Boundary(points, is_first, texts, weights[:2], float(weights[2]), placed)
