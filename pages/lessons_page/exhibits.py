"""An exhibit on a page: a widget for each of its inputs, and its outcome."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from lexiscope.engine.lessons.exhibit import LONGEST, Exhibit, Field, Value, outcome_of
from lexiscope.pages.hall.voting import show_to_phones
from lexiscope.pages.inside_page.player import show_player
from lexiscope.pages.shared import choices
from lexiscope.pages.shared.model_offers import offer_model
from lexiscope.pages.shared.reporting import repeat, step
from lexiscope.pages.shared.results import chart
from lexiscope.pages.shared.text import formula, say

SLIDER_STEPS = 20  # a whole number with a wider range than this is typed
SHORT_TEXT = 18  # characters; a longer text gets a box that wraps and grows
MANY_LINES = "One to a line"  # in a box without this placeholder, keys.js lets Enter end the edit


def exhibit_input(field: Field, value: Any, key: str) -> Value:
    if field.kind is bool:
        return choices.toggle(field.label, key, value)
    if field.choices:
        width = 80 + 9 * max(map(len, field.choices))
        return choices.select(field.label, key, field.choices, value, width=width)
    if field.between:
        low, high = map(field.kind, field.between)
        if field.kind is int and high - low <= SLIDER_STEPS:
            return choices.slider(field.label, key, low, high, value, width=140)
        digits = "%d" if field.kind is int else "%g"
        return choices.number(field.label, key, low, high, value, format=digits, width=150)
    if field.lines or len(value) > SHORT_TEXT:
        hint = MANY_LINES if "\n" in value else None
        return choices.text(
            field.label,
            key,
            value,
            area=True,
            max_chars=LONGEST,
            height="content",
            placeholder=hint,
        )
    width_of_box = "stretch" if " " in value else max(150, 50 + 10 * len(value))
    return choices.text(field.label, key, value, max_chars=LONGEST, width=width_of_box)


def show_exhibit(exhibit: Exhibit, values: Mapping[str, Value], key: str) -> None:
    with st.spinner("Working it out"):
        outcome = outcome_of(exhibit, values)
    show_to_phones(outcome)
    call = step("exhibit", "lx.exhibit({}, {options})", exhibit.__name__, **values)
    columns = st.columns(outcome.widths or len(outcome.pictures), vertical_alignment="center")
    for column, (name, picture) in zip(columns, outcome.pictures.items(), strict=True):
        with column:
            if isinstance(picture, str):
                show_player(picture, f"player-{key}".replace("_", "-"))
            else:
                chart(picture, name)
                repeat(name, "{}.pictures[{}]", call, name)
    if outcome.reading:
        with st.container(horizontal=True, wrap=False, key="lesson-reading"):
            say(outcome.reading)
            repeat("Reading", "{}.reading", call)
            if outcome.formula:
                formula(outcome.formula)
    if outcome.wants_model:
        offer_model(outcome.wants_model)
