"""Learning from unlabelled rows: each vector is drawn towards those of its nearest neighbours.

This is label spreading (Zhou and others 2004) applied to the vectors instead of the labels. It uses
no label, so it is done once, and no held-out answer leaks through it.
"""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from lexiscope.engine.costs import Cost, costs
from lexiscope.engine.progress import Progress, portion, quiet
from lexiscope.engine.spaces.space import Space, row_lengths, unit_rows

NEIGHBOURS = 8
PULL = 0.7  # the neighbours' share of a vector
ROUNDS = 5
FEWEST_ROWS = 200  # among fewer, most neighbours are about something else
MOST_TOGETHER = 30_000  # more rows are dealt into parts, so that time grows in step with them


def _cost(sentences: Sequence[Space]) -> Cost:
    rows = sum(map(len, sentences))
    cells = rows * sentences[0].dim
    return Cost(1 + 1e-7 * cells + 3e-11 * cells * min(rows, MOST_TOGETHER), 1e8 + 24 * cells)


@costs(_cost)
def smoothed_space(sentences: Sequence[Space], progress: Progress = quiet) -> Space:
    """The documents of these spaces in turn. A vector of zeros stays one."""
    vectors = np.vstack([unit_rows(space.vectors) for space in sentences])
    placed = np.flatnonzero(row_lengths(vectors) > 0)
    if len(placed) > NEIGHBOURS:
        centre = vectors[placed].mean(axis=0)
        parts = math.ceil(len(placed) / MOST_TOGETHER)
        for part in range(parts):
            rows = placed[part::parts]
            report = portion(progress, part / parts, (part + 1) / parts)
            vectors[rows] = unit_rows(_smoothed(vectors[rows], report) - centre)
    return Space([label for space in sentences for label in space.labels], vectors, "documents")


def _smoothed(unit: NDArray[np.float32], progress: Progress) -> NDArray[np.float32]:
    from lexiscope.engine.analysis.projection.graph import neighbour_graph

    graph = neighbour_graph(unit, NEIGHBOURS, progress)
    links = graph.matrix(np.ones_like(graph.cosines))
    links = links + links.T
    mean_of_neighbours = sparse.diags_array(1 / links.sum(axis=1)) @ links
    smoothed = unit
    for _ in range(ROUNDS):
        smoothed = (1 - PULL) * unit + PULL * (mean_of_neighbours @ smoothed)
    return smoothed
