"""One word's uses as points, with a colour and a shape for each sense."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go
from numpy.typing import NDArray

from lexiscope.engine.analysis.context.uses import Use
from lexiscope.engine.figures.theme import COLOURS, figure, literal

SYMBOLS = ("circle", "square", "triangle-up", "diamond", "star", "cross")
HOVER_WORDS = 6


def sense_map(
    points: NDArray[np.float32], groups: NDArray[np.intp], uses: Sequence[Use], height: int = 370
) -> go.Figure:
    """Pointing at a use shows it in its sentence. Each sense has its number at its middle."""
    size = 7 if len(uses) > 100 else 12
    traces = []
    numbers = []
    for group in range(groups.max() + 1):
        rows = np.flatnonzero(groups == group)
        marker = {"color": COLOURS[group], "symbol": SYMBOLS[group], "size": size, "opacity": 0.7}
        traces.append(
            go.Scatter(
                x=points[rows, 0].tolist(),
                y=points[rows, 1].tolist(),
                mode="markers",
                marker=marker,
                hovertext=[_in_bold(uses[row]) for row in rows.tolist()],
                hoverinfo="text",
            )
        )
        x, y = np.median(points[rows], axis=0).tolist()
        numbers.append(
            {"x": x, "y": y, "text": f"<b>{group + 1}</b>", "showarrow": False, "yshift": 20}
            | {"font": {"size": 20, "color": "black"}, "bgcolor": "rgba(255,255,255,0.85)"}
            | {"bordercolor": COLOURS[group], "borderwidth": 2, "borderpad": 3}
        )
    return figure(
        *traces,
        height=height,
        margin={"l": 0, "r": 0, "t": 0, "b": 0},
        showlegend=False,
        xaxis={"visible": False},
        yaxis={"visible": False, "scaleanchor": "x"},
        annotations=numbers if len(numbers) > 1 else [],
    )


def _in_bold(use: Use) -> str:
    before, after = use.excerpt(HOVER_WORDS)
    return f"{literal(before)}<b>{literal(use.word)}</b>{literal(after)}"
