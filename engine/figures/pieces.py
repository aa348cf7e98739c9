"""Words as rows of tiles, which grow as merges join them."""

from collections.abc import Mapping
from unicodedata import east_asian_width

import plotly.graph_objects as go

from lexiscope.engine.figures.heat_map import word_axis
from lexiscope.engine.figures.theme import figure, literal

LETTER, JOINED, NEW = "rgba(138,143,152,0.18)", "rgba(0,114,178,0.35)", "rgba(230,159,0,0.55)"
GAP = 0.14  # between tiles, in letters
LETTER_WIDTH = 15  # pixels, at least
FEWEST_LETTERS = 12
TALLEST = 304  # pixels


def tiles(rows: Mapping[str, list[list[str]]]) -> go.Figure:
    """Each row has the same words in pieces. A piece that the row above lacks stands out."""
    starts, widths, levels, texts, colours = [], [], [], [], []
    above: set[tuple[int, str]] = set()
    start = 0
    for level, words in enumerate(rows.values()):
        start = 0
        here = set()
        for pieces in words:
            for piece in pieces:
                width = sum(2 if east_asian_width(letter) == "W" else 1 for letter in piece)
                starts.append(start)
                widths.append(width - GAP)
                levels.append(level)
                texts.append(literal(piece))
                colours.append(_colour(piece, is_new=(start, piece) not in above))
                here.add((start, piece))
                start += width
            start += 1
        above = here
    bars = go.Bar(
        base=starts,
        x=widths,
        y=levels,
        text=texts,
        orientation="h",
        marker_color=colours,
        textposition="none",
        hoverinfo="skip",
    )
    names = go.Scatter(
        x=[left + width / 2 for left, width in zip(starts, widths, strict=True)],
        y=levels,
        text=texts,
        mode="text",
        textfont={"size": 22 if start < 30 else 17},
        hoverinfo="skip",
    )
    return figure(
        bars,
        names,
        height=36 + min(60 * len(rows), TALLEST),
        margin={"t": 24, "b": 4, "r": 2},
        barmode="overlay",
        bargap=0.14,
        showlegend=False,
        xaxis={"visible": False, "fixedrange": True, "range": [0, max(start - 1, FEWEST_LETTERS)]},
        yaxis=word_axis(list(rows)) | {"range": [len(rows) - 0.5, -0.5], "ticklabelstandoff": 8},
        meta={"narrowest": 130 + LETTER_WIDTH * start},
    )


def _colour(piece: str, is_new: bool) -> str:
    if len(piece) == 1:
        return LETTER
    return NEW if is_new else JOINED
