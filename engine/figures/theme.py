"""The one look of every figure: large type and colours that colour-blind readers can tell apart."""

import html
from typing import Any

import pandas  # noqa: F401  Plotly would use it while another thread is still importing it
import plotly.graph_objects as go

# Okabe and Ito's palette without its black and yellow, then four of Paul Tol's muted colours.
BLUE = "#0072B2"
ORANGE = "#E69F00"
GREEN = "#009E73"
PINK = "#CC79A7"
SKY = "#56B4E9"
RED = "#D55E00"
GREY = "#8A8F98"
COLOURS = (BLUE, ORANGE, GREEN, PINK, SKY, RED, "#999933", "#AA4499", "#44AA99", "#CC6677")
FONT_SIZE = 16


def literal(text: object) -> str:
    """Users' text made safe for Plotly, which reads tags and entities."""
    return html.escape(str(text), quote=False)


def figure(*traces: Any, height: int = 420, **layout: Any) -> go.Figure:
    """A figure in the theme. Text takes the page's colour, so it suits light and dark."""
    font = {"size": FONT_SIZE}
    axis = {"automargin": True, "tickfont": font, "title": {"font": font}}
    base = {
        "template": "none",
        "height": height,
        "font": font,
        "colorway": COLOURS,
        "margin": {"l": 10, "r": 10, "t": 30, "b": 10},
        "legend": {"orientation": "h", "y": 1.02, "yanchor": "bottom", "font": font},
        "xaxis": axis,
        "yaxis": axis,
    }
    return go.Figure(list(traces), base).update_layout(**layout)
