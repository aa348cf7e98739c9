"""GloVe's training steps.

Words are dealt into groups, which cuts the matrix into blocks. Blocks that share no row and no
column can be trained at once (Gemulla et al. 2011), so threads never meet and the result does
not depend on how many there are. A block's rows also fit the processor's cache.
"""

from typing import Any

import numpy as np
from numba import njit

from lexiscope.engine.compiling import compiled
from lexiscope.engine.spaces.predicted.trainer.lanes import (
    WIDE,
    load_wide,
    prefetch,
    store,
    total,
    zero_wide,
)

GROUPS = 16
AHEAD = 4  # cells
CELL = np.dtype([("word", "i4"), ("context", "i4"), ("target", "f4"), ("weight", "f4")])
BIAS, BIAS_HISTORY, HISTORY = range(3)  # what is kept beside each vector

fast = compiled(nogil=True, fastmath=True, error_model="numpy")


@fast
def deal(starts: Any, columns: Any, targets: Any, weights: Any, seed: int) -> tuple[Any, Any]:
    """A sparse matrix's cells block by block, shuffled in each, and where each block starts."""
    sizes = np.zeros(GROUPS * GROUPS + 1, np.int64)
    for row in range(len(starts) - 1):
        for at in range(starts[row], starts[row + 1]):
            sizes[row % GROUPS * GROUPS + columns[at] % GROUPS + 1] += 1
    bounds = np.cumsum(sizes)
    free = bounds.copy()
    cells = np.empty(len(columns), CELL)
    for row in range(len(starts) - 1):
        for at in range(starts[row], starts[row + 1]):
            block = row % GROUPS * GROUPS + columns[at] % GROUPS
            cell = cells[free[block]]
            cell.word = row
            cell.context = columns[at]
            cell.target = targets[at]
            cell.weight = weights[at]
            free[block] += 1
    np.random.seed(seed)
    for block in range(GROUPS * GROUPS):
        ordered = cells[bounds[block] : bounds[block + 1]].copy()
        for place, source in enumerate(np.random.permutation(len(ordered))):
            cells[bounds[block] + place] = ordered[source]
    return cells, bounds


@fast
def train_block(
    cells: Any, words: Any, contexts: Any, of_words: Any, of_contexts: Any, rate: float
) -> float:
    """An AdaGrad step for each cell, with one step size a vector; the weighted squared error."""
    width = words.shape[1]
    step = np.float32(rate)
    loss = 0.0
    for at in range(len(cells)):
        soon = cells[min(at + AHEAD, len(cells) - 1)]
        for k in range(0, width, 16):
            prefetch(words, soon.word * width + k)
            prefetch(contexts, soon.context * width + k)
        cell = cells[at]
        i, j = cell.word, cell.context
        dot, ww, cc = zero_wide(), zero_wide(), zero_wide()
        for k in range(0, width, WIDE):
            w, c = load_wide(words, i * width + k), load_wide(contexts, j * width + k)
            dot = dot + w * c
            ww = ww + w * w
            cc = cc + c * c
        error = total(dot) + of_words[i, BIAS] + of_contexts[j, BIAS] - cell.target
        slope = cell.weight * error
        loss += slope * error

        word_step = step * _adagrad(of_words, i, slope, total(cc) / np.float32(width), step)
        context_step = step * _adagrad(of_contexts, j, slope, total(ww) / np.float32(width), step)
        for k in range(0, width, WIDE):
            w, c = load_wide(words, i * width + k), load_wide(contexts, j * width + k)
            store(words, i * width + k, w - word_step * c)
            store(contexts, j * width + k, c - context_step * w)
    return loss


@njit(inline="always")
def _adagrad(state: Any, row: int, slope: Any, mean_square: Any, rate: Any) -> Any:
    """Move a row's bias, and return its vector's slope scaled down by the slopes it has seen."""
    state[row, BIAS_HISTORY] += slope * slope
    state[row, BIAS] -= rate * slope / np.sqrt(state[row, BIAS_HISTORY])
    state[row, HISTORY] += slope * slope * mean_square
    return slope / np.sqrt(state[row, HISTORY])
