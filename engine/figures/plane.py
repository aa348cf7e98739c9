"""Textbook pictures in a plane: two vectors, a regression line and a classifier's boundary."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from lexiscope.engine.analysis.inside.network import Floats
from lexiscope.engine.figures.bars_and_curves import HEIGHT, line, named_dots, plot
from lexiscope.engine.figures.labelled import label_annotations
from lexiscope.engine.figures.theme import BLUE, GREEN, GREY, ORANGE, literal

PLOTTED = np.array([560, HEIGHT - 60])  # the pixels within the axes, on a slide


def vector_arrows(a: Floats, b: Floats, angle: bool) -> go.Figure:
    """Two arrows from the origin, with the angle between them or the way from tip to tip."""
    traces = []
    for (x, y), colour in ((a, BLUE), (b, ORANGE)):
        head = {"symbol": "arrow", "angleref": "previous", "size": [0, 18], "opacity": 1}
        if x == y == 0:
            head = {"size": 11}  # a vector of zeros points nowhere
        arrow = line([0, x], [0, y]).update(mode="lines+markers", marker=head, line_color=colour)
        traces.append(arrow)
    if angle:
        start, end = np.unwrap([np.arctan2(y, x) for x, y in (a, b)])
        turn = np.linspace(start, end, 40)
        radius = 0.5 * min(np.hypot(*a), np.hypot(*b))
        traces.append(line(radius * np.cos(turn), radius * np.sin(turn)).update(line_color=GREEN))
    else:
        traces.append(line([a[0], b[0], b[0]], [a[1], a[1], b[1]], faint=True))
        traces.append(line([a[0], b[0]], [a[1], b[1]]).update(line_color=GREEN))
    drawn = _square(plot(*traces, x="", y=""), np.array([a, b, (0, 0)]), margin=0.2)
    labels = [f"{name} = [{x:g}, {y:g}]" for name, (x, y) in (("a", a), ("b", b))]
    return _labelled(drawn, np.array([a, b]), labels)


def regression_figure(points: Floats, slope: float, intercept: float, new_x: float) -> go.Figure:
    x, y = points.T
    ends = np.array([min(*x, new_x), max(*x, new_x)])
    errors = [line([at, at], [seen, slope * at + intercept], faint=True) for at, seen in points]
    predicted = slope * new_x + intercept
    side = "top left" if slope > 0 else "top right"
    return plot(
        *errors,
        line(ends, slope * ends + intercept),
        named_dots(x, y, [], GREY),
        named_dots([new_x], [predicted], ["predicted"], textposition=side),
        x="x",
        y="y",
    )


def boundary_figure(
    points: Floats,
    names: Sequence[str],
    weights: Floats,
    bias: float,
    support: Sequence[int] = (),
    new: Floats | None = None,
) -> go.Figure:
    """The line w·x + b = 0, its margins at ±1, and rings round the support vectors."""
    every, length = points if new is None else np.vstack([points, new]), np.linalg.norm(weights)
    normal, middle = weights / length, points.mean(axis=0)
    along = np.outer([-5, 5], [-normal[1], normal[0]]) * np.ptp(every, axis=0).max()
    traces = []
    for level in (-1, 0, 1):
        x, y = (middle + along + normal * (level - bias - weights @ middle) / length).T
        traces.append(line(x, y, faint=level != 0))
    kinds = zip(dict.fromkeys(names), (GREEN, ORANGE), ("circle", "square"), strict=True)
    for name, colour, symbol in kinds:
        x, y = points[np.array(names) == name].T
        dots = named_dots(x, y, [], colour, showlegend=True)
        traces.append(dots.update(name=literal(name), marker_symbol=symbol))
    rings = named_dots(points[list(support), 0], points[list(support), 1], [], GREY)
    traces.append(rings.update(marker={"symbol": "circle-open", "size": 28, "line": {"width": 2}}))
    drawn = _square(plot(*traces, x="", y=""), every)
    if new is None:
        return drawn
    star = named_dots(new[:1], new[1:], [], BLUE, name="new", showlegend=True)
    return drawn.add_trace(star.update(marker={"symbol": "star", "size": 20}))


def _square(drawn: go.Figure, points: Floats, margin: float = 0.12) -> go.Figure:
    """One scale for both axes, so that angles and distances are true."""
    room = margin * (np.ptp(points, axis=0).max() or 1)
    low, high = points.min(axis=0) - room, points.max(axis=0) + room
    return drawn.update_layout(
        xaxis={"range": [low[0], high[0]]}, yaxis={"range": [low[1], high[1]], "scaleanchor": "x"}
    )


def _labelled(drawn: go.Figure, points: Floats, labels: Sequence[str]) -> go.Figure:
    """Name the points of a square figure, clear of all its lines."""
    ranges = np.array([drawn.layout.xaxis.range, drawn.layout.yaxis.range])
    scale = (PLOTTED / np.ptp(ranges, axis=1)).min()
    middle = ranges.mean(axis=1)
    half = PLOTTED / 2 / scale
    lines = [np.column_stack([trace.x, trace.y]) for trace in drawn.data]
    notes = label_annotations(points, labels, middle - half, middle + half, scale, 19, lines=lines)
    return drawn.update_layout(annotations=notes)
