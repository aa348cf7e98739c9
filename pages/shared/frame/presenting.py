"""Presentation mode: large type, no menus, and keys or a clicker to step."""

import streamlit as st

from lexiscope.pages.shared.address import forget, put
from lexiscope.pages.shared.results import component

HIDE_KEYS = "<style>.st-key-keys { position: absolute; }</style>"


def presenter(presenting: bool) -> None:
    """The button that enters or leaves the mode, and the listener for keys."""
    if presenting:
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
