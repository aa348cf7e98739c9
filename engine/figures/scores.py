"""How good and how steady: the leaderboard, the sweep, neighbours across runs, words that moved."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from lexiscope.engine.analysis.evaluation.scoring import Score
from lexiscope.engine.analysis.evaluation.stability import Standing
from lexiscope.engine.analysis.evaluation.sweep import Trial
from lexiscope.engine.analysis.groups.change import Change
from lexiscope.engine.figures.heat_map import heat_map, word_axis
from lexiscope.engine.figures.theme import BLUE, COLOURS, GREY, ORANGE, figure, literal

GAP = 0.04  # between panels, as a share of the width


def leaderboard_figure(names: Sequence[str], scores: Sequence[Sequence[Score]]) -> go.Figure:
    """A row for each model and a panel for each set: the score, with its interval as a line."""
    rows = word_axis(names) | {"ticktext": [_two_lines(name) for name in names]}
    drawn = figure(
        height=110 + max(56, 270 // max(4, len(names))) * len(names),
        margin={"t": 76},
        meta={"narrowest": min(900, 160 + 200 * len(scores[0]))},
        showlegend=False,
        yaxis=rows | {"range": [len(names) - 0.6, -0.7], "ticklabelstandoff": 10},
    )
    panels = list(zip(*scores, strict=True))
    for number, panel in enumerate(panels):
        start = number / len(panels)
        end = (number + 1) / len(panels) - GAP
        axis = f"x{number + 1}" if number else "x"
        same = len({score.attempted for score in panel}) == 1
        best = max(score.value or 0 for score in panel)
        drawn.add_scatter(
            x=[score.value for score in panel],
            y=list(range(len(panel))),
            xaxis=axis,
            mode="markers+text",
            error_x=_whiskers(panel),
            marker={"size": 14, "color": [ORANGE if s.value == best else BLUE for s in panel]},
            text=[s.text if same else f"{s.text} of {s.attempted:,}" for s in panel],
            textposition="top center",
            hovertext=[f"{s.text} ({s.interval_text})<br>{s.counts_text}" for s in panel],
            hoverinfo="text",
            cliponaxis=False,
        )
        drawn.layout[axis.replace("x", "xaxis")] = _score_axis(panel) | {"domain": [start, end]}
        covered = f"{panel[0].attempted:,} of " if same else "out of "
        drawn.add_annotation(
            text=f"<b>{literal(panel[0].name[:28])}</b><br>{covered}{panel[0].total:,} "
            + ("pairs" if panel[0].correct is None else "questions"),
            x=(start + end) / 2,
            y=1,
            xref="paper",
            yref="paper",
            xanchor="center",
            yanchor="bottom",
            showarrow=False,
        )
    return drawn


def sections_figure(names: Sequence[str], scores: Sequence[Score]) -> go.Figure:
    """Accuracy in per cent for each section of one analogy set; blank where none was attempted."""
    sections = list(zip(*(score.sections for score in scores), strict=True))
    values = [[np.nan if s.value is None else 100 * s.value for s in row] for row in sections]
    return heat_map(np.round(values), [row[0].name for row in sections], names)


def sweep_figure(trials: Sequence[Trial], which: int, labels: dict[str, str]) -> go.Figure:
    """Quality against time. A line follows the first setting; a colour is a value of the second."""
    first, *others = labels
    lines: dict[str, list[Trial]] = {}
    for trial in trials:
        name = ", ".join(f"{labels[other]} {trial.chosen[other]:g}" for other in others)
        lines.setdefault(name, []).append(trial)
    traces = [
        go.Scatter(
            x=[trial.seconds for trial in line],
            y=[trial.scores[which].value for trial in line],
            error_y=_whiskers([trial.scores[which] for trial in line]) | {"thickness": 1.5},
            name=name,
            mode="lines+markers+text",
            marker={"size": 13, "color": COLOURS[number % len(COLOURS)]},
            text=[f" {trial.chosen[first]:g}" for trial in line],
            textposition="top right" if number % 2 else "bottom right",
            textfont={"color": COLOURS[number % len(COLOURS)], "size": 18},
            cliponaxis=False,
        )
        for number, (name, line) in enumerate(lines.items())
    ]
    scores = [trial.scores[which] for trial in trials]
    return figure(
        *traces,
        height=370,
        margin={"r": 40},
        showlegend=bool(others),
        xaxis={"title": {"text": "Seconds to build"}, "rangemode": "tozero"},
        yaxis=_score_axis(scores) | {"title": {"text": literal(scores[0].name)}},
    )


def standings_figure(standings: Sequence[Standing], top: int) -> go.Figure:
    """A neighbour's rank in each run; the cell is blue where it is still within the `top`."""
    ranks = np.array([standing.ranks for standing in standings], float)
    runs = ranks.shape[1]
    columns = [*(f"run {run + 1}" for run in range(runs)), "holds in"]
    held = np.array([[standing.held] for standing in standings])
    shades = np.hstack([np.where(ranks <= top, 0.6, -0.6), 2 * held / runs - 1])
    drawn = heat_map(np.hstack([ranks, held]), [s.word for s in standings], columns, 330, shades)
    text = [[*(rank or "far" for rank in s.ranks), f"<b>{s.held} of {runs}</b>"] for s in standings]
    return drawn.update_traces(text=text, hoverinfo="skip", zmin=-1, zmax=1)


