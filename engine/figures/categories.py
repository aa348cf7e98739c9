"""Pictures of a categoriser: its mistakes, and one of its boundaries."""

import numpy as np
import plotly.graph_objects as go
from numpy.typing import NDArray

from lexiscope.engine.analysis.categories.boundary import Boundary
from lexiscope.engine.figures.heat_map import heat_map, shortened
from lexiscope.engine.figures.plane import boundary_figure
from lexiscope.engine.figures.theme import literal


def confusion_figure(matrix: NDArray[np.intp], names: list[str]) -> go.Figure:
    """Cells are shaded by their share of the row, so that small categories show too."""
    letters = [chr(ord("A") + number) for number in range(len(names))]
    rows = [
        f"{shortened(name, 24)} · {letter}" for name, letter in zip(names, letters, strict=True)
    ]
    shares = matrix / np.maximum(matrix.sum(axis=1, keepdims=True), 1)
    return heat_map(matrix, rows, letters, max(220, 60 + 24 * len(names)), shares)


def flat_boundary_figure(found: Boundary, first: str, second: str) -> go.Figure:
    names = np.where(found.first, first, second).tolist()
    drawn = boundary_figure(
        found.points.astype(float), names, found.weights, found.bias, (), found.new
    )
    for name in (first, second):
        texts = [literal(text) for text, own in zip(found.texts, names, strict=True) if own == name]
        drawn.update_traces({"hovertext": texts, "hoverinfo": "text"}, {"name": literal(name)})
    hidden = {"showticklabels": False, "showgrid": False, "zeroline": False}
    return drawn.update_layout(height=340, xaxis=hidden, yaxis=hidden)
