"""How far a map can be trusted."""

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import KDTree

from lexiscope.engine.analysis.projection.subset import blocks_of
from lexiscope.engine.spaces.limits import in_parallel
from lexiscope.engine.spaces.space import row_lengths

BLOCK = 2_000  # points


def neighbours_kept(
    neighbours: NDArray[np.integer], points: NDArray[np.floating]
) -> NDArray[np.float32]:
    """The share of each point's k true neighbours that are among its k nearest on the map."""
    count = neighbours.shape[1]
    tree = KDTree(points, balanced_tree=False)
    kept = np.zeros(len(points), np.float32)

    def judge(block: slice) -> None:
        rows = tree.indices[block]  # points that lie together are looked up together
        nearest = tree.query(points[rows], count + 1)[1]
        is_kept = np.zeros((len(rows), count), bool)
        true = neighbours[rows]
        for column in nearest.T:
            is_kept |= true == column[:, None]
        kept[rows] = is_kept.mean(axis=1)

    list(in_parallel(judge, blocks_of(len(points), BLOCK)))
    return kept


def misplacement(
    neighbours: NDArray[np.integer], points: NDArray[np.floating]
) -> NDArray[np.float32]:
    """Each point's median distance on the map from its true neighbours, in widths of the map."""

    def medians(block: slice) -> NDArray[np.floating]:
        gaps = row_lengths(points.take(neighbours[block], axis=0) - points[block, None])
        return np.asarray(np.median(gaps, axis=1))

    width = max(np.ptp(axis) for axis in points.T) or 1
    gaps = np.concatenate(list(in_parallel(medians, blocks_of(len(points), BLOCK))))
    return np.asarray(gaps / width, np.float32)
