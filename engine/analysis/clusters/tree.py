"""Hierarchical clustering: Ward's rule joins the two groups whose union is tightest."""

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.hierarchy import fcluster, leaders, linkage
from scipy.spatial.distance import squareform

from lexiscope.engine.analysis.clusters.kmeans import cluster_sums, kmeans
from lexiscope.engine.progress import Progress, quiet
from lexiscope.engine.spaces.space import Vectors, as_dense

EXACT_UP_TO = 3_000
SMALL_GROUPS = 400  # the k-means groups that stand in for the points of a larger space


def ward(vectors: Vectors) -> NDArray[np.float64]:
    """SciPy's linkage matrix: row i joins two nodes, at a height, into node `len(vectors) + i`.

    Distances come from dot products, since SciPy's own take no sparse vectors.
    """
    products = as_dense(vectors @ vectors.T)
    squares = products.diagonal()
    distances = np.sqrt(np.maximum(squares[:, None] + squares - 2 * products, 0))
    return linkage(squareform(distances, checks=False), "ward")


def hierarchy(
    unit: Vectors, count: int, progress: Progress = quiet
) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
    """Each row's cluster when the tree is cut into `count`, and the joins above the cut."""
    leaves = unit
    leaf_of = np.arange(unit.shape[0])
    if unit.shape[0] > EXACT_UP_TO:
        leaf_of = kmeans(unit, SMALL_GROUPS, progress)
        leaves = cluster_sums(unit, leaf_of) / np.bincount(leaf_of)[:, None]
    size = leaves.shape[0]
    if min(count, size) < 2:
        return np.zeros_like(leaf_of), np.empty((0, 4))
    tree = ward(leaves)
    cut = fcluster(tree, count, "maxclust")
    nodes, ids = leaders(tree, cut)
    top = tree[size - len(nodes) :].copy()
    renamed = dict(zip(nodes, ids - 1, strict=True))
    renamed |= {2 * size - len(nodes) + row: len(nodes) + row for row in range(len(top))}
    for join in top:
        join[:2] = renamed[join[0]], renamed[join[1]]
    return (cut - 1).astype(np.intp)[leaf_of], top
