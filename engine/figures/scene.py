"""All that a browser needs to draw a map, and to label, search and pick its points by itself."""

import base64
import json
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike, NDArray
from plotly.io import to_json

from lexiscope.engine.figures.labelled import label_annotations
from lexiscope.engine.figures.map import Paint, map_figure
from lexiscope.engine.figures.theme import literal
from lexiscope.engine.fingerprint import fingerprint

LONGEST_LABEL = 120
LARGE = 50_000  # points; the browser draws more by itself, and fetches their labels as needed
MOST_SAVED = 200_000  # points in a Plotly figure
WAIT = 3_000  # places in the order of labelling
STILL_LABELS = 100
STILL_WIDTH, STILL_HEIGHT = 1000, 700


@dataclass(frozen=True)
class LabelledPoints:
    """Row `rows[i]` of a space is `labels[i]`, at `points[i]`. `dull` words are labelled late.

    In a replay the points move through `frames`, which were taken at these shares of `progress`.
    """

    rows: NDArray[np.intp]
    labels: list[str]
    points: NDArray[np.float32]
    paint: Paint
    dull: frozenset[str]
    frames: NDArray[np.float32] | None = None
    progress: list[float] | None = None


@dataclass(frozen=True)
class Scene:
    """`spec` is JSON for the live map, `id` its hash, and `still` a Plotly figure for reports.

    The spec of a `large` scene has only its first labels.
    """

    id: str
    spec: str
    still: str
    large: bool


def map_scene(shown: LabelledPoints, height: int) -> Scene:
    paint = shown.paint
    size = len(shown.rows)
    is_large = size > LARGE
    drawn = map_figure(
        shown.points, paint, height, shown.frames, np.arange(0 if is_large else size)
    )
    order = _labelling_order(shown)
    legend = []
    if paint.names:
        legend = [[paint.names[shade], paint.colours[shade]] for shade in paint.used]
    spec = json.dumps(
        {
            "figure": drawn.to_json(validate=False),
            "place": fingerprint(shown.points.round(3))[:8],  # a zoom holds for these points alone
            "dims": shown.points.shape[1],
            "points": _packed(shown.points, "<f4"),
            "rows": _packed(shown.rows, "<i4"),
            "shades": _packed(paint.ids, "u1"),
            "colours": paint.colours,
            "labels": [label[:LONGEST_LABEL] for label in shown.labels[:LARGE]],
            "large": is_large,
            "mostSaved": MOST_SAVED,
            "order": _packed(order, "<i4"),
            "legend": legend,
            "regions": [asdict(region) for region in paint.regions],
            "frames": None if shown.frames is None else _packed(shown.frames, "<f4"),
            "progress": shown.progress,
        }
    )
    still = str(to_json(_still(shown, order, None if is_large else drawn), validate=False))
    return Scene(fingerprint(spec.encode(), shown.labels[LARGE:]), spec, still, is_large)


def still_figure(shown: LabelledPoints) -> go.Figure:
    """The map as a plain Plotly figure, as a report has it."""
    return go.Figure(_still(shown, _labelling_order(shown)))


def _labelling_order(shown: LabelledPoints) -> NDArray[np.intp]:
    """Frequent words are labelled first, but those that say little about a place wait a while."""
    labels = shown.labels[:LARGE]
    says_little = [label in shown.dull or (len(label) < 3 and label.isascii()) for label in labels]
    turns = np.arange(len(labels))
    turns[says_little] += WAIT
    return np.argsort(turns, kind="stable")


def _packed(values: ArrayLike, kind: str) -> str:
    return base64.b64encode(np.ascontiguousarray(values, kind).tobytes()).decode()


def _still(
    shown: LabelledPoints, order: NDArray[np.intp], drawn: go.Figure | None = None
) -> dict[str, Any]:
    """The figure with the first labels that fit, and the others shown on hovering.

    A figure of all the points may have been `drawn` already.
    """
    size = len(shown.rows)
    dotted = np.linspace(0, size, min(size, MOST_SAVED), endpoint=False).astype(np.intp)
    if drawn is None:
        drawn = map_figure(shown.points, shown.paint, STILL_HEIGHT, shown.frames, dotted)
    still: dict[str, Any] = drawn.to_dict()
    texts = np.array([literal(shown.labels[at][:LONGEST_LABEL]) for at in dotted.tolist()], object)
    for trace in still["data"]:
        if "meta" in trace:
            trace["hovertext"] = texts[shown.paint.ids[dotted] == trace["meta"]].tolist()
            trace["hoverinfo"] = "text"
    layout = still["layout"]
    layout["height"] = STILL_HEIGHT
    if len(dotted) < size:
        text = f"{len(dotted):,} of the {size:,} points are drawn."
        corner = {"xref": "paper", "yref": "paper", "x": 1, "y": 0, "showarrow": False}
        layout["annotations"] = [{"text": text, **corner}]
    if shown.points.shape[1] == 3:
        return still

    low, high = np.array([layout["xaxis"]["range"], layout["yaxis"]["range"]]).T
    margin = (high - low) / 10
    low, high = low - margin, high + margin
    scale = float(np.min([STILL_WIDTH, STILL_HEIGHT] / (high - low)))
    regions = shown.paint.regions[:STILL_LABELS]
    first = order[:STILL_LABELS]
    places = np.array([region.at for region in regions] + shown.points[first].tolist())
    titles = [region.name.upper() for region in regions]
    titles += [shown.labels[point][:LONGEST_LABEL] for point in first]
    names = label_annotations(places, titles, low, high, scale, 15, rings=1)
    layout["annotations"] = [*names, *layout.get("annotations", [])]
    layout["xaxis"]["range"] = [low[0], high[0]]
    layout["yaxis"] |= {"range": [low[1], high[1]], "scaleanchor": "x"}
    return still
