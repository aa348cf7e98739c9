"""Pictures of a clustering: its sizes, its tree, and the score of each number of clusters."""

import numpy as np
import plotly.graph_objects as go
from numpy.typing import NDArray
from scipy.cluster.hierarchy import dendrogram

from lexiscope.engine.figures.theme import BLUE, ORANGE, figure, literal

LINE_HEIGHT = 26  # pixels


def sizes_figure(names: list[str], sizes: NDArray[np.intp]) -> go.Figure:
    places = list(range(len(names)))
    bars = go.Bar(x=sizes, y=places, orientation="h", marker={"color": BLUE})
    ticks = {
        "tickvals": places,
        "ticktext": [literal(name[:40]) for name in names],
        "autorange": "reversed",
    }
    return figure(bars, height=110 + LINE_HEIGHT * len(names), xaxis={"title": "Size"}, yaxis=ticks)


def dendrogram_figure(tree: NDArray[np.float64], names: list[str]) -> go.Figure:
    """A SciPy linkage on its side, so that the names of its leaves can be read."""
    drawing = dendrogram(tree, no_plot=True)
    branches = go.Scatter(
        x=[height for branch in drawing["dcoord"] for height in (*branch, None)],
        y=[place for branch in drawing["icoord"] for place in (*branch, None)],
        mode="lines",
        line={"color": BLUE, "width": 2.5},
        hoverinfo="skip",
    )
    leaves = {
        "tickvals": list(range(5, 10 * len(names), 10)),
        "ticktext": [literal(names[leaf][:40]) for leaf in drawing["leaves"]],
        "range": [10 * len(names), 0],
        "showgrid": False,
        "zeroline": False,
    }
    across = {"title": "Ward distance at which groups join", "rangemode": "tozero"}
    return figure(branches, height=110 + LINE_HEIGHT * len(names), xaxis=across, yaxis=leaves)


def silhouette_figure(scores: dict[int, float], chosen: int) -> go.Figure:
    line = go.Scatter(
        x=list(scores),
        y=list(scores.values()),
        mode="lines+markers",
        marker={"size": 12, "color": [ORANGE if count == chosen else BLUE for count in scores]},
    )
    return figure(
        line, height=300, xaxis={"title": "Number of clusters"}, yaxis={"title": "Silhouette"}
    )
