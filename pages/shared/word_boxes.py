"""Boxes for words and lists of words, which start on a preset and are kept in the address."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from lexiscope.pages.shared.text import say

KEPT: dict[str, Any] = {"bind": "query-params", "persist_state": "page"}
BARE: dict[str, Any] = {"label_visibility": "collapsed", **KEPT}
MOST_NAMED = 12


def text_box(label: str, key: str, default: str, preset: object = None, **options: Any) -> str:
    """It goes back to `default` when `preset` changes, and follows `default` until it is edited."""
    state = st.session_state
    old_default, old_preset = state.get(f"began {key}", (default, preset))
    state[f"began {key}"] = (default, preset)
    if preset != old_preset or (default != old_default and state.get(key) == old_default):
        state[key] = default
    return st.text_input(label, default, key=key, **KEPT | options)[:5000]


def say_left_out(missing: Sequence[str]) -> None:
    if missing:
        more = f" and {len(missing) - MOST_NAMED} more" if len(missing) > MOST_NAMED else ""
        named = ", ".join(word[:40] for word in missing[:MOST_NAMED])
        say(f"Left out, as this space lacks them: {named}{more}.", "quiet")
