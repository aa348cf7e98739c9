"""k-means by cosine (Dhillon and Modha 2001), for sparse and dense unit vectors alike."""

import math

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from lexiscope.engine.analysis.projection.subset import blocks_of
from lexiscope.engine.progress import Progress, quiet
from lexiscope.engine.spaces.blas import one_blas_thread
from lexiscope.engine.spaces.limits import CORES, in_parallel
from lexiscope.engine.spaces.space import Vectors, as_dense, unit_rows

ROUNDS = 50
SETTLED = 0.002  # the share of points that may still be changing cluster
RESTART_BUDGET = 4_000  # points x restarts
CANDIDATES = (2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 20)
SAMPLE = 3_000
MOST_FITTED = 200_000  # rows that move the centres; any others go to the nearest


@one_blas_thread()
def kmeans(unit: Vectors, count: int, progress: Progress = quiet) -> NDArray[np.intp]:
    """Each row's cluster. Small inputs, where a start can be unlucky, get the best of several."""
    random = np.random.default_rng(0)
    if unit.shape[0] > MOST_FITTED:
        sample = unit[np.sort(random.permutation(unit.shape[0])[:MOST_FITTED])]
        centres = unit_rows(cluster_sums(sample, kmeans(sample, count, progress)))
        return _without_gaps(nearest_centres(unit, centres)[0])
    restarts = range(int(np.clip(RESTART_BUDGET // unit.shape[0], 1, 8)))
    tries = [_lloyd(unit, _first_centres(unit, count, random), progress) for _ in restarts]
    return max(tries, key=lambda ids: np.linalg.norm(cluster_sums(unit, ids), axis=1).sum())


@one_blas_thread()
def nearest_centres(
    vectors: Vectors, centres: NDArray[np.float32]
) -> tuple[NDArray[np.intp], NDArray[np.float32]]:
    """The centre with which each row has its highest dot product, and that product."""
    turned = centres.T if isinstance(vectors, np.ndarray) else centres.T.copy()
    ids = np.empty(vectors.shape[0], np.intp)
    highest = np.empty(vectors.shape[0], np.float32)

    def assign(block: slice) -> None:
        products = vectors[block] @ turned
        ids[block] = products.argmax(axis=1)
        highest[block] = products[np.arange(len(products)), ids[block]]

    blocks = blocks_of(len(ids))
    list(in_parallel(assign, blocks, min(CORES, len(blocks))))
    return ids, highest


def cluster_sums(unit: Vectors, ids: NDArray[np.integer]) -> NDArray[np.float32]:
    """The sum of each cluster's rows. A negative id belongs to none."""
    members = np.flatnonzero(ids >= 0)
    ones = np.ones(len(members), np.float32)
    membership = sparse.csr_array((ones, (ids[members], members)), shape=(ids.max() + 1, len(ids)))
    return as_dense(membership @ unit)


def silhouette(unit: Vectors, ids: NDArray[np.integer]) -> float:
    """The mean of (b - a) / max(a, b), where a is a point's mean cosine distance to the rest of
    its cluster and b to the next nearest cluster. Sums of vectors stand in for all the pairs."""
    sizes = np.bincount(ids)
    own = (np.arange(len(ids)), ids)
    totals = sizes - unit @ cluster_sums(unit, ids).T
    a = totals[own] / np.maximum(sizes[ids] - 1, 1)
    totals[own] = np.inf
    b = (totals / sizes).min(axis=1)
    scores = (b - a) / np.maximum(np.maximum(a, b), 1e-6)
    scores[sizes[ids] == 1] = 0
    return float(scores.mean())


def silhouettes(unit: Vectors, most: int, progress: Progress = quiet) -> dict[int, float]:
    """The silhouette of each candidate k up to `most`, on an even sample of the rows."""
    sample = unit[:: math.ceil(unit.shape[0] / SAMPLE)]
    scores = {}
    for number, count in enumerate(CANDIDATES):
        progress(number / len(CANDIDATES), "Choosing the number of clusters")
        if count > most:
            break
        ids = kmeans(sample, count)
        if ids.any():
            scores[count] = silhouette(sample, ids)
    return scores


def _first_centres(unit: Vectors, count: int, random: np.random.Generator) -> NDArray[np.float32]:
    """Greedy k-means++: each new centre is the best of a few, drawn far from the earlier ones."""
    unit = unit[:: max(1, unit.shape[0] // max(SAMPLE, 8 * count))]
    centres: list[NDArray[np.float32]] = []
    gaps = np.full(unit.shape[0], 2.0)
    while len(centres) < count and gaps.any():
        drawn = as_dense(unit[random.choice(len(gaps), 4, p=gaps / gaps.sum())])
        after = np.minimum(gaps, 1 - (unit @ drawn.T).T)
        best = after.sum(axis=1).argmin()
        centres.append(drawn[best])
        gaps = np.where(after[best] > 1e-5, after[best], 0)
    return np.array(centres)


def _lloyd(unit: Vectors, centres: NDArray[np.float32], progress: Progress) -> NDArray[np.intp]:
    """After the first round, only the rows that changed cluster are added up again."""
    ids, _ = nearest_centres(unit, centres)
    sums = cluster_sums(unit, ids)
    for number in range(1, ROUNDS):
        progress(number / ROUNDS, "Moving the centres")
        filled = np.flatnonzero(np.bincount(ids))  # an empty cluster is dropped
        before = ids
        ids = filled[nearest_centres(unit, unit_rows(sums[filled]))[0]]
        moved = np.flatnonzero(ids != before)
        if len(moved) <= SETTLED * len(ids):
            break
        joined = cluster_sums(unit[moved], ids[moved])
        left = cluster_sums(unit[moved], before[moved])
        sums[: len(joined)] += joined
        sums[: len(left)] -= left
    return _without_gaps(ids)


def _without_gaps(ids: NDArray[np.intp]) -> NDArray[np.intp]:
    numbers = np.cumsum(np.bincount(ids) > 0) - 1
    return numbers[ids]
