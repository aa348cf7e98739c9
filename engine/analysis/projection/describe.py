"""How far a map can be trusted, in words."""

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.analysis.projection.maps import PROJECTIONS, Layout
from lexiscope.engine.analysis.projection.subset import blocks_of, unit_vectors
from lexiscope.engine.analysis.similarity.neighbours import best
from lexiscope.engine.spaces.space import Space, as_dense, row_lengths

WORST = 10


def trust(layout: Layout) -> str:
    """One sentence on how much of the space the picture holds."""
    title = PROJECTIONS[layout.method].title
    claims = []
    if layout.explained is not None:
        claims.append(f"shows {layout.explained:.0%} of the variance")
    if layout.kept is not None:
        nearest = f"{layout.judged_on} nearest neighbours" if layout.judged_on > 1 else "nearest"
        claims.append(f"keeps {layout.kept.mean():.0%} of each point's {nearest}")
    if not claims:
        return f"This {title} map has {len(layout.rows):,} points."
    return f"This {title} map {' and '.join(claims)}."


def worst_placed(space: Space, layout: Layout) -> list[list[str]]:
    """The points farthest from their true neighbours: each with those neighbours, with what the
    map puts beside it, and with that distance."""
    if layout.misplaced is None:
        return []

    def nearest(scores: NDArray[np.floating], point: int) -> str:
        return ", ".join(space.labels[row] for row in layout.rows[best(scores, 3, [point])])

    worst = best(layout.misplaced, WORST)
    directions = as_dense(unit_vectors(space, layout.rows[worst])).T.copy()
    blocks = [layout.rows[block] for block in blocks_of(len(layout.rows))]
    all_cosines = np.hstack([(unit_vectors(space, rows) @ directions).T for rows in blocks])
    lines = []
    for point, cosines in zip(worst, all_cosines, strict=True):
        gaps = row_lengths(layout.points - layout.points[point])
        label = space.labels[layout.rows[point]]
        distance = f"{layout.misplaced[point]:.0%} of the map"
        lines.append([label, nearest(cosines, point), nearest(-gaps, point), distance])
    return lines
