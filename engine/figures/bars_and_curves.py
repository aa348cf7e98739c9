"""Plain figures for teaching: bars with their values written on, and a curve with marked points."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike

from lexiscope.engine.figures.heat_map import short_number, word_axis
from lexiscope.engine.figures.theme import BLUE, COLOURS, GREY, ORANGE, figure, literal

HEIGHT = 400


def bars(
    labels: Sequence[str],
    series: Mapping[str, ArrayLike],
    digits: int = 2,
    marked: Sequence[str] = (),
    unit: str = "",
    height: int = HEIGHT,
) -> go.Figure:
    """One bar for each label and series. With one series, the `marked` labels stand out."""
    traces, every = [], [0.0]
    for (name, numbers), colour in zip(series.items(), COLOURS, strict=False):
        values = np.asarray(numbers, float).tolist()
        every += values
        traces.append(
            go.Bar(
                # Every bar is drawn rightwards, which keeps its number clear of the labels.
                base=[min(value, 0) for value in values],
                x=[abs(value) for value in values],
                y=list(range(len(labels))),
                name=literal(name),
                orientation="h",
                marker_color=[ORANGE if label in marked else colour for label in labels],
                text=[short_number(round(value, 6), digits) + unit for value in values],
                textposition="outside",
                constraintext="none",
                cliponaxis=False,
                hoverinfo="skip",
            )
        )
    low, high = np.min(every), np.max(every)
    room = 0.02 * (high - low or 1)
    alone = len(series) == 1
    return figure(
        *traces,
        height=min(height, 70 + 45 * len(labels) * len(series)),
        margin={
            "t": 34,
            "b": 4,
            "r": 10 + 11 * max(len(text) for trace in traces for text in trace.text),
        },
        showlegend=not alone,
        title={"text": traces[0].name if alone else "", "font": {"size": 19}, "x": 0.5},
        xaxis={"visible": False, "range": [low, high + room]},
        yaxis=word_axis(labels) | {"autorange": "reversed", "ticklabelstandoff": 6},
    )


def named_dots(
    x: ArrayLike, y: ArrayLike, labels: Sequence[str], colour: str = ORANGE, **style: Any
) -> go.Scatter:
    return go.Scatter(
        x=np.asarray(x, float).tolist(),
        y=np.asarray(y, float).tolist(),
        text=[literal(label) for label in labels],
        mode="markers+text",
        marker={"color": colour, "size": 13},
        cliponaxis=False,
        **{"textposition": "top right", "showlegend": False, "hoverinfo": "x+y"} | style,
    )


def line(x: ArrayLike, y: ArrayLike, faint: bool = False) -> go.Scatter:
    return go.Scatter(
        x=np.asarray(x, float).tolist(),
        y=np.asarray(y, float).tolist(),
        mode="lines",
        line={"color": GREY, "dash": "dot", "width": 2} if faint else {"color": BLUE, "width": 3},
        showlegend=False,
        hoverinfo="skip",
    )


def plot(*traces: go.Scatter, x: str, y: str, height: int = HEIGHT) -> go.Figure:
    """Traces on a pair of named axes."""
    return figure(
        *traces,
        height=height,
        margin={"r": 40},
        xaxis={"title": {"text": literal(x)}, "ticklabelstandoff": 6},
        yaxis={"title": {"text": literal(y), "standoff": 10}},
    )
