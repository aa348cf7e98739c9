"""The layouts that libraries make from our neighbour graph: t-SNE, and the reference UMAP."""

import warnings

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.analysis.projection.search.lists import THREADS, Graph
from lexiscope.engine.progress import Progress, quiet

STEPS = 375
EXAGGERATED_STEPS = 125
THREADS_FROM = 3_000  # with fewer points, threads on a busy machine mostly wait for each other
GRID_FROM = 10_000  # fewer points than this are quicker by Barnes-Hut than on a Fourier grid


def tsne_layout(
    graph: Graph, start: NDArray[np.float32], seed: int, progress: Progress = quiet
) -> NDArray[np.float32]:
    """t-SNE (van der Maaten and Hinton 2008) by openTSNE. The perplexity is a third of the
    neighbours in the graph."""
    progress(0, "Loading openTSNE")
    from openTSNE import TSNEEmbedding
    from openTSNE.affinity import PerplexityBasedNN
    from openTSNE.nearest_neighbors import PrecomputedNeighbors

    size, dims = start.shape
    threads = THREADS if size >= THREADS_FROM else 1
    index = PrecomputedNeighbors(graph.neighbours, np.sqrt(2 * graph.distances, dtype=float))
    affinities = PerplexityBasedNN(knn_index=index, perplexity=index.k / 3, n_jobs=threads)
    noise = np.random.default_rng(seed).normal(0, 0.01, start.shape)
    steps = iter(range(0, STEPS, 5))
    layout = TSNEEmbedding(
        np.ascontiguousarray(1e-4 * (start / max(start[:, 0].std(), 1e-9) + noise)),
        affinities,
        negative_gradient_method="fft" if dims == 2 and size > GRID_FROM else "bh",
        theta=0.8,
        n_jobs=threads,
        callbacks=lambda *_: progress(next(steps) / STEPS, "Placing the points"),
        callbacks_every_iters=5,
    )
    layout.optimize(EXAGGERATED_STEPS, exaggeration=12, inplace=True)
    layout.optimize(STEPS - EXAGGERATED_STEPS, inplace=True)
    return np.array(layout, np.float32)


def reference_umap_layout(
    graph: Graph, start: NDArray[np.float32], seed: int, progress: Progress = quiet
) -> NDArray[np.float32]:
    """umap-learn's own layout, to compare ours with."""
    progress(0, "Running umap-learn, which compiles for some minutes the first time")
    from umap import UMAP

    size, dims = start.shape
    own = np.arange(size, dtype=np.int32)[:, None]
    neighbours = np.hstack([own, graph.neighbours])
    distances = np.pad(graph.distances, ((0, 0), (1, 0)))
    with warnings.catch_warnings(action="ignore"):  # about features that are not used here
        model = UMAP(
            neighbours.shape[1], dims, random_state=seed, precomputed_knn=(neighbours, distances)
        )
        return np.asarray(model.fit_transform(start), np.float32)
