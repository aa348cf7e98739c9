"""How a model was fitted: the loss of a training run, or the spectrum of a factorisation."""

from collections.abc import Sequence

import plotly.graph_objects as go

from lexiscope.engine.figures.theme import BLUE, ORANGE, figure


def loss_curve(
    progress: Sequence[float], loss: Sequence[float], marked: float, height: int = 330
) -> go.Figure:
    """Loss against the share of training done, with a dot at the point nearest to `marked`."""
    point = min(range(len(loss)), key=lambda at: abs(progress[at] - marked))
    hover = "%{x:.0%}: %{y:.3f}<extra></extra>"
    line = go.Scatter(x=progress, y=loss, mode="lines", line={"color": BLUE, "width": 4})
    dot = go.Scatter(
        x=[progress[point]],
        y=[loss[point]],
        mode="markers+text",
        marker={"color": ORANGE, "size": 16},
        text=[f"{loss[point]:.3g}"],
        textposition="top right" if progress[point] < 0.9 else "top center",
        cliponaxis=False,
    )
    return figure(
        line,
        dot,
        height=height,
        showlegend=False,
        xaxis={"title": "Training done", "tickformat": ".0%", "range": [-0.02, 1.05]},
        yaxis={"title": "Loss", "zeroline": False},
    ).update_traces(hovertemplate=hover)


def spectrum_figure(values: Sequence[float], errors: Sequence[float], height: int) -> go.Figure:
    """The singular values, and the relative error of the best matrix of each rank."""
    ranks = list(range(1, len(values) + 1))
    right = {"overlaying": "y", "side": "right", "showgrid": False, "automargin": True}
    return figure(
        go.Bar(x=ranks, y=values, name="Singular value", marker_color=BLUE),
        go.Scatter(x=ranks, y=errors, name="Error at this rank", yaxis="y2", line_color=ORANGE),
        height=height,
        bargap=0.1 if len(values) < 40 else 0,
        xaxis={"title": "Dimensions"},
        yaxis2=right | {"range": [0, 1], "tickformat": ".0%", "tickmode": "linear", "dtick": 0.25},
    )
