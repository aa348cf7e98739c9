"""Every vector's nearest neighbours: the one search behind maps, clusters, themes and duplicates.

Among a few rows it compares every pair. Among many, an index proposes neighbours, and then each
row tries its neighbours' neighbours (NN-descent; Dong, Charikar and Li 2011). A sample of rows is
searched exactly, and decides how hard the index has to work.
"""

from dataclasses import replace
from functools import partial

import numpy as np

from lexiscope.engine.analysis.projection.search.cells import CellIndex
from lexiscope.engine.analysis.projection.search.exact import exact_graph, true_neighbours
from lexiscope.engine.analysis.projection.search.kernels import links_both_ways
from lexiscope.engine.analysis.projection.search.lists import STAGE, Graph, in_parts
from lexiscope.engine.analysis.projection.search.postings import PostingsIndex
from lexiscope.engine.analysis.projection.search.recall import Check
from lexiscope.engine.analysis.projection.search.sizes import EXACT_UP_TO
from lexiscope.engine.progress import Progress, portion, quiet
from lexiscope.engine.spaces.blas import one_blas_thread
from lexiscope.engine.spaces.space import Vectors

RECALL = 0.92  # on the sample, so that all the rows have 90%
CHECKED = 1_000  # rows
LISTED = 15  # neighbours at least, while the search lasts
FOLLOWED = 10  # neighbours whose own neighbours are tried
# The index may miss so many times what is allowed in the end; descents are to mend the rest.
ALLOWANCES = (1.4, 1.2, 1)
DESCENTS = 3


@one_blas_thread()
def neighbour_graph(
    unit: Vectors, count: int, progress: Progress = quiet, recall: float = RECALL
) -> Graph:
    """Memory grows with the number of rows, and the result does not depend on the threads."""
    size = unit.shape[0]
    count = min(count, size - 1)
    if count == 0:
        return Graph.empty(size, 0)
    graph = None
    if size > EXACT_UP_TO:
        graph = _approximate_graph(unit, count, recall, progress)
    return graph or exact_graph(unit, count, progress)


def _approximate_graph(
    unit: Vectors, count: int, recall: float, progress: Progress
) -> Graph | None:
    """None if the vectors have too little structure for an index to save time."""
    size = unit.shape[0]
    progress(0, STAGE)
    index = CellIndex(unit) if isinstance(unit, np.ndarray) else PostingsIndex(unit)
    sample = np.sort(np.random.default_rng(1).permutation(size)[:CHECKED])
    true = true_neighbours(unit, sample, count)
    graph = Graph.empty(size, max(count, LISTED))

    def check() -> Check:
        return Check(true.cosines, graph.cosines[sample, :count])

    for attempt, allowance in enumerate(ALLOWANCES):
        report = portion(progress, 1 - 0.1**attempt, 1 - 0.1 ** (attempt + 1))
        effort = index.effort_for(sample, true, 1 - allowance * (1 - recall))
        if effort is None:
            return None
        index.search(graph, effort, portion(report, 0, 0.7))
        for descent in range(DESCENTS):
            links = links_both_ways(graph.neighbours, index.order, FOLLOWED)
            step = portion(report, 0.7 + descent / 10, 0.8 + descent / 10)
            before = check().recall()
            in_parts(partial(index.descend, graph, links), index.order, step)
            after = check().recall()
            if after >= recall:
                return replace(graph.first(count), check=check(), order=index.order)
            if after + (after - before) / 2 < recall:  # each descent gains less than the last
                break
    return None
