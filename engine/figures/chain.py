"""Rules as a diagram: facts in boxes, joined from left to right through numbered rules."""

import textwrap
from collections.abc import Sequence
from typing import Any

import plotly.graph_objects as go

from lexiscope.engine.analysis.expert.chaining import ASKED, FAILED, PROVED, SOUGHT, TOLD, Step
from lexiscope.engine.analysis.expert.rules import Rule, goals_of
from lexiscope.engine.figures.theme import BLUE, GREEN, GREY, ORANGE, RED, figure, literal

Point = tuple[float, float]

LOOKS = {
    "": ("", GREY),
    SOUGHT: ("… ", BLUE),
    TOLD: ("✓ ", GREEN),
    PROVED: ("✓ ", GREEN),
    FAILED: ("✗ ", RED),
    ASKED: ("? ", ORANGE),
}
HALF_BOX = 0.39  # of a column
COLUMN_WIDTH = 200  # pixels, at least
ROW_HEIGHT = 58
LINE_LETTERS = 18


def chain_diagram(rules: list[Rule], goal: str, steps: Sequence[Step]) -> go.Figure:
    """The facts as they stand after these steps. The last step's fact has a heavy outline."""
    places = _places(rules, goal)
    states = {step.fact: step.state for step in steps}
    used = {step.rule: step.state for step in steps if step.rule}
    latest = steps[-1].fact if steps else None
    traces = []
    for rule in rules:
        state = used.get(rule, "")
        if state == SOUGHT and states[rule.conclusion] != SOUGHT:
            state = ""
        traces += _rule_traces(rule, places, rules, LOOKS[state][1])
    boxes = [_box(place, states.get(fact, ""), fact == latest) for fact, place in places.items()]
    names = go.Scatter(
        x=[x for x, _ in places.values()],
        y=[y for _, y in places.values()],
        text=[_label(fact, states.get(fact, "")) for fact in places],
        hovertext=[literal(fact) for fact in places],
        hoverinfo="text",
        mode="text",
    )
    left = min(names.x)
    rows = max(names.y) + 1
    hidden = {"visible": False, "fixedrange": True}
    return figure(
        *traces,
        names,
        height=int(ROW_HEIGHT * rows) + 26,
        margin={"l": 2, "r": 2, "t": 22, "b": 4},
        shapes=boxes,
        showlegend=False,
        xaxis=hidden | {"range": [left - HALF_BOX - 0.02, HALF_BOX + 0.02]},
        yaxis=hidden | {"range": [rows - 0.5, -0.55]},
        meta={"narrowest": int(COLUMN_WIDTH * (1 - left))},
    )


def _places(rules: list[Rule], goal: str) -> dict[str, Point]:
    """A tree from the goal leftwards. A fact that is needed twice stays where it was first met."""
    places: dict[str, Point] = {}
    met: set[str] = set()
    free_row = 0

    def place(fact: str, column: int) -> float:
        nonlocal free_row
        met.add(fact)
        needs = [need for rule in rules if rule.conclusion == fact for need in rule.conditions]
        rows = [place(need, column - 1) for need in needs if need not in met]
        if not rows:
            rows = [free_row]
            free_row += 1
        places[fact] = (column, (rows[0] + rows[-1]) / 2)
        return places[fact][1]

    for fact in (goal, *goals_of(rules)):
        if fact not in met:
            place(fact, 0)
    return places


def _rule_traces(
    rule: Rule, places: dict[str, Point], rules: list[Rule], colour: str
) -> list[go.Scatter]:
    """Lines from the conditions to the rule's number, which touches its conclusion."""
    x, y = places[rule.conclusion]
    rivals = [other for other in rules if other.conclusion == rule.conclusion]
    x -= HALF_BOX + 0.055
    y += 0.9 * ((rivals.index(rule) + 0.5) / len(rivals) - 0.5)
    xs: list[float | None] = []
    ys: list[float | None] = []
    for condition in rule.conditions:
        from_x, from_y = places[condition]
        start = from_x + HALF_BOX
        if 0 < x - start < 0.5:
            xs += [start, x, None]
            ys += [from_y, y, None]
        else:  # it passes other boxes, so it goes along the gap above its own
            xs += [start, start + 0.04, x - 0.07, x, None]
            ys += [from_y, from_y - 0.49, from_y - 0.49, y, None]
    return [
        go.Scatter(x=xs, y=ys, mode="lines", line={"color": colour, "width": 2}, hoverinfo="skip"),
        go.Scatter(
            x=[x],
            y=[y],
            text=[str(rule.line)],
            mode="markers+text",
            marker={"color": colour, "size": 25},
            textfont={"color": "white", "weight": "bold"},
            cliponaxis=False,
            hoverinfo="skip",
        ),
    ]


def _box(place: Point, state: str, is_latest: bool) -> dict[str, Any]:
    x, y = place
    colour = LOOKS[state][1]
    strength = 0.25 if state else 0.06
    return {
        "type": "rect",
        "x0": x - HALF_BOX,
        "x1": x + HALF_BOX,
        "y0": y - 0.42,
        "y1": y + 0.42,
        "fillcolor": f"rgba{(*bytes.fromhex(colour[1:]), strength)}",
        "line": {"color": colour, "width": 4 if is_latest else 1},
        "layer": "below",
    }


def _label(fact: str, state: str) -> str:
    letters = LINE_LETTERS if max(fact) < "\u2e80" else LINE_LETTERS // 2  # Chinese is wide
    lines = textwrap.wrap(fact, letters, max_lines=2, placeholder="…")
    return LOOKS[state][0] + "<br>".join(map(literal, lines))
