"""Telling a person's use of a widget from a value that the browser has merely sent again."""

from collections.abc import Callable

import streamlit as st
from streamlit.runtime.scriptrunner_utils.script_run_context import ThreadState, get_script_run_ctx


def is_fragment_run() -> bool:
    return bool(getattr(get_script_run_ctx(), "fragment_ids_this_run", None))


def came_with_a_poll() -> bool:
    """In a callback: whether it was called for a fragment that the widget is no part of.

    A progress bar or a count of votes polls with the value of every widget. Streamlit takes a
    value from before the last redraw for a change, and counts twice a press that is still on its
    way. A real use of a widget outside a fragment reruns the whole page.
    """
    return is_fragment_run() and not ThreadState.get().in_fragment_callback


def unless_stale(key: str, on_change: Callable[[], None]) -> Callable[[], None]:
    """The callback for the widget that is about to be drawn under `key`."""
    drawn = st.session_state.get(key)

    def changed() -> None:
        if came_with_a_poll():
            st.session_state[key] = drawn
        else:
            on_change()

    return changed
