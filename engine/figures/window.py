"""A window sliding over a sentence: one row for each place that it has reached."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from lexiscope.engine.figures.bars_and_curves import HEIGHT
from lexiscope.engine.figures.theme import figure, literal

OUTSIDE, GIVEN, ASKED = "138,143,152", "0,114,178", "0,158,115"
LEVELS = [(OUTSIDE, 0.08), (GIVEN, 0.22), (ASKED, 0.22), (GIVEN, 0.6), (ASKED, 0.6)]


def sliding_window(
    words: Sequence[str], slid: Sequence[tuple[int, list[int]]], cbow: bool
) -> go.Figure:
    """Blue words are given and green ones, marked “?”, are to be predicted."""
    levels = np.zeros((len(slid), len(words)), int)
    texts = [[literal(word) for word in words] for _ in slid]
    for row, (centre, context) in enumerate(slid):
        given, asked = (context, [centre]) if cbow else ([centre], context)
        last = row == len(slid) - 1
        levels[row, given], levels[row, asked] = 1 + 2 * last, 2 + 2 * last
        for place in asked:
            texts[row][place] = "____" if cbow else f"{texts[row][place]}?"
    cells = go.Heatmap(
        z=levels.tolist(),
        text=texts,
        texttemplate="%{text}",
        colorscale=[[at / 4, f"rgba({rgb},{alpha})"] for at, (rgb, alpha) in enumerate(LEVELS)],
        zmin=0,
        zmax=4,
        showscale=False,
        hoverinfo="skip",
        xgap=3,
        ygap=8,
    )
    return figure(
        cells,
        height=min(HEIGHT, 34 + 70 * len(slid)),
        meta={"narrowest": min(680, 10 * len(words) * (max(map(len, words)) + 2))},
        margin={"l": 0, "r": 0, "b": 4},
        xaxis={"visible": False, "fixedrange": True},
        yaxis={"visible": False, "fixedrange": True, "autorange": "reversed"},
    )
