"""How well held-out examples were categorised, category by category."""

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.analysis.categories.predictions import Ids


def confusion(truth: Ids, guesses: Ids, count: int) -> Ids:
    """Row i, column j: how many examples of category i were taken for j."""
    from sklearn.metrics import confusion_matrix

    return confusion_matrix(truth, guesses, labels=np.arange(count))


def class_scores(truth: Ids, guesses: Ids, count: int) -> dict[str, NDArray]:
    """For each category. Precision is NaN for one that was never given as an answer."""
    from sklearn.metrics import precision_recall_fscore_support

    precision, recall, f1, examples = precision_recall_fscore_support(
        truth, guesses, labels=np.arange(count), zero_division=np.nan
    )
    return {"Examples": examples.astype(int), "Precision": precision, "Recall": recall, "F1": f1}


def most_confused(matrix: Ids, count: int) -> Ids:
    """The categories that take part in the most mistakes, in their own order."""
    mistakes = matrix.sum(axis=0) + matrix.sum(axis=1) - 2 * matrix.diagonal()
    return np.sort(np.argsort(-mistakes, kind="stable")[:count])
