"""Telling a person's use of a widget from a value that the browser has merely sent again."""

from collections.abc import Callable
from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner_utils.script_run_context import ThreadState, get_script_run_ctx


def is_fragment_run() -> bool:
    return bool(_running_fragments())


def _running_fragments() -> list[str]:
    return getattr(get_script_run_ctx(), "fragment_ids_this_run", None) or []


def came_with_a_poll() -> bool:
    """In a callback: whether it was called for a fragment that the widget is no part of.

    A progress bar, a count of votes or a map's zoom reports with the value of every widget.
    Streamlit takes a value from before the last redraw for a change, and counts twice a press that
    is still on its way. A real use of a widget reruns its own fragment, or the whole page.
    """
    return is_fragment_run() and ThreadState.get().fragment_id not in _running_fragments()


def unless_stale(key: str, on_change: Callable[[], None]) -> Callable[[], None]:
    """The callback for the widget that is about to be drawn under `key`."""
    drawn = st.session_state.get(key)

    def changed() -> None:
        if came_with_a_poll():
            st.session_state[key] = drawn
        else:
            on_change()

    return changed


def sent_by(key: str, event: str) -> Any:
    """In a component's callback: what it sent, or None if it has since left the page."""
    return st.session_state.get(key, {}).get(event)
