"""The strongest directions of a matrix: exact when it is narrow, randomised when it is not.

The randomised way is the subspace iteration of Halko, Martinsson and Tropp (2011).
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from lexiscope.engine.costs import Cost
from lexiscope.engine.progress import Progress, quiet
from lexiscope.engine.spaces.space import Vectors

EXACT_UP_TO = 800  # rows or columns
SPARE = 12  # extra directions, which make the wanted ones converge sooner
ROUNDS = 4
WORKING_COPIES = 6  # of the result, in memory at once
COMPILED_FROM = 300_000  # cells; for fewer, loading the compiler takes longer than it saves
NEGLIGIBLE = 1e-5  # of the first singular value; less is rounding error
Dense = NDArray[np.float32]


@dataclass(frozen=True)
class Decomposition:
    """matrix ≈ left @ diag(values) @ right.T, and `total` is the matrix's sum of squares."""

    left: Dense
    values: Dense
    right: Dense
    total: float

    @property
    def errors(self) -> NDArray[np.float64]:
        """‖A - A_k‖ / ‖A‖ for k = 1, 2, ..., in the Frobenius norm (Eckart and Young)."""
        lost = 1 - np.cumsum(self.values.astype(np.float64) ** 2) / self.total
        return np.sqrt(np.where(lost > 1e-6, lost, 0))

    @property
    def info(self) -> dict[str, list[float]]:
        """What a space keeps in its `info` for the spectrum to be drawn."""
        return {"spectrum": self.values.tolist(), "errors": self.errors.tolist()}

    def notes(self, asked: int) -> list[str]:
        if len(self.values) == asked:
            return []
        return [f"The counts span only {len(self.values)} dimensions, so {asked} were not needed."]


def truncated_svd(
    matrix: Vectors, rank: int, seed: int = 1, progress: Progress = quiet
) -> Decomposition:
    """The `rank` largest singular values and their vectors; fewer if the matrix has no more."""
    if matrix.shape[0] < matrix.shape[1]:
        turned = truncated_svd(matrix.T, rank, seed, progress)
        return Decomposition(turned.right, turned.values, turned.left, turned.total)
    width = matrix.shape[1]
    times = _multiplier(matrix)
    if width <= max(EXACT_UP_TO, rank + SPARE):
        progress(0, "Factorising")
        exact = matrix.astype(np.float64)
        gram: Any = exact.T @ exact
        right, values = _eigen(gram.toarray() if sparse.issparse(gram) else gram, rank)
        left = times(right) / values
    else:
        times_transposed = _multiplier(matrix.T)
        basis = np.random.default_rng(seed).standard_normal((matrix.shape[0], rank + SPARE), "f")
        for done in range(ROUNDS):
            progress(done / ROUNDS, "Factorising")
            basis = times(_orthonormal(times_transposed(basis)))
            basis = _orthonormal(basis)
        basis = _orthonormal(times_transposed(basis))
        image = times(basis)
        turn, values = _eigen(_gram(image), rank)
        left = image @ (turn / values)
        right = basis @ turn
    signs = np.where(right.max(axis=0) >= -right.min(axis=0), np.float32(1), np.float32(-1))
    cells = matrix if isinstance(matrix, np.ndarray) else matrix.data
    total = float(np.square(cells).sum(dtype=np.float64))
    return Decomposition(left * signs, values, right * signs, total)


def svd_cost(cells: float, rows: float, rank: int) -> Cost:
    """For a matrix with so many cells that are not zero, and so many `rows` and columns in all."""
    width = rank + SPARE
    return Cost(
        seconds=0.5 + 2e-9 * cells * width + 6e-10 * rows * width**2,
        bytes=2 * WORKING_COPIES * rows * rank,
    )


def _gram(columns: Dense) -> NDArray[np.float64]:
    """columns.T @ columns, in double precision without a double-sized copy."""
    gram = np.zeros((columns.shape[1],) * 2)
    for start in range(0, len(columns), 4096):
        block = columns[start : start + 4096].astype(np.float64)
        gram += block.T @ block
    return gram


def _eigen(gram: NDArray[np.float64], rank: int) -> tuple[Dense, Dense]:
    """The right singular vectors and the singular values of A, from A.T @ A."""
    squares, vectors = np.linalg.eigh(gram)
    kept = np.flatnonzero(squares > squares.max(initial=0) * NEGLIGIBLE**2)[::-1][:rank]
    return vectors[:, kept].astype(np.float32), np.sqrt(squares[kept]).astype(np.float32)


def _orthonormal(columns: Dense) -> Dense:
    """Columns of length 1, at right angles, that span the same space."""
    turn, values = _eigen(_gram(columns), columns.shape[1])
    return columns @ (turn / values)


def _multiplier(matrix: Any) -> Callable[[Dense], Dense]:
    """x -> matrix @ x."""
    if not sparse.issparse(matrix) or matrix.nnz < COMPILED_FROM:
        return lambda columns: np.asarray(matrix @ columns, np.float32)
    from lexiscope.engine.spaces.factorised.sparse_product import product

    return partial(product, sparse.csr_array(matrix, dtype=np.float32))
