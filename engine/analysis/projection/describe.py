"""A map in words and as a table, and the search among its documents."""

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.analysis.clusters.grouping import Clusters
from lexiscope.engine.analysis.projection.maps import PROJECTIONS, Map
from lexiscope.engine.analysis.projection.subset import take
from lexiscope.engine.analysis.similarity.neighbours import best
from lexiscope.engine.corpus.arrays import strings
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.errors import Refusal
from lexiscope.engine.spaces.space import Space, as_dense

if TYPE_CHECKING:
    import pandas as pd


def trust(chart: Map) -> str:
    """One sentence on how much of the space the picture holds."""
    claims = []
    if chart.explained is not None:
        claims.append(f"shows {chart.explained:.0%} of the variance")
    if chart.kept is not None:
        nearest = f"{chart.judged_on} nearest neighbours" if chart.judged_on > 1 else "nearest"
        claims.append(f"keeps {chart.kept.mean():.0%} of each point's {nearest}")
    return f"This {PROJECTIONS[chart.method].title} map {' and '.join(claims)}."


def map_table(
    space: Space, chart: Map, clusters: Clusters | None, names: list[str]
) -> "pd.DataFrame":
    """A line for each row, in the space's order. An unplaced row has empty cells."""
    import pandas as pd

    frame = pd.DataFrame(chart.points, chart.rows, list("xyz"[: chart.points.shape[1]]))
    if clusters:
        frame["cluster"] = pd.array(np.where(clusters.ids < 0, np.nan, clusters.ids + 1), "Int64")
        frame["cluster name"] = np.array([*names, ""], object)[clusters.ids]
    frame = frame.reindex(np.union1d(chart.rows, chart.unplaced))
    frame.insert(0, space.kind[:-1], [space.labels[row] for row in frame.index])
    if space.kind == "documents":
        frame.insert(0, "number", frame.index + 1)
    return frame


def worst_placed(space: Space, chart: Map, top: int = 10) -> "pd.DataFrame":
    """The points farthest from their true neighbours, with what the map puts beside them."""
    import pandas as pd

    def named(scores: NDArray[np.floating], point: int) -> str:
        return ", ".join(space.labels[row] for row in chart.rows[best(scores, 3, [point])])

    unit, misplaced = take(space, chart.rows)[2], np.asarray(chart.misplaced)
    lines = [
        (
            space.labels[chart.rows[point]],
            named(unit @ as_dense(unit[[point]])[0], point),
            named(-np.linalg.norm(chart.points - chart.points[point], axis=1), point),
            f"{misplaced[point]:.0%} of the map",
        )
        for point in best(misplaced, top)
    ]
    titles = [space.kind[:-1].title(), "Really near", "Drawn near", "Distance from its neighbours"]
    return pd.DataFrame(lines, columns=titles)


def documents_with(space: Space, corpus: Corpus | None, typed: str) -> NDArray[np.intp]:
    """The documents whose label or text holds what was typed, in any case."""
    import pyarrow.compute as pc

    columns = [strings(space.labels), *([corpus.texts] if corpus else [])]
    hits = [pc.match_substring(column, typed.strip(), ignore_case=True) for column in columns]
    rows = np.flatnonzero(np.any(hits, axis=0))
    if not len(rows):
        raise Refusal(f"No document holds “{typed.strip()[:60]}”. Try a shorter piece of text.")
    return rows
