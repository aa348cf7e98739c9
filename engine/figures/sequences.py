"""What a model does as it reads a sentence, word by word."""

from collections.abc import Mapping, Sequence

import numpy as np
import plotly.graph_objects as go

from lexiscope.engine.analysis.sequences.lstm import Floats, State
from lexiscope.engine.figures.bars_and_curves import bars
from lexiscope.engine.figures.heat_map import heat_map, word_axis
from lexiscope.engine.figures.theme import BLUE, GREEN, GREY, ORANGE, figure

WORD_WIDTH = 48  # pixels, at least
LINES = ((ORANGE, "dash", "square"), (GREEN, "dot", "diamond"), (BLUE, "solid", "circle"))


def chance_bars(title: str, ranked: Sequence[tuple[str, float]], height: int = 300) -> go.Figure:
    percents = [100 * chance for _, chance in ranked]
    words = [word for word, _ in ranked]
    return bars(words, {title: percents}, digits=1, unit="%", height=height)


def cell_values(states: State, cell: int) -> dict[str, Floats]:
    """One cell's numbers, in the order in which they are worked out."""
    return {
        "Forget gate": states.forget[:, cell],
        "Input gate": states.write[:, cell],
        "Candidate": states.candidate[:, cell],
        "Memory": states.memory[:, cell],
        "Output gate": states.show[:, cell],
        "Output": states.hidden[:, cell],
    }


def cell_grid(words: Sequence[str], states: State, cell: int) -> go.Figure:
    rows = cell_values(states, cell)
    values = np.array(list(rows.values()))
    drawn = heat_map(values.round(2), list(rows), words, 300, shades=values.clip(-1, 1))
    return drawn.update_layout(meta={"narrowest": 120 + WORD_WIDTH * len(words)})


def memory_grid(words: Sequence[str], states: State) -> go.Figure:
    """Every cell's memory, with a row for each word."""
    cells = [str(cell + 1) for cell in range(states.memory.shape[1])]
    drawn = heat_map(states.memory, words, cells, shades=np.tanh(states.memory))
    return drawn.update_layout(xaxis_title_text="Cell", height=90 + 24 * len(words))


def running_verdicts(words: Sequence[str], praise: Mapping[str, Floats]) -> go.Figure:
    lines = [
        go.Scatter(
            x=list(range(len(words))),
            y=(100 * chances).round(2).tolist(),
            name=name,
            mode="lines+markers",
            line={"color": colour, "dash": dash, "width": 3},
            marker={"symbol": symbol, "size": 11},
            hoverinfo="y+name",
        )
        for (name, chances), (colour, dash, symbol) in zip(praise.items(), LINES, strict=True)
    ]
    drawn = figure(
        *lines,
        height=330,
        xaxis=word_axis(words) | {"range": [-0.4, len(words) - 0.6]},
        yaxis={
            "range": [-6, 106],
            "tickvals": [0, 50, 100],
            "ticktext": ["blame", "unsure", "praise"],
            "gridcolor": GREY,
            "zeroline": False,
            "fixedrange": True,
            "ticklabelstandoff": 8,
        },
    )
    return drawn.update_layout(meta={"narrowest": 80 + 30 * len(words)})
