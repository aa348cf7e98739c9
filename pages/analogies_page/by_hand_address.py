"""Analogies once had a By hand tab. Its addresses lead to the lesson that works the same sum."""

import streamlit as st

from lexiscope.pages.shared import address

LESSON = "09-analogies"
STEP = "1"
TAB_DEFAULTS = {
    "man": ("0.2", "0.2"),
    "king": ("0.3", "0.7"),
    "woman": ("0.6", "0.3"),
    "queen": ("0.7", "0.8"),
}


def follow_by_hand_address() -> None:
    """Leave for the lesson, with the numbers in the address, if it asks for that tab."""
    if address.get("tab") != "By hand":
        return
    rows = [
        f"{word} {address.get(f'{word} x', x)} {address.get(f'{word} y', y)}"
        for word, (x, y) in TAB_DEFAULTS.items()
    ]
    query = {"lesson": LESSON, "step": STEP, f"{LESSON}.{STEP}.vectors": "; ".join(rows)}
    if address.presenting():
        query["present"] = "1"
    st.switch_page("pages/lessons.py", query_params=query)
