"""An index of sparse vectors: each term's postings are the rows that hold it, heaviest first.

A row reads all the postings of its rare terms, and only the first of its common ones.
"""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from lexiscope.engine.analysis.projection.search.kernels import descend_sparse, search_postings
from lexiscope.engine.analysis.projection.search.lists import Graph, in_parts
from lexiscope.engine.analysis.projection.search.recall import Check
from lexiscope.engine.progress import Progress, quiet

FIRST_BUDGET = 500
GROWTH = 1.4
MEASURED = 0.04  # rows whose whole cosine is measured, for each posting that is read
MOST_READ = 0.5  # postings for each row there is; beyond that, comparing every pair is as quick


class PostingsIndex:
    """Its effort is the number of postings that each row reads."""

    def __init__(self, unit: sparse.csr_array) -> None:
        self.size, self.width = unit.shape
        rarest_first = np.argsort(np.bincount(unit.indices, minlength=self.width), kind="stable")
        unit = unit[:, rarest_first]
        unit.sort_indices()
        self.matrix = _arrays(unit)
        self.postings = _heaviest_first(unit.tocsc())
        self.order = np.argsort(abs(unit).argmax(axis=1), kind="stable")

    def effort_for(self, rows: NDArray[np.intp], true: Graph, recall: float) -> int | None:
        """The least effort that finds so many of these rows' `true` neighbours, if it pays."""
        trial = Graph.empty(self.size, true.cosines.shape[1])
        budget = FIRST_BUDGET
        while budget <= MOST_READ * self.size:
            self._search(trial, budget, rows)
            if Check(true.cosines, trial.cosines[rows]).recall() >= recall:
                return budget
            budget = int(budget * GROWTH)
        return None

    def search(self, graph: Graph, budget: int, progress: Progress = quiet) -> None:
        in_parts(lambda rows: self._search(graph, budget, rows), self.order, progress)

    def descend(self, graph: Graph, links: NDArray[np.int32], rows: NDArray[np.intp]) -> None:
        descend_sparse(rows, self.matrix, self.width, links, graph.neighbours, graph.cosines)

    def _search(self, graph: Graph, budget: int, rows: NDArray[np.intp]) -> None:
        measured = graph.cosines.shape[1] + int(MEASURED * budget)
        search_postings(
            rows, self.matrix, self.postings, budget, measured, graph.neighbours, graph.cosines
        )


def _arrays(matrix: sparse.csr_array | sparse.csc_array) -> tuple[NDArray, NDArray, NDArray]:
    """Unsigned, which spares Numba the check for negative indices."""
    return matrix.indptr.astype(np.uint32), matrix.indices.astype(np.uint32), matrix.data


def _heaviest_first(by_term: sparse.csc_array) -> tuple[NDArray, NDArray, NDArray]:
    starts, rows, weights = _arrays(by_term)
    terms = np.repeat(np.arange(by_term.shape[1]), np.diff(starts))
    order = np.argsort(2 * terms - np.abs(weights, dtype=float), kind="stable")
    return starts, rows[order], weights[order]
