"""The Hall button of a shared app. Its dialog may be on the projector, so it names nobody."""

from importlib import import_module

import streamlit as st

from lexiscope.pages.server.welcome import is_shared
from lexiscope.pages.shared.text import explained
from lexiscope.pages.shared.visitor import is_owner

# Imported when opened: they bring every exhibit, which most pages never need.
TABS = {"Join": "joining", "Ask the hall": "asking", "Homework": "setting_homework"}


def hall_button(presenting: bool) -> None:
    if not is_shared():
        return
    if not is_owner():
        st.html('<a class="lx-follow" href="./hall">Follow the lecture</a>', width="content")
    elif presenting:
        if st.button("Hall, QR", key="hall-button-presenting", type="tertiary"):
            _dialog()
    elif st.button("Hall", key="hall-button", type="tertiary", icon=":material/qr_code_2:"):
        _dialog()


@st.dialog("Hall", width="large", on_dismiss="rerun")
def _dialog() -> None:
    tabs = st.tabs(list(TABS), key="hall-tab", on_change="rerun")
    for tab, module in zip(tabs, TABS.values(), strict=True):
        if tab.open:
            with tab, explained():
                import_module(f"lexiscope.pages.hall.{module}").show()
