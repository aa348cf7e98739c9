"""Attention: every head as a small grid, and one head as lines between words."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go
from numpy.typing import NDArray

from lexiscope.engine.figures.theme import BLUE, GREY, ORANGE, figure, literal

SHADES = [[0, "rgba(138,143,152,0.12)"], [0.5, BLUE], [1, BLUE]]
FINEST = 24  # cells along a small grid; a longer text's are merged
FAINTEST = 0.03  # a weight below this gets no line
STRENGTHS = 10  # lines are drawn in this many widths
BARE_AXIS = {"showgrid": False, "zeroline": False, "fixedrange": True}


def every_head(weights: NDArray[np.float32], layer: int, head: int, height: int) -> go.Figure:
    """A row for each layer and a column for each head, counted from 1. The chosen one is framed."""
    grids = _merged(weights)
    layers, heads, size, _ = grids.shape
    gap = max(1, size // 8)
    pitch = size + gap
    framed = np.pad(grids, [(0, 0), (0, 0), (0, gap), (0, gap)], constant_values=np.nan)
    mosaic = framed.transpose(0, 2, 1, 3).reshape(layers * pitch, heads * pitch)
    corner = 1 - (size - 1) / (2 * pitch)
    cells = go.Heatmap(
        z=mosaic.round(2),
        x0=corner,
        y0=corner,
        dx=1 / pitch,
        dy=1 / pitch,
        zmin=0,
        zmax=1,
        colorscale=SHADES,
        showscale=False,
        hoverongaps=False,
        hovertemplate="layer %{y:.0f}, head %{x:.0f}<extra></extra>",
    )
    frame = {"x0": head - 0.5, "x1": head + 0.5, "y0": layer - 0.5, "y1": layer + 0.5}
    return figure(
        cells,
        height=height,
        margin={"t": 4, "b": 4},
        xaxis=BARE_AXIS | {"title": {"text": "Head"}, "dtick": 1, "range": [0.45, heads + 0.55]},
        yaxis=BARE_AXIS | {"title": {"text": "Layer"}, "dtick": 1, "range": [layers + 0.55, 0.45]},
        shapes=[{"type": "rect", "line": {"color": ORANGE, "width": 4}} | frame],
    )


def one_head(
    weights: NDArray[np.float32],
    pieces: Sequence[str],
    height: int,
    marked: int | None = None,
    *,
    specials: bool = True,
) -> go.Figure:
    """Each piece on the left is joined to those that it reads, by a line as thick as the weight.

    The `marked` piece's lines stand out. With `specials`, the first and last pieces' are grey.
    """
    count = len(pieces)
    readers, reads = np.nonzero(weights >= FAINTEST)
    strengths = np.ceil(weights[readers, reads] * STRENGTHS).astype(int)
    groups: dict[tuple[bool, int, str], list[int | None]] = {}
    for reader, read, strength in zip(readers.tolist(), reads.tolist(), strengths, strict=True):
        colour = BLUE
        if reader == marked:
            colour = ORANGE
        elif specials and {reader, read} & {0, count - 1}:
            colour = GREY
        groups.setdefault((reader == marked, strength, colour), []).extend([reader, read, None])
    lines = [
        go.Scatter(
            x=[0, 1, None] * (len(ends) // 3),
            y=ends,
            mode="lines",
            line={"color": colour, "width": 0.9 * strength},
            opacity=min(1, 0.12 * strength + (0.35 if is_marked else 0.05)),
            hoverinfo="skip",
        )
        for (is_marked, strength, colour), ends in sorted(groups.items())
    ]
    labels = [literal(piece) for piece in pieces]
    side = BARE_AXIS | {
        "tickvals": list(range(count)),
        "ticktext": labels,
        "range": [count - 0.5, -0.5],
        "ticklabelstandoff": 6,
    }
    drawn = figure(
        *lines,
        go.Scatter(x=[1], y=[0], yaxis="y2", opacity=0, hoverinfo="skip"),
        height=max(height, 20 * count + 40),
        margin={"t": 30, "b": 4},
        showlegend=False,
        title={"text": "This piece reads … this one", "x": 0.5, "font": {"size": 17}},
        xaxis={"visible": False, "range": [0, 1], "fixedrange": True},
        yaxis=side,
    )
    right = side | {"overlaying": "y", "side": "right", "automargin": True}
    return drawn.update_layout(yaxis2=right)


def _merged(weights: NDArray[np.float32]) -> NDArray[np.float32]:
    """Neighbouring cells give way to their largest, which keeps a thin line visible."""
    count = weights.shape[-1]
    starts = np.arange(0, count, -(-count // FINEST))
    return np.maximum.reduceat(np.maximum.reduceat(weights, starts, axis=-1), starts, axis=-2)
