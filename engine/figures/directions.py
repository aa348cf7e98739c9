"""Directions in a space: analogies and sums as arrows, words on axes, and ranked answers."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import NDArray

from lexiscope.engine.analysis.analogies.arithmetic import written
from lexiscope.engine.analysis.analogies.offsets import Pairs, flatten_pairs, flatten_sum
from lexiscope.engine.analysis.analogies.solving import Ranking
from lexiscope.engine.analysis.analogies.weat import Weat
from lexiscope.engine.figures.bars_and_curves import bars
from lexiscope.engine.figures.heat_map import shortened, word_axis
from lexiscope.engine.figures.labelled import label_annotations, labelled_points
from lexiscope.engine.figures.theme import BLUE, GREEN, GREY, ORANGE, RED, figure, literal
from lexiscope.engine.spaces.space import Space

HEIGHT = 340
WIDTH = 600


def answer_bars(
    space: Space, ranking: Ranking, title: str = "Cosine", top: int = 8, height: int = HEIGHT
) -> go.Figure:
    """The best answers. Words of the question that would be among them are there too, in grey."""
    answers = ranking.top(top)
    cut = answers[-1][1] if answers else -np.inf
    inputs = {row: float(ranking.scores[row]) for row in ranking.inputs}
    shown = sorted([*(item for item in inputs.items() if item[1] >= cut), *answers], key=_falling)
    labels, colours = [], []
    for row, _ in shown:
        if row in inputs:
            labels.append(f"{space.labels[row]} (input)")
            colours.append(GREY)
        else:
            labels.append(space.labels[row])
            colours.append(ORANGE if row == answers[0][0] else BLUE)
    drawn = bars(labels, {title: [score for _, score in shown]}, height=height)
    return drawn.update_traces(marker_color=colours)


def pair_arrows(
    space: Space, pairs: Pairs, height: int = HEIGHT, width: int = WIDTH, size: int = 18
) -> go.Figure:
    """An arrow for each pair; dotted sides close the parallelogram of two."""
    points = np.stack(flatten_pairs(space, pairs), axis=1).reshape(-1, 2)
    labels = [space.labels[row] for pair in pairs for row in pair]
    arrows = [(row, row + 1) for row in range(0, len(points), 2)]
    colours = [BLUE, ORANGE] * len(pairs)
    if len(pairs) == 2:
        return _diagram(points, labels, colours, arrows, [(0, 2), (1, 3)], height, width, size)
    # A family fills the picture both ways, with first words to the left and second to the right.
    height = max(height, (size + 8) * (len(pairs) + 2))
    pixels = (
        points / np.maximum(np.ptp(points, axis=0), 1e-6) * (width - 8 * size, height - 4 * size)
    )
    drawn = labelled_points(pixels, [""] * len(labels), colours, arrows, height, width, size)
    notes = [note for note in drawn.layout.annotations if note.axref]
    for side, anchor in enumerate(("right", "left")):
        x, y = pixels[side::2].T.tolist()
        notes += [
            {"x": across, "y": up, "text": literal(shortened(label)), "font": {"size": size}}
            | {"xanchor": anchor, "xshift": 16 * side - 8, "showarrow": False}
            for across, up, label in zip(x, _spread(y, size + 1), labels[side::2], strict=True)
        ]
    drawn.layout.annotations = notes
    return drawn.update_traces(hovertext=list(map(literal, labels)))


def sum_arrows(
    space: Space, weights: dict[int, float], answer: int, height: int = HEIGHT, width: int = WIDTH
) -> go.Figure:
    """Each term is a step from the end of the last one; the dotted line is the whole sum."""
    path, found = flatten_sum(space, weights, answer)
    labels = ["", *written(space, weights), space.labels[answer]]
    colours = [GREY, *(BLUE if weight > 0 else RED for weight in weights.values()), ORANGE]
    arrows = [*((row, row + 1) for row in range(len(weights))), (0, len(path))]
    points = np.vstack([path, found])
    return _diagram(points, labels, colours, arrows, [(0, len(weights))], height, width, 22)


def plane_analogy(space: Space, a: int, b: int, c: int, height: int = HEIGHT) -> go.Figure:
    """Two-dimensional vectors as they are, with the step from a to b taken again from c."""
    given = space.vectors.astype(float).round(4)
    labels = [f"{word} [{x:g}, {y:g}]" for word, (x, y) in zip(space.labels, given, strict=True)]
    points = np.vstack([given, given[b] - given[a] + given[c], (0, 0)])
    reached, origin = len(given), len(given) + 1
    colours = [BLUE] * len(given) + [ORANGE, GREY]
    arrows, spokes = [(a, b), (c, reached)], [(origin, row) for row in (a, b, c)]
    drawn = _diagram(points, [*labels, "", ""], colours, arrows, spokes, height, WIDTH, 20)
    drawn.update_layout(meta={"narrowest": WIDTH})
    return drawn.update_xaxes(visible=True).update_yaxes(visible=True)


def axes_figure(
    labels: Sequence[str],
    points: NDArray[np.floating],
    x_ends: Sequence[str],
    y_ends: Sequence[str] | None,
    height: int = HEIGHT,
    width: int = 800,
) -> go.Figure:
    """Words by their cosines with two axes, whose ends are named. Without `y_ends`, y is hidden."""
    reach = 1.2 * np.maximum(np.abs(points).max(axis=0), 0.05)
    pixels = np.array([width - 80, height - 70])
    # Labels are laid out in pixels, since the two axes have scales of their own.
    spots = (points / reach + 1) / 2 * pixels
    zero_lines = [np.array([(0.5, 0), (0.5, 1)]) * pixels]
    if y_ends is not None:
        zero_lines.append(np.array([(0, 0.5), (1, 0.5)]) * pixels)
    notes = label_annotations(spots, labels, np.zeros(2), pixels, 1, lines=zero_lines)
    for note in notes:
        note["x"], note["y"] = (np.array([note["x"], note["y"]]) / pixels * 2 - 1) * reach

    def axis(ends: Sequence[str], far: float) -> dict[str, Any]:
        low, high = (f"<b>{literal(shortened(end))}</b>" for end in ends)
        title = {"text": f"← {low} · {high} →", "font": {"size": 20}, "standoff": 12}
        return {"title": title, "range": [-far, far], "zerolinewidth": 2, "showgrid": False}

    dots = go.Scatter(
        x=points[:, 0].tolist(),
        y=points[:, 1].tolist(),
        mode="markers",
        marker={"color": BLUE, "size": 11},
        hovertext=list(map(literal, labels)),
        hovertemplate="%{hovertext}<br>%{x:.2f}, %{y:.2f}<extra></extra>",
    )
    x_axis = axis(x_ends, reach[0])
    if y_ends is None:
        y_axis = {"range": [-reach[1], reach[1]], "visible": False}
        dots.hovertemplate = "%{hovertext}<br>%{x:.2f}<extra></extra>"
    else:
        y_axis = axis(y_ends, reach[1])
    return figure(
        dots,
        height=height,
        meta={"narrowest": min(width, WIDTH)},
        margin={"t": 0},
        xaxis=x_axis,
        yaxis=y_axis,
        annotations=notes,
    )


def leanings_figure(
    labels: Sequence[str], result: Weat, in_x: int, names: Sequence[str], height: int = HEIGHT
) -> go.Figure:
    """A bar for each target, sorted by how it leans. `names` are those of X, Y, A and B."""
    order = np.argsort(-result.leanings, kind="stable")
    places = np.argsort(order)
    groups = [
        go.Bar(
            x=places[group].tolist(),
            y=result.leanings[group].tolist(),
            name=literal(name),
            marker={"color": colour},
            hovertext=list(map(literal, labels[group])),
            hovertemplate="%{hovertext}: %{y:.3f}<extra></extra>",
        )
        for group, name, colour in zip(
            (slice(in_x), slice(in_x, None)), names[:2], (BLUE, ORANGE), strict=True
        )
    ]
    words = word_axis([labels[row] for row in order], 1 + len(labels) // 55)
    return figure(
        *groups,
        height=height,
        barmode="overlay",
        xaxis=words | {"tickangle": -60, "tickfont": {"size": 16 if len(labels) < 30 else 13}},
        yaxis={"title": {"text": literal(f"← {names[3]} · {names[2]} →")}},
    )


def chance_figure(result: Weat, height: int = HEIGHT) -> go.Figure:
    """The effect sizes of other splits of the targets, and a line at the real one."""
    counts, edges = np.histogram(result.chance, 40, (-2, 2))
    middles = (edges[:-1] + edges[1:]) / 2
    pile = go.Bar(x=middles.tolist(), y=counts.tolist(), marker={"color": GREY}, hoverinfo="skip")
    line = {"type": "line", "x0": result.effect, "x1": result.effect, "y0": 0, "y1": 0.92}
    note = {"x": result.effect, "y": 0.92, "yref": "paper", "yanchor": "bottom", "showarrow": False}
    return figure(
        pile,
        height=height,
        bargap=0.05,
        shapes=[line | {"yref": "paper", "line": {"color": GREEN, "width": 4}}],
        annotations=[note | {"text": "real lists"}],
        xaxis={"title": {"text": "Effect size of shuffled lists"}, "zeroline": False},
        yaxis={"visible": False},
    )


def _diagram(
    points: NDArray[np.floating],
    labels: Sequence[str],
    colours: Sequence[str],
    arrows: Sequence[tuple[int, int]],
    dotted: Sequence[tuple[int, int]],
    height: int,
    width: int,
    size: int,
) -> go.Figure:
    """Labelled points with arrows and dotted lines."""
    drawn = labelled_points(points, labels, colours, arrows, height, width, size, dotted)
    drawn.layout.annotations = [
        note for note in drawn.layout.annotations if note.text or note.axref
    ]
    style = {"mode": "lines", "line": {"color": GREY, "dash": "dot"}, "hoverinfo": "skip"}
    for ends in dotted:
        x, y = points[list(ends)].T.tolist()
        drawn.add_scatter(x=x, y=y, showlegend=False, **style)
    return drawn


def _spread(heights: Sequence[float], gap: float) -> list[float]:
    """The heights in the same order and at least `gap` apart, pushed up and down alike."""
    order, steps = np.argsort(heights), gap * np.arange(len(heights))
    slack = np.asarray(heights)[order] - steps
    pushed = (np.maximum.accumulate(slack) + np.minimum.accumulate(slack[::-1])[::-1]) / 2
    return list((pushed + steps)[np.argsort(order)])


def _falling(item: tuple[int, float]) -> float:
    return -item[1]
