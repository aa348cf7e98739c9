"""Principal component analysis: the few directions along which the vectors differ most.

scikit-learn's is as quick, but takes a second to import, and every map starts from this one.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.analysis.projection.subset import blocks_of
from lexiscope.engine.spaces.blas import one_blas_thread
from lexiscope.engine.spaces.limits import in_parallel
from lexiscope.engine.spaces.space import Vectors, as_dense, row_lengths

EXACT_SIDE = 1_000  # a matrix with a side this short is solved through its Gram matrix
DENSE_CELLS = 20_000_000


@dataclass(frozen=True)
class Components:
    """`explained` is each axis's share of the variance. An axis that the data lacks is zero."""

    points: NDArray[np.float32]
    explained: NDArray[np.float64]
    mean: NDArray[np.float32]
    axes: NDArray[np.float32]

    def place(self, vectors: Vectors) -> NDArray[np.float32]:
        """Other vectors, seen along the same axes."""
        return np.asarray(vectors @ self.axes.T - self.mean @ self.axes.T, np.float32)


@one_blas_thread()
def pca(vectors: Vectors, dims: int = 2) -> Components:
    """The same vectors always give the same picture: each axis's largest entry is positive."""
    count, width = vectors.shape
    mean = np.asarray(vectors.mean(axis=0, dtype=np.float64), np.float32)
    small = isinstance(vectors, np.ndarray) or count * width <= DENSE_CELLS
    if min(count, width) <= dims + 1 or (small and min(count, width) <= EXACT_SIDE):
        found, total = _exact_axes(vectors, mean, dims)
    else:
        found = _iterated_axes(vectors, mean, dims)
        total = np.square(row_lengths(vectors), dtype=float).sum() - count * float(mean @ mean)
    axes = np.zeros((dims, width), np.float32)
    axes[: len(found)] = found
    axes *= np.sign(axes[np.arange(dims), np.abs(axes).argmax(axis=1)])[:, None]
    points = np.asarray(vectors @ axes.T - mean @ axes.T, np.float32)
    spread = points.var(axis=0, dtype=np.float64) * count
    explained = np.minimum(spread / total, 1) if total > 0 else np.zeros(dims)
    return Components(points, explained, mean, axes)


def _exact_axes(
    vectors: Vectors, mean: NDArray[np.float32], dims: int
) -> tuple[NDArray[np.floating], float]:
    """The axes, and the sum of the squared distances from the mean."""
    count, width = vectors.shape
    tall = count >= width

    def products(block: slice) -> NDArray[np.float64]:
        centred = as_dense(vectors[block]) - mean
        return np.asarray(centred.T @ centred if tall else centred @ centred.T, np.float64)

    gram: Any = sum(in_parallel(products, blocks_of(count)))
    values, directions = np.linalg.eigh(gram)
    real = np.flatnonzero(values > values[-1] * 1e-6)[::-1][:dims]
    if tall:
        return directions[:, real].T, gram.trace()
    centred = as_dense(vectors) - mean
    return (directions[:, real] / np.sqrt(values[real])).T @ centred, gram.trace()


def _iterated_axes(vectors: Vectors, mean: NDArray[np.float32], dims: int) -> NDArray[np.floating]:
    """Subspace iteration (Halko et al. 2011). The mean is taken off each product, so that a
    sparse matrix stays sparse."""
    axes: Any = np.random.default_rng(0).standard_normal((len(mean), dims + 8), np.float32)
    for _ in range(6):
        basis = np.linalg.qr(vectors @ axes - mean @ axes).Q
        axes = vectors.T @ basis - np.outer(mean, basis.sum(axis=0))
    return np.linalg.svd(axes, full_matrices=False).U[:, :dims].T
