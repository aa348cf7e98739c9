"""Groups of documents that say nearly the same thing."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.analysis.projection.subset import distinct, unit_subset
from lexiscope.engine.costs import Cost, costs
from lexiscope.engine.progress import Progress, quiet
from lexiscope.engine.spaces.space import Space

LINKS = 5


@dataclass(frozen=True)
class NearestDocuments:
    """Document `rows[i]` has the different vector `vector_of[i]`.

    Each different vector is listed with its nearest `others`, and their `cosines`.
    """

    rows: NDArray[np.intp]
    vector_of: NDArray[np.intp]
    others: NDArray[np.int32]
    cosines: NDArray[np.float32]


@dataclass(frozen=True)
class Duplicates:
    """Documents group by group, the largest group first, each with its highest cosine."""

    rows: NDArray[np.intp]
    groups: NDArray[np.intp]
    cosines: NDArray[np.float32]


def _cost(space: Space) -> Cost:
    width = space.vectors.nnz / len(space) if space.is_sparse else space.dim
    return Cost(0.5 + len(space) ** 2 * (2e-9 + 2e-11 * width), 2e8 + 16 * len(space) * width)


@costs(_cost)
def nearest_documents(space: Space, progress: Progress = quiet) -> NearestDocuments:
    from lexiscope.engine.analysis.projection.graph import neighbour_graph

    placed = unit_subset(space, len(space))
    originals, vector_of = distinct(placed.unit)
    graph = neighbour_graph(placed.unit[originals], LINKS, progress)
    return NearestDocuments(placed.rows, vector_of, graph.neighbours, graph.cosines)


def near_duplicates(found: NearestDocuments, least: float) -> Duplicates:
    """Documents are in one group if a chain of cosines of at least `least` joins them."""
    from scipy import sparse
    from scipy.sparse.csgraph import connected_components

    size = len(found.others)
    close = found.cosines >= least - 1e-6
    ends = np.nonzero(close)[0], found.others[close]
    links = sparse.csr_array((np.ones(close.sum()), ends), (size, size))
    group = connected_components(links, directed=False)[1][found.vector_of]
    copied = np.bincount(found.vector_of) > 1
    highest = np.where(copied, 1, found.cosines.max(axis=1, initial=0))[found.vector_of]
    sizes = np.bincount(group)[group]
    order = np.lexsort([group, -sizes])[: np.count_nonzero(sizes > 1)]
    numbers = np.cumsum(np.diff(group[order], prepend=-1) != 0)
    return Duplicates(found.rows[order], numbers, highest[order])
