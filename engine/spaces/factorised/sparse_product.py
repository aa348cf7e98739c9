"""A sparse matrix times a dense one, compiled and shared between the cores."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from lexiscope.engine.compiling import compiled
from lexiscope.engine.corpus.arrays import row_spans
from lexiscope.engine.spaces.limits import CORES, in_parallel


def product(matrix: sparse.csr_array, dense: NDArray[np.float32]) -> NDArray[np.float32]:
    dense = np.ascontiguousarray(dense, np.float32)
    result = np.zeros((matrix.shape[0], dense.shape[1]), np.float32)

    def fill(span: slice) -> None:
        starts = matrix.indptr[span.start : span.stop + 1]
        _add_rows(starts, matrix.indices, matrix.data, dense, result[span])

    list(in_parallel(fill, row_spans(matrix.indptr, 8 * CORES)))
    return result


@compiled(nogil=True, fastmath=True)
def _add_rows(starts: Any, columns: Any, values: Any, dense: Any, result: Any) -> None:
    """Four cells at a time, so that the processor fetches four rows of `dense` at once."""
    for row in range(len(result)):
        total = result[row]
        cell, end = starts[row], starts[row + 1]
        while cell + 4 <= end:
            a, b = dense[columns[cell]], dense[columns[cell + 1]]
            c, d = dense[columns[cell + 2]], dense[columns[cell + 3]]
            p, q, r, s = values[cell], values[cell + 1], values[cell + 2], values[cell + 3]
            for k in range(len(total)):
                total[k] += p * a[k] + q * b[k] + r * c[k] + s * d[k]
            cell += 4
        for rest in range(cell, end):
            a, p = dense[columns[rest]], values[rest]
            for k in range(len(total)):
                total[k] += p * a[k]


def warm_up() -> None:
    product(sparse.eye_array(2, dtype=np.float32, format="csr"), np.eye(2, dtype=np.float32))
