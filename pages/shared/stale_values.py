"""Telling a person's change of a widget from an old value that the browser has sent again."""

from collections.abc import Callable

import streamlit as st
from streamlit.runtime.scriptrunner_utils.script_run_context import ThreadState, get_script_run_ctx


def unless_stale(key: str, on_change: Callable[[], None]) -> Callable[[], None]:
    """The callback for the widget that is about to be drawn under `key`.

    A progress bar or a count of votes polls with the value of every widget. If the poll set out
    before the page was redrawn, Streamlit takes those old values for changes. A real change to a
    widget outside a fragment reruns the whole page, so one that comes with a fragment is undone.
    """
    drawn = st.session_state.get(key)

    def changed() -> None:
        is_fragment_run = bool(getattr(get_script_run_ctx(), "fragment_ids_this_run", None))
        if is_fragment_run and not ThreadState.get().in_fragment_callback:
            st.session_state[key] = drawn
        else:
            on_change()

    return changed
