"""An exhibit on a page: a widget for each of its inputs, and its outcome."""

from typing import Any

import streamlit as st

from lexiscope.engine.lessons.exhibit import LONGEST, Field, Outcome, Value
from lexiscope.pages.documents_page.models import offer_minilm
from lexiscope.pages.inside_page.player import show_player
from lexiscope.pages.shared.results import chart
from lexiscope.pages.shared.text import formula, say

SLIDER_STEPS = 20  # a whole number with a wider range than this is typed


def exhibit_input(field: Field, value: Any, key: str) -> Value:
    kept: dict[str, Any] = {"label": field.label, "key": key, "bind": "query-params"}
    if field.kind is bool:
        return st.toggle(value=value, **kept)
    if field.choices:
        width = 80 + 9 * max(map(len, field.choices))
        return st.selectbox(
            options=field.choices, index=field.choices.index(value), width=width, **kept
        )
    if field.between:
        low, high = map(field.kind, field.between)
        if field.kind is int and high - low <= SLIDER_STEPS:
            return st.slider(min_value=low, max_value=high, value=value, width=140, **kept)
        digits = "%d" if field.kind is int else "%g"
        return st.number_input(
            min_value=low, max_value=high, value=value, format=digits, width=150, **kept
        )
    if field.lines and "\n" in value:
        return st.text_area(value=value, max_chars=LONGEST, height="content", **kept)
    return st.text_input(
        value=value, max_chars=LONGEST, width="stretch" if " " in value else 150, **kept
    )


def show_outcome(outcome: Outcome, key: str) -> None:
    columns = st.columns(len(outcome.pictures), vertical_alignment="center")
    for column, (name, picture) in zip(columns, outcome.pictures.items(), strict=True):
        with column:
            if isinstance(picture, str):
                show_player(picture, f"player-{key}".replace("_", "-"))
            else:
                chart(picture, name)
    if outcome.reading:
        with st.container(horizontal=True, wrap=False, key="lesson-reading"):
            say(outcome.reading)
            if outcome.formula:
                formula(outcome.formula)
    if outcome.wants_minilm:
        offer_minilm()
