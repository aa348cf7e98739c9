"""Textbook pictures in a plane: two vectors, a regression line and a classifier's boundary."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from lexiscope.engine.analysis.inside.network import Floats
from lexiscope.engine.figures.bars_and_curves import line, named_dots, plot
from lexiscope.engine.figures.theme import BLUE, GREEN, GREY, ORANGE, literal


def vector_arrows(a: Floats, b: Floats, angle: bool) -> go.Figure:
    """Two arrows from the origin, with the angle between them or the way from tip to tip."""
    traces = []
    for name, (x, y), colour in (("a", a, BLUE), ("b", b, ORANGE)):
        head = {"symbol": "arrow", "angleref": "previous", "size": [0, 18], "opacity": 1}
        arrow = line([0, x], [0, y]).update(mode="lines+markers", marker=head, line_color=colour)
        label = named_dots([x], [y], [f"{name} = [{x:g}, {y:g}]"]).update(mode="text")
        traces += [arrow, label]
    if angle:
        start, end = np.unwrap([np.arctan2(y, x) for x, y in (a, b)])
        turn = np.linspace(start, end, 40)
        radius = 0.5 * min(np.hypot(*a), np.hypot(*b))
        traces.append(line(radius * np.cos(turn), radius * np.sin(turn)).update(line_color=GREEN))
    else:
        traces.append(line([a[0], b[0], b[0]], [a[1], a[1], b[1]], faint=True))
        traces.append(line([a[0], b[0]], [a[1], b[1]]).update(line_color=GREEN))
    drawn = plot(*traces, x="", y="").update_layout(margin={"r": 80})  # for a label at the edge
    return _square(drawn, np.array([a, b, (0, 0)]))


def regression_figure(points: Floats, slope: float, intercept: float, new_x: float) -> go.Figure:
    x, y = points.T
    ends = np.array([min(*x, new_x), max(*x, new_x)])
    errors = [line([at, at], [seen, slope * at + intercept], faint=True) for at, seen in points]
    return plot(
        *errors,
        line(ends, slope * ends + intercept),
        named_dots(x, y, [], GREY),
        named_dots([new_x], [slope * new_x + intercept], ["predicted"], textposition="top left"),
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
    if new is not None:
        star = named_dots(new[:1], new[1:], ["new"], BLUE)
        traces.append(star.update(marker={"symbol": "star", "size": 20}))
    return _square(plot(*traces, x="", y=""), every)


def _square(drawn: go.Figure, points: Floats) -> go.Figure:
    """One scale for both axes, so that angles and distances are true."""
    room = 0.12 * (np.ptp(points, axis=0).max() or 1)
    low, high = points.min(axis=0) - room, points.max(axis=0) + room
    return drawn.update_layout(
        xaxis={"range": [low[0], high[0]]}, yaxis={"range": [low[1], high[1]], "scaleanchor": "x"}
    )
