"""Ways to weight a sparse matrix of counts. None of them turns a zero into anything else."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from lexiscope.engine.corpus.arrays import tally
from lexiscope.engine.spaces.space import row_lengths

FORMULAS = {
    "counts": r"x_{dt} = \text{count}(t, d)",
    "binary": r"x_{dt} = \min(1, \text{count}(t, d))",
    "textbook": r"x_{dt} = \frac{\text{count}(t, d)}{|d|} \ln \frac{N}{n_t}",
    "smoothed": r"x_{dt} \propto \text{count}(t, d) \left(1 + \ln \frac{1 + N}{1 + n_t}\right), "
    r"\quad \|x_d\| = 1",
}


def with_values(matrix: sparse.csr_array, values: Any) -> sparse.csr_array:
    """A matrix with other values in the same cells. Cells that become zero are dropped."""
    values = np.asarray(values, np.float32)
    changed = sparse.csr_array((values, matrix.indices, matrix.indptr), shape=matrix.shape)
    if not values.all():
        changed = changed.copy()
        changed.eliminate_zeros()
    return changed


def by_row(matrix: sparse.csr_array, values: Any) -> NDArray[np.float32]:
    """One value for each row, repeated for each of the row's stored cells."""
    return np.repeat(np.asarray(values, np.float32), np.diff(matrix.indptr))


def by_column(matrix: sparse.csr_array, values: Any) -> NDArray[np.float32]:
    return np.asarray(values, np.float32)[matrix.indices]


def margins(counts: sparse.csr_array) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The sums of the rows and of the columns, in double precision."""
    exact = sparse.csr_array(
        (counts.data.astype(np.float64), counts.indices, counts.indptr), shape=counts.shape
    )
    return exact @ np.ones(counts.shape[1]), np.ones(counts.shape[0]) @ exact


def binary(counts: sparse.csr_array) -> sparse.csr_array:
    return with_values(counts, counts.data > 0)


def idf(counts: sparse.csr_array, smoothed: bool = False) -> NDArray[np.float32]:
    """Each term's (column's) inverse document frequency: textbook, or scikit-learn's smoothed."""
    documents = counts.shape[0]
    holding = tally(counts.indices, counts.shape[1])
    if smoothed:
        return (1 + np.log((1 + documents) / (1 + holding))).astype(np.float32)
    return np.log(documents / np.maximum(holding, 1)).astype(np.float32)


def tfidf(
    counts: sparse.csr_array, smoothed: bool = False, weights: Any = None, lengths: Any = None
) -> sparse.csr_array:
    """TF-IDF of documents x terms. New documents reuse the `weights` that `idf` gave before.

    Textbook divides by the documents' `lengths` (their row sums unless given); smoothed scales
    each document to length 1.
    """
    if weights is None:
        weights = idf(counts, smoothed)
    values = by_column(counts, weights)
    values *= counts.data
    if smoothed:
        lengths = row_lengths(with_values(counts, values))
    elif lengths is None:
        lengths = counts.sum(axis=1)
    values /= by_row(counts, np.where(lengths > 0, lengths, 1))
    return with_values(counts, values)


def ppmi(counts: sparse.csr_array, smoothing: float = 1.0) -> sparse.csr_array:
    """max(0, ln P(c | w) / P(c)), with P(c) in proportion to count(c) ** `smoothing`."""
    words, contexts = margins(counts)
    chance = contexts**smoothing / max(1, (contexts**smoothing).sum())
    pmi = np.log(counts.data / (by_row(counts, words) * by_column(counts, chance)))
    return with_values(counts, np.where(pmi > 1e-6, pmi, 0))