def change_figure(change: Change, top: int = 10) -> go.Figure:
    """How far the most changed words moved, beside how far they move for no reason."""
    marks = (
        ("new seed", change.seeds, GREY, "line-ns-open"),
        ("shuffled texts", change.chance, GREY, "circle"),
        ("moved", change.moved, ORANGE, "circle"),
    )
    words = change.words[:top]
    rows = list(range(len(words)))
    excess = go.Bar(
        x=change.excess[:top].clip(min=0).tolist(),
        base=(change.moved - change.excess)[:top].tolist(),
        y=rows,
        orientation="h",
        width=0.16,
        marker={"color": ORANGE},
        showlegend=False,
        hoverinfo="skip",
    )
    dots = [
        go.Scatter(
            x=distances[:top].tolist(),
            y=rows,
            name=name,
            mode="markers",
            marker={
                "color": colour,
                "size": 14,
                "symbol": symbol,
                "line": {"width": 3 if symbol == "line-ns-open" else 0},
            },
            hovertemplate="%{x:.2f}",
        )
        for name, distances, colour, symbol in marks
        if distances is not None
    ]
    furthest = max(max(dot.x) for dot in dots)
    return figure(
        excess,
        *dots,
        height=380,
        legend={"x": 1, "xanchor": "right", "font": {"size": 15}, "itemwidth": 30},
        xaxis={"title": {"text": "Cosine distance"}, "range": [0, furthest + 0.06]},
        yaxis=word_axis(words) | {"autorange": "reversed", "ticklabelstandoff": 6},
    )


def _whiskers(scores: Sequence[Score]) -> dict[str, Any]:
    ends = np.array([(score.value or 0, *(score.interval or (0, 0))) for score in scores])
    return {
        "array": (ends[:, 2] - ends[:, 0]).tolist(),
        "arrayminus": (ends[:, 0] - ends[:, 1]).tolist(),
        "color": GREY,
        "thickness": 3,
        "width": 0,
    }


def _score_axis(scores: Sequence[Score]) -> dict[str, Any]:
    ends = [0, *(end for score in scores for end in score.interval or ())]
    room = 0.08 * (max(ends) - min(ends)) or 1
    return {
        "range": [min(ends) - room / 4, max(ends) + room],
        "tickformat": "" if scores[0].correct is None else ".3~%",
        "nticks": 6,
        "fixedrange": True,
    }


def _two_lines(name: str) -> str:
    title, *source = (literal(part[:34]) for part in name.split(" · ", 1))
    return title + "".join(f'<br><span style="font-size:13px">{part}</span>' for part in source)
