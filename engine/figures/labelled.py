"""A few labelled points in two dimensions, with labels that keep clear of each other."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike, NDArray

from lexiscope.engine.figures.heat_map import shortened
from lexiscope.engine.figures.theme import BLUE, GREY, figure, literal

LONGEST = 28  # characters
DOT = 6  # pixels kept free around a point
LINE = 2  # and beside a line
DIRECTIONS = np.array([(0, 1), (1, 0), (-1, 0), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)])
HIDDEN = {"visible": False}


def labelled_points(
    points: ArrayLike,
    labels: Sequence[str],
    colours: Sequence[str] | str = BLUE,
    arrows: Sequence[tuple[int, int]] = (),
    height: int = 420,
    width: int = 600,
    size: int = 18,
    lines: Sequence[tuple[int, int]] = (),
) -> go.Figure:
    """Both axes have one scale. `arrows` join rows; `width` is the least the figure will get.

    Labels keep off the arrows, and off the `lines` between rows that the caller will add.
    """
    xy = np.asarray(points, float).reshape(-1, 2)
    shades = [colours] * len(xy) if isinstance(colours, str) else list(colours)
    room = np.array([width - min(width / 3, 7 * size), height - 4 * size])
    scale = 1 / max((np.ptp(xy, axis=0) / room).max(), 1e-9)
    middle, half = (xy.min(axis=0) + xy.max(axis=0)) / 2, np.array([width, height]) / 2
    low, high = middle - half / scale, middle + half / scale
    dots = go.Scatter(
        x=xy[:, 0].tolist(),
        y=xy[:, 1].tolist(),
        mode="markers",
        marker={"color": shades, "size": 11},
        hovertext=[literal(label) for label in labels],
        hoverinfo="text",
        showlegend=False,
    )
    shafts = [
        {"ax": xy[tail, 0], "ay": xy[tail, 1], "x": xy[head, 0], "y": xy[head, 1]}
        | {"axref": "x", "ayref": "y", "text": "", "arrowcolor": shades[head], "arrowhead": 2}
        | {"arrowwidth": 2.5, "standoff": DOT, "startstandoff": DOT}
        for tail, head in arrows
    ]
    strokes = [xy[list(ends)] for ends in (*arrows, *lines)]
    return figure(
        dots,
        height=height,
        margin={"l": 0, "r": 0, "t": 0, "b": 0},
        xaxis=HIDDEN | {"range": [low[0], high[0]]},
        yaxis=HIDDEN | {"range": [low[1], high[1]], "scaleanchor": "x"},
        annotations=shafts + label_annotations(xy, labels, low, high, scale, size, lines=strokes),
    )


def label_annotations(
    points: NDArray[np.floating],
    labels: Sequence[str],
    low: NDArray[np.floating],
    high: NDArray[np.floating],
    scale: float,
    size: int = 18,
    rings: int = 6,
    lines: Sequence[NDArray[np.floating]] = (),
) -> list[dict[str, Any]]:
    """Labels for a view from `low` to `high` at `scale` pixels a unit; earlier ones choose first.

    Each takes the nearest free place on one of `rings` rings round its point, with a line back
    when that is far. A label with no free place is left out. Each of `lines` is a run of points,
    which labels keep off too.
    """
    pixels, view = (points - low) * scale, (high - low) * scale
    on_lines = [_along((line - low) * scale) for line in lines]
    centres = np.vstack([pixels, *on_lines])
    halves = np.full_like(centres, LINE)
    halves[: len(pixels)] = DOT - 1
    annotations = []
    for point, pixel, label in zip(points, pixels, labels, strict=True):
        text = shortened(label, LONGEST)
        ems = sum(1 if letter in "mwMW" or letter > "\u2e7f" else 0.56 for letter in text)
        half = np.array([ems * size / 2 + 2, size * 0.65])
        gaps = DOT + size * np.arange(rings)
        offsets = (DIRECTIONS * (half + gaps[:, None, None])).reshape(-1, 2)
        places = pixel + offsets
        clash = (np.abs(places[:, None] - centres) < half + halves).all(axis=2).any(axis=1)
        free = np.flatnonzero(~clash & ((places >= half) & (places <= view - half)).all(axis=1))
        if len(free):
            centres, halves = np.vstack([centres, places[free[0]]]), np.vstack([halves, half])
            line = GREY if free[0] >= len(DIRECTIONS) else "rgba(0,0,0,0)"
            right, up = offsets[free[0]]
            annotations.append(
                {"x": float(point[0]), "y": float(point[1]), "ax": right, "ay": -up}
                | {"text": literal(text), "font": {"size": size}, "borderpad": 0}
                | {"arrowcolor": line, "arrowwidth": 1, "arrowhead": 0, "standoff": DOT}
            )
    return annotations


def _along(corners: NDArray[np.floating]) -> NDArray[np.floating]:
    """Pixels along a line, so close together that no label fits between two."""
    runs = [
        np.linspace(start, end, 2 + int(np.linalg.norm(end - start) / DOT))
        for start, end in pairwise(corners)
    ]
    return np.vstack(runs)
