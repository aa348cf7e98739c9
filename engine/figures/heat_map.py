"""A matrix as coloured cells, with the numbers written in where there is room."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from lexiscope.engine.figures.theme import BLUE, RED, figure, literal

MOST_NUMBERS = 24  # columns
LONGEST_LABEL = 30
COLUMN_LABELS = {"autotickangles": [0, -35, -90], "ticklabeloverflow": "allow"}  # none is dropped
WIDEST = 700  # pixels that a figure may insist on
# No colour is so dark or so light that the page's text cannot be read on it.
POSITIVE = [[0, "rgba(138,143,152,0.08)"], [1, f"rgba{(*bytes.fromhex(BLUE[1:]), 0.65)}"]]
SIGNED = [[0, f"rgba{(*bytes.fromhex(RED[1:]), 0.65)}"], [0.5, POSITIVE[0][1]], POSITIVE[1]]


def heat_map(
    values: Any,
    rows: Sequence[str],
    columns: Sequence[str],
    height: int | None = None,
    shades: Any = None,
    digits: int = 2,
) -> go.Figure:
    """Blue above zero and red below. `shades` colour the cells in place of the values."""
    values = np.asarray(values, float).reshape(len(rows), len(columns))
    shades = values if shades is None else np.asarray(shades, float).reshape(values.shape)
    top = float(np.nanmax(np.abs(shades), initial=0)) or 1.0
    signed = bool((shades < 0).any())
    written = len(columns) <= MOST_NUMBERS
    texts = [[short_number(value, digits) for value in row] for row in values]
    cells = go.Heatmap(
        z=shades.round(6).tolist(),
        text=texts,
        texttemplate="%{text}" if written else None,
        hovertext=[
            [
                f"{literal(row)}<br>{literal(column)}<br>{short_number(value, 4)}"
                for column, value in zip(columns, line, strict=True)
            ]
            for row, line in zip(rows, values, strict=True)
        ],
        hoverinfo="text",
        colorscale=SIGNED if signed else POSITIVE,
        zmin=-top if signed else 0,
        zmax=top,
        showscale=False,
        xgap=2 if written else 0,
        ygap=2,
    )
    every = 1 if len(columns) <= 50 else len(columns) // 10
    return figure(
        cells,
        height=height or 110 + 30 * len(rows),
        meta={"narrowest": _narrowest(rows, columns, texts)} if written else None,
        margin={"l": 10, "r": 10, "t": 24, "b": 4},
        xaxis=word_axis(columns, every) | COLUMN_LABELS,
        yaxis=word_axis(rows) | {"autorange": "reversed"},
    )


def _narrowest(rows: Sequence[str], columns: Sequence[str], texts: list[list[str]]) -> int:
    """The pixels that legible numbers and labels need. A narrower screen scrolls sideways."""
    label = max((len(shortened(row)) for row in rows), default=0)
    number = max((len(text) for row in texts for text in row), default=0)
    return min(WIDEST, 20 + 9 * label + len(columns) * max(26, 8 + 9 * number))


def word_axis(labels: Sequence[str], every: int = 1) -> dict[str, Any]:
    """Labels at 0, 1, 2, ..., so that repeated and numeric words keep their own places."""
    return {
        "tickvals": list(range(0, len(labels), every)),
        "ticktext": [literal(shortened(label)) for label in labels[::every]],
        "showgrid": False,
        "zeroline": False,
        "fixedrange": True,
    }


def shortened(label: str, longest: int = LONGEST_LABEL) -> str:
    return label if len(label) <= longest else f"{label[: longest - 1]}…"


def short_number(value: float, digits: int = 2) -> str:
    """Whole numbers bare, others to so many decimals, and tiny ones never as 0."""
    if np.isnan(value):
        return ""
    if abs(value) >= 10_000:
        return f"{value:,.0f}"
    if value == round(value) or abs(value) >= 100:
        return f"{value:z.0f}"
    return f"{value:.{digits}f}" if abs(value) >= 10**-digits else f"{value:.1g}"
