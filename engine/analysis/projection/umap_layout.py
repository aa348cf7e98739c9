"""UMAP (McInnes, Healy and Melville 2018): neighbours pull together, everything else pushes apart.

Two points at distance d on the map count as linked with probability q = 1 / (1 + A d^2B). The
layout lowers the cross-entropy between q and the weights of the neighbour graph.
"""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy import sparse

from lexiscope.engine.analysis.projection.search.lists import THREADS, Graph
from lexiscope.engine.compiling import compiled
from lexiscope.engine.progress import Progress, quiet

A = np.float32(1.9)  # with B = 0.75, close to min_dist=0, and d^1.5 needs only square roots
PUSHES = 10  # for each pull; they start weak, so that groups gather before they spread
GRAVITY = np.float32(0.002)  # a pull to the centre, the same on every axis, that holds islands in
STRANGERS = 64  # random points that stand for all the others, in each epoch
CROWD = 4096  # the points from which strangers are drawn
EPOCHS = 400
ALL_EPOCHS_UP_TO = 50_000  # points; a larger map takes fewer and bolder steps
RUN = 20_000  # points whose numbers stay in the cache together
ONE = np.float32(1)
TINY = np.float32(1e-3)


def fuzzy_weights(graph: Graph) -> sparse.csr_array:
    """w = exp(-(d - nearest) / sigma), with each point's sigma set so that its weights add up to
    log2(k). The two directions of a link combine as a + b - ab."""
    runs = np.array_split(graph.distances, 1 + len(graph.cosines) // ALL_EPOCHS_UP_TO)
    with ThreadPoolExecutor(THREADS) as pool:
        weights = graph.matrix(np.vstack(list(pool.map(_own_weights, runs))))
    turned = weights.T.tocsr()
    return sparse.csr_array(weights + turned - weights * turned)


def _own_weights(distances: NDArray[np.float32]) -> NDArray[np.float32]:
    gaps = distances - distances[:, :1]
    wanted = np.log2(gaps.shape[1] + 1)
    log_sigma = np.full((len(gaps), 1), -4, np.float32)
    for halving in range(14):
        total = np.exp(-gaps / np.exp(log_sigma)) @ np.ones((gaps.shape[1], 1), np.float32)
        log_sigma += np.sign(wanted - total) * 4 / 2**halving
    return np.asarray(np.exp(-gaps / np.exp(log_sigma)))


def umap_layout(
    graph: Graph, start: NDArray[np.float32], seed: int, progress: Progress = quiet
) -> NDArray[np.float32]:
    """Points are laid out in the graph's own order, if it has one, so that most of a point's
    neighbours are near it in memory."""
    if graph.order is None:
        return _optimised(fuzzy_weights(graph), start, seed, progress)
    places = np.argsort(graph.order).astype(np.int32)
    weights = fuzzy_weights(
        Graph(places[graph.neighbours[graph.order]], graph.cosines[graph.order])
    )
    return _optimised(weights, start[graph.order], seed, progress)[places]


def _optimised(
    weights: sparse.csr_array, start: NDArray[np.float32], seed: int, progress: Progress
) -> NDArray[np.float32]:
    """All points move at once, by Adam, so the map is the same on any number of threads."""
    random = np.random.default_rng(seed)
    links = weights.indptr.astype(np.uint32), weights.indices.astype(np.uint32), weights.data
    size, dims = start.shape
    points = np.zeros((3, size), np.float32)  # a flat map is one whose z stays at zero
    points[:dims] = start.T * (2 / max(start[:, 0].std(), 1e-9))
    points[:dims] += random.normal(0, 0.01, (dims, size))
    moved, forces, means, squares = np.zeros((4, 3, size), np.float32)
    gravity = GRAVITY * weights.sum(axis=1)

    def move(
        before: Any, after: Any, crowd: Any, shift: int, pushes: float, rate: float, run: Any
    ) -> None:
        _forces(before, *links, crowd, shift, pushes, *run, forces)
        own = np.s_[:dims, run[0] : run[1]]
        force, mean, square = forces[own], means[own], squares[own]
        force -= gravity[own[1]] * before[own]
        mean += 0.5 * (force - mean)
        square += 0.1 * (force**2 - square)
        after[own] = before[own] + rate * mean / (np.sqrt(square) + 1e-7)

    haste = max(1, size / ALL_EPOCHS_UP_TO) ** 0.4
    epochs = round(EPOCHS / haste)
    threads = min(THREADS, 1 + size // 4_000)
    cuts = np.linspace(0, size, 1 + threads * (1 + size // (threads * RUN)), dtype=int)
    with ThreadPoolExecutor(threads) as pool:
        for epoch in range(epochs):
            progress(epoch / epochs, "Placing the points")
            crowd = points.take(random.integers(size, size=CROWD + STRANGERS), axis=1)
            shift = int(random.integers(CROWD))
            pushes = PUSHES * haste**0.5 * min(1, 0.1 + 3 * epoch / epochs)
            rate = haste * (1 - epoch / epochs) ** (1 + haste)
            step = partial(move, points, moved, crowd, shift, pushes, rate)
            list(pool.map(step, pairwise(cuts)))
            points, moved = moved, points
    return points[:dims].T.copy()


@compiled(nogil=True, fastmath=True, error_model="numpy")
def _forces(
    points: Any,
    starts: Any,
    others: Any,
    weights: Any,
    crowd: Any,
    shift: int,
    pushes: float,
    first: int,
    last: int,
    forces: Any,
) -> None:
    """The downhill direction of the cross-entropy, over 2B, for the points `first` to `last`."""
    xs, ys, zs = points[0], points[1], points[2]
    for i in range(first, last):
        x, y, z = xs[i], ys[i], zs[i]
        fx = fy = fz = degree = np.float32(0)
        for link in range(starts[i], starts[i + 1]):
            j = others[link]
            dx, dy, dz = x - xs[j], y - ys[j], z - zs[j]
            squared = dx * dx + dy * dy + dz * dz + TINY
            odds = _odds(squared)
            pull = weights[link] * odds / (squared * (ONE + odds))
            fx, fy, fz = fx - pull * dx, fy - pull * dy, fz - pull * dz
            degree += weights[link]
        strength = degree * np.float32(pushes / STRANGERS / 2)
        window = np.uint64((i * STRANGERS + i // 64 + shift) % CROWD)
        for stranger in range(STRANGERS):
            k = window + np.uint64(stranger)
            dx, dy, dz = x - crowd[0, k], y - crowd[1, k], z - crowd[2, k]
            squared = dx * dx + dy * dy + dz * dz + TINY
            push = strength / (squared * (ONE + _odds(squared)))
            fx, fy, fz = fx + push * dx, fy + push * dy, fz + push * dz
        forces[0, i], forces[1, i], forces[2, i] = fx, fy, fz


@njit(inline="always")
def _odds(squared: Any) -> Any:
    """A d^2B, the odds against a link."""
    distance = np.sqrt(squared)
    return A * distance * np.sqrt(distance)
