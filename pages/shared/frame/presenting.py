"""Presentation mode: large type, no menus, and keys or a clicker to step."""

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from lexiscope.pages.shared.address import forget, presenting, put
from lexiscope.pages.shared.results import component

HIDE_KEYS = "<style>.st-key-keys { position: absolute; }</style>"


def keep_presenting(*, is_new_page: bool) -> None:
    """A link to another page stays in the mode. Back and Forward go by their own address."""
    went_back = getattr(get_script_run_ctx(), "is_history_navigation", False)
    if is_new_page and not went_back and st.session_state.get("was presenting"):
        put("present", "1")
    st.session_state["was presenting"] = presenting()


def presenter(is_presenting: bool) -> None:
    """The button that enters or leaves the mode, and the listener for keys."""
    if is_presenting:
        st.button(
            "Leave (Esc)", "stop-presenting", on_click=forget, args=("present",), type="tertiary"
        )
    else:
        st.button(
            "Present",
            "start-presenting",
            "Large type and no menus. Arrow keys or a clicker step; Escape leaves.",
            on_click=put,
            args=("present", "1"),
            type="tertiary",
            icon=":material/co_present:",
        )
    st.html(HIDE_KEYS)
    component("keys")(key="keys", width=1, height=1)
