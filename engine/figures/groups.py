"""Keywords of two groups, and rates over time."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest

import numpy as np
import plotly.graph_objects as go
from numpy.typing import NDArray

from lexiscope.engine.analysis.groups.rates import Rates
from lexiscope.engine.figures.heat_map import shortened
from lexiscope.engine.figures.labelled import label_annotations
from lexiscope.engine.figures.theme import BLUE, COLOURS, GREY, ORANGE, figure, literal

PLOTTED = 35  # keywords of each group
OTHERS = 12  # the least number of words within chance that are plotted
AREA = np.array([590, 285])  # the least that the plot gets on a laptop, in pixels
SYMBOLS = ("circle", "diamond", "square", "triangle-up", "x", "star", "cross", "triangle-down")


def keywords_figure(
    words: list[str],
    log_ratio: NDArray[np.float64],
    g2: NDArray[np.float64],
    rows: Sequence[NDArray[np.intp]],
    names: Sequence[str],
) -> go.Figure:
    """`rows` are the keywords of each group and then the other words, each strongest first."""
    shown = [own[:PLOTTED] for own in rows[:2]]
    shown.append(rows[2][: max(OTHERS, PLOTTED - sum(map(len, shown)))])
    points = np.column_stack([log_ratio, np.log10(np.maximum(g2, 0.1))])
    plotted = points[np.concatenate(shown)]
    room = np.maximum(np.ptp(plotted, axis=0), 1) * (0.14, 0.13)  # a label fits above the top
    low = plotted.min(axis=0) - room
    high = plotted.max(axis=0) + room
    dots = [
        go.Scatter(
            x=points[own, 0].tolist(),
            y=points[own, 1].tolist(),
            name=literal(shortened(name, 24)),
            mode="markers",
            marker={"color": colour, "size": 8, "symbol": symbol, "opacity": 0.9},
            hovertext=[f"{literal(words[row])}: G² {g2[row]:,.1f}" for row in own],
            hoverinfo="text",
        )
        for own, name, colour, symbol in zip(
            shown,
            [*names, "within chance"],
            (BLUE, ORANGE, GREY),
            ("circle", "diamond", "circle-open"),
            strict=True,
        )
    ]
    labelled = [row for turn in zip_longest(*shown) for row in turn if row is not None]
    scale = AREA / (high - low)
    labels = [words[row] for row in labelled]
    annotations = label_annotations(
        points[labelled] * scale, labels, low * scale, high * scale, 1, size=16, rings=1
    )
    for annotation in annotations:
        annotation["x"] /= scale[0]
        annotation["y"] /= scale[1]
    ticks = [step * 10.0**power for power in range(-1, 9) for step in (1, 3)]
    return figure(
        *dots,
        height=385,
        annotations=annotations,
        showlegend=True,
        meta={"narrowest": 600},
        xaxis={"title": {"text": "Log ratio: each 1 is a doubling"}, "range": [low[0], high[0]]},
        yaxis={
            "title": {"text": "G²"},
            "range": [low[1], high[1]],
            "tickvals": np.log10(ticks).tolist(),
            "ticktext": [f"{tick:,.10g}" for tick in ticks],
            "zeroline": False,
        },
    )


def trend_figure(
    lines: Mapping[str, Rates],
    middles: Sequence[float | str],
    periods: Sequence[str],
    scale: float,
    x_title: str,
    y_title: str,
) -> go.Figure:
    """Each line has its interval as a band. A band far above every line runs off the top."""
    bands = []
    curves = []
    for (name, line), colour, symbol in zip(lines.items(), COLOURS, SYMBOLS, strict=False):
        rates, low, high = (scale * values for values in (line.rates, line.low, line.high))
        bands.append(
            go.Scatter(
                x=[*middles, *reversed(middles)],
                y=[*high.tolist(), *low[::-1].tolist()],
                mode="none",
                fill="toself",
                fillcolor=colour,
                opacity=0.18,
                hoverinfo="skip",
                showlegend=False,
                legendgroup=literal(name),
            )
        )
        readings = zip(periods, rates, low, high, strict=True)
        curves.append(
            go.Scatter(
                x=list(middles),
                y=rates.tolist(),
                name=literal(shortened(name, 40)),
                mode="lines+markers",
                line={"color": colour, "width": 3},
                marker={"symbol": symbol, "size": 9},
                hovertext=[
                    f"{literal(p)}: {r:.3g} ({a:.3g} to {b:.3g})" for p, r, a, b in readings
                ],
                hoverinfo="text+name",
                legendgroup=literal(name),
            )
        )
    highest_rate = max(line.rates.max() for line in lines.values())
    highest_band = max(line.high.max() for line in lines.values())
    top = min(highest_band, 2 * highest_rate) or highest_band
    return figure(
        *bands,
        *curves,
        height=370,
        showlegend=True,
        xaxis={"title": {"text": literal(x_title)}, "showgrid": False, "zeroline": False},
        yaxis={"title": {"text": y_title}, "range": [0, 1.03 * scale * top]},
    )
