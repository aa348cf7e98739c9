"""New texts among themed ones: by their nearest examples, or by a description."""

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.analysis.themes.closeness import closeness, least_closeness
from lexiscope.engine.analysis.themes.finding import NONE, Labels
from lexiscope.engine.costs import Cost, costs
from lexiscope.engine.progress import Progress, quiet
from lexiscope.engine.spaces.space import Vectors, as_dense, row_lengths, unit_rows

NEW = -2  # the subtheme of a row that is near no example
VOTERS = 10
FAMILIAR = 0.75  # see `least_closeness`
SAME = 0.9999  # the cosine of two copies of a text
CHECKED_EXAMPLES = 2000
BLOCK = 500  # rows
BEST_MATCHES = 5
LEAST_MATCH = 0.33  # the cosine that some text must have with a description
DESCRIBED = 0.6  # of the way from the median cosine to that of the best matches


def _placing_cost(examples: Vectors, labels: Labels, new: Vectors) -> Cost:
    pairs = len(labels) * (new.shape[0] + min(len(labels), CHECKED_EXAMPLES))
    return Cost(0.05 + 2e-8 * pairs, 1e4 * len(labels) + 4000 * new.shape[0])


@costs(_placing_cost)
def place(examples: Vectors, labels: Labels, new: Vectors, progress: Progress = quiet) -> Labels:
    """Each new row's label by its nearest examples' votes, or NEW.

    A copy of an example gets that example's label, and a row of zeros gets NONE.
    """
    examples = unit_rows(examples)
    neighbours, cosines = _nearest(new, examples, VOTERS, progress)
    voted = labels[neighbours]
    weights = 1 / np.square(np.maximum(1 - cosines, 1e-4))
    agree = voted[:, :, None] == voted[:, None, :]
    winners = (agree * weights[:, None, :]).sum(axis=2).argmax(axis=1)
    placed: Labels = voted[np.arange(len(voted)), winners]

    checked = examples[:: 1 + len(labels) // CHECKED_EXAMPLES]
    _, among_themselves = _nearest(checked, examples, VOTERS, quiet)
    least = least_closeness(examples, closeness(among_themselves[:, 1:]), FAMILIAR)
    placed[(closeness(cosines) < least) & (cosines[:, 0] < SAME)] = NEW
    placed[row_lengths(new) == 0] = NONE
    return placed


def _nearest(
    rows: Vectors, examples: Vectors, count: int, progress: Progress
) -> tuple[Labels, NDArray[np.float32]]:
    """Each row's nearest examples and their cosines, best first."""
    count = min(count, examples.shape[0])
    size = rows.shape[0]
    neighbours = np.empty((size, count), np.intp)
    cosines = np.empty((size, count), np.float32)
    for start in range(0, size, BLOCK):
        progress(start / size, "Comparing with the examples")
        block = slice(start, start + BLOCK)
        tile = as_dense(unit_rows(rows[block]) @ examples.T)
        best = np.argpartition(tile, -count, axis=1)[:, -count:]
        order = np.argsort(-np.take_along_axis(tile, best, 1), axis=1, kind="stable")
        neighbours[block] = np.take_along_axis(best, order, 1)
        cosines[block] = np.take_along_axis(tile, neighbours[block], 1)
    return neighbours, cosines


def described_rows(vectors: Vectors, description: NDArray[np.float32]) -> Labels:
    """The rows that match a description, sharpened by its best matches (Rocchio 1971)."""
    lengths = np.maximum(row_lengths(vectors), 1e-12)
    direction = unit_rows(description)
    cosines = vectors @ direction / lengths
    best = np.argsort(-cosines, kind="stable")[:BEST_MATCHES]
    best = best[cosines[best] > max(DESCRIBED * cosines[best[0]], LEAST_MATCH)]
    if not len(best):
        return best
    direction = direction + unit_rows(as_dense(vectors[best])).mean(axis=0)
    cosines = vectors @ direction / lengths
    usual = np.median(cosines)
    return np.flatnonzero(cosines > usual + DESCRIBED * (cosines[best].mean() - usual))
