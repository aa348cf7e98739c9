"""Groups of documents that say nearly the same thing."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.analysis.projection.search.recall import Check
from lexiscope.engine.analysis.projection.search.sizes import search_cost
from lexiscope.engine.analysis.projection.subset import distinct, placed_rows, unit_vectors
from lexiscope.engine.costs import Cost, costs
from lexiscope.engine.progress import Progress, quiet
from lexiscope.engine.spaces.space import Space

LINKS = 5
RECALL = 0.97  # of all links; the closest, which make the groups, are the easiest to find
FEWEST_CHECKED = 100  # pairs


@dataclass(frozen=True)
class NearestDocuments:
    """Document `rows[i]` has the different vector `vector_of[i]`.

    Each different vector is listed with its nearest `others`, and their `cosines`. An
    approximate search has a `check`.
    """

    rows: NDArray[np.intp]
    vector_of: NDArray[np.intp]
    others: NDArray[np.int32]
    cosines: NDArray[np.float32]
    check: Check | None = None


@dataclass(frozen=True)
class Duplicates:
    """Documents group by group, the largest group first, each with its highest cosine.

    The `caveat` says if some may be missing.
    """

    rows: NDArray[np.intp]
    groups: NDArray[np.intp]
    cosines: NDArray[np.float32]
    caveat: str = ""


def _cost(space: Space) -> Cost:
    width = space.vectors.nnz / len(space) if space.is_sparse else space.dim
    searching = search_cost(len(space), width)
    return Cost(0.5 + 2 * searching.seconds, 2e8 + searching.bytes)


@costs(_cost)
def nearest_documents(space: Space, progress: Progress = quiet) -> NearestDocuments:
    from lexiscope.engine.analysis.projection.graph import neighbour_graph

    rows, _ = placed_rows(space, len(space))
    originals, vector_of = distinct(unit_vectors(space, rows))
    graph = neighbour_graph(unit_vectors(space, rows[originals]), LINKS, progress, RECALL)
    return NearestDocuments(rows, vector_of, graph.neighbours, graph.cosines, graph.check)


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
    return Duplicates(found.rows[order], numbers, highest[order], _caveat(found.check, least))


def _caveat(check: Check | None, least: float) -> str:
    if check is None:
        return ""
    if check.pairs(least) >= FEWEST_CHECKED:
        found = f"{check.recall(least):.1%} of the pairs that are this close"
    else:
        found = f"{check.recall():.1%} of their {LINKS} nearest"
    return (
        "Among so many texts the search is approximate, though it misses no exact copy. For "
        f"{len(check.true):,} texts that were checked against all, it found {found}."
    )
