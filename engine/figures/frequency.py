"""How often words occur: the commonest as bars, and all of them as Zipf's curve."""

import numpy as np
import plotly.graph_objects as go

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.figures.theme import BLUE, GREY, ORANGE, figure, literal

CURVE_POINTS = 400
LABELS = 7
HEIGHT = 370


def commonest(corpus: Corpus, top: int = 12, with_stop_words: bool = True) -> go.Figure:
    hidden = frozenset() if with_stop_words else corpus.tokeniser.stop_words
    first = corpus.words[: top + 3 * len(hidden)]
    rows = [row for row, word in enumerate(first) if word.lower() not in hidden][:top]
    places = list(range(len(rows)))
    bars = go.Bar(
        x=corpus.counts[rows].tolist(),
        y=places,
        orientation="h",
        marker_color=BLUE,
        texttemplate="%{x:,}",
        textposition="outside",
        cliponaxis=False,
        hoverinfo="skip",
    )
    words = [literal(corpus.words[row][:24]) for row in rows]
    return figure(
        bars,
        height=HEIGHT,
        margin={"t": 10, "r": 60},
        xaxis={"visible": False},
        yaxis={
            "tickvals": places,
            "ticktext": words,
            "autorange": "reversed",
            "showgrid": False,
            "zeroline": False,
            "ticklabelstandoff": 6,
        },
    )


def zipf_curve(corpus: Corpus) -> go.Figure:
    """Count against rank on log axes, where count = C / rank is a straight line."""
    size = len(corpus.words)

    def trace(points: int, **style: object) -> go.Scatter:
        ranks = np.unique(np.geomspace(1, size, points).round().astype(int))
        return go.Scatter(
            x=ranks.tolist(),
            y=corpus.counts[ranks - 1].tolist(),
            text=[literal(corpus.words[rank - 1][:24]) for rank in ranks],
            hovertemplate="%{text}: rank %{x:,}, count %{y:,}<extra></extra>",
            showlegend=False,
            **style,
        )

    top = int(corpus.counts[0])
    last = min(size, top)
    law = go.Scatter(
        x=[1, last],
        y=[top, top / last],
        mode="lines",
        line={"color": GREY, "dash": "dash"},
        name="Zipf's law: count ∝ 1 / rank",
        hoverinfo="skip",
    )
    named = trace(
        LABELS,
        mode="markers+text",
        textposition="top right",
        cliponaxis=False,
        marker={"color": ORANGE, "size": 11},
    )
    return figure(
        law,
        trace(CURVE_POINTS, mode="lines", line={"color": BLUE, "width": 3}),
        named,
        height=HEIGHT,
        margin={"t": 20, "r": 70},
        legend={"x": 0.02, "y": 0.03},
        xaxis={"type": "log", "title": {"text": "Rank"}, **_ticks(size)},
        yaxis={"type": "log", "title": {"text": "Count"}, **_ticks(top)},
    )


def _ticks(largest: int) -> dict[str, object]:
    steps = (1,) if largest > 100 else (1, 2, 5)
    return {
        "tickvals": [step * 10**power for power in range(10) for step in steps],
        "tickformat": "~s",
    }
