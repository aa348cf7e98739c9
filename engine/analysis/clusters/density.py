"""HDBSCAN (Campello, Moulavi and Sander 2013) on the neighbour graph, in linear memory."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.csgraph import connected_components
from sklearn.cluster import HDBSCAN

from lexiscope.engine.analysis.projection.graph import neighbour_graph
from lexiscope.engine.progress import Progress, portion, quiet
from lexiscope.engine.spaces.space import Vectors

LINKS = 30
CORE = 3  # a point's density is judged by the distance to this neighbour
FARTHEST = 2.0


def hdbscan(
    unit: Vectors, smallest: int, progress: Progress = quiet
) -> tuple[NDArray[np.intp], tuple[str, ...]]:
    """Each row's dense group of at least `smallest`, or -1 if it is in none; and any notes."""
    size = unit.shape[0]
    if size < 2 * smallest:
        return np.full(size, -1), ()
    graph = neighbour_graph(unit, LINKS, portion(progress, 0, 0.8))
    progress(0.8, "Finding dense groups")
    links = graph.matrix(np.maximum(graph.distances, 1e-6, dtype=float))
    # scikit-learn wants one connected graph, so islands are tied together at the greatest distance.
    islands = np.unique(connected_components(links, directed=False)[1], return_index=True)[1]
    islands = islands.astype(np.int32)
    lengths = np.full(len(islands) - 1, FARTHEST)
    links = links + sparse.csr_array((lengths, (islands[:-1], islands[1:])), links.shape)
    model = HDBSCAN(
        min_cluster_size=smallest,
        min_samples=min(CORE, smallest - 1),
        metric="precomputed",
        cluster_selection_method="eom",
        copy=False,
    )
    return np.asarray(model.fit_predict(links.maximum(links.T)), np.intp), graph.notes
