"""All that a browser needs to draw a map, and to label, search and pick its points by itself."""

import base64
import json
from dataclasses import asdict, dataclass

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike, NDArray
from plotly.io import to_json

from lexiscope.engine.analysis.clusters.grouping import Clusters
from lexiscope.engine.analysis.projection.bands import Bands
from lexiscope.engine.analysis.projection.maps import Map
from lexiscope.engine.corpus.languages import stop_words
from lexiscope.engine.figures.labelled import label_annotations
from lexiscope.engine.figures.map import Paint, band_paint, cluster_paint, map_figure, plain_paint
from lexiscope.engine.figures.theme import literal
from lexiscope.engine.fingerprint import fingerprint
from lexiscope.engine.spaces.space import Space

LONGEST_LABEL = 120
WAIT = 3_000  # places in the order of labelling
STILL_LABELS, STILL_WIDTH, STILL_HEIGHT = 100, 1000, 700


@dataclass(frozen=True)
class Scene:
    """`spec` is JSON for the live map, `id` its hash, and `still` a Plotly figure for reports."""

    id: str
    spec: str
    still: str
    height: int


def map_scene(
    space: Space,
    chart: Map,
    colour: Clusters | Bands | None,
    names: list[str],
    height: int,
    frames: NDArray[np.float32] | None = None,
) -> Scene:
    """`names` are those of the clusters. `frames` are the positions on the way to `chart`."""
    if isinstance(colour, Clusters):
        paint = cluster_paint(chart.points, colour.ids, names)
    else:
        paint = band_paint(colour) if colour else plain_paint(len(chart.rows))
    drawn = map_figure(chart.points, paint, height, frames)
    labels = [space.labels[row][:LONGEST_LABEL] for row in chart.rows.tolist()]
    order = _labelling_order(space, labels)
    spec = json.dumps(
        {
            "figure": drawn.to_json(validate=False),
            "place": fingerprint(space, chart.points.round(3)),  # a zoom is kept for each place
            "dims": chart.points.shape[1],
            "points": _packed(chart.points, "<f4"),
            "rows": _packed(chart.rows, "<i4"),
            "shades": _packed(paint.ids, "u1"),
            "colours": paint.colours,
            "labels": labels,
            "order": _packed(order, "<i4"),
            "legend": [
                [paint.names[id], paint.colours[id]] for id in np.unique(paint.ids) if paint.names
            ],
            "regions": list(map(asdict, paint.regions)),
            "frames": None if frames is None else _packed(frames, "<f4"),
            "progress": None if frames is None else space.info["snapshot_progress"],
        }
    )
    return Scene(
        fingerprint(spec.encode()), spec, _still(drawn, chart, labels, order, paint), height
    )


def _labelling_order(space: Space, labels: list[str]) -> NDArray[np.intp]:
    """Frequent words are labelled first, but those that say little about a place wait a while."""
    dull = stop_words(space.tokeniser.language)
    waits = [label in dull or (len(label) < 3 and label.isascii()) for label in labels]
    return np.argsort(np.arange(len(labels)) + WAIT * np.array(waits), kind="stable")


def _packed(values: ArrayLike, kind: str) -> str:
    return base64.b64encode(np.ascontiguousarray(values, kind).tobytes()).decode()


def _still(
    drawn: go.Figure, chart: Map, labels: list[str], order: NDArray[np.intp], paint: Paint
) -> str:
    """The figure with the first labels that fit, and the others shown on hovering."""
    still, texts = drawn.to_dict(), np.array(list(map(literal, labels)), object)
    for trace in still["data"]:
        if "meta" in trace:
            trace |= {"hovertext": texts[paint.ids == trace["meta"]].tolist(), "hoverinfo": "text"}
    layout = still["layout"]
    layout["height"] = STILL_HEIGHT
    if chart.points.shape[1] == 2:
        low, high = np.array([layout["xaxis"]["range"], layout["yaxis"]["range"]]).T
        low, high = low - (high - low) / 10, high + (high - low) / 10
        scale = float(np.min([STILL_WIDTH, STILL_HEIGHT] / (high - low)))
        regions, first = paint.regions[:STILL_LABELS], order[:STILL_LABELS]
        places = np.array([region.at for region in regions] + chart.points[first].tolist())
        titles = [region.name.upper() for region in regions] + [labels[point] for point in first]
        layout["annotations"] = label_annotations(places, titles, low, high, scale, 15, rings=1)
        layout["xaxis"]["range"] = [low[0], high[0]]
        layout["yaxis"] |= {"range": [low[1], high[1]], "scaleanchor": "x"}
    return str(to_json(still, validate=False))
