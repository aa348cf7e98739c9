"""Choices that are made in the browser, such as a map's zoom or a player's place."""

import streamlit as st

from lexiscope.pages.shared import address
from lexiscope.pages.shared.results import component
from lexiscope.pages.shared.stale_values import sent_by

LONGEST_VALUE = 200


@st.fragment
def follow_browser(key: str, name: str) -> None:
    """The browser puts `key` in the address, and says so here. Nothing else reruns.

    `name` is that of the map or player that makes the choice.
    """
    element = f"{key}-{name}"

    def changed() -> None:
        value = sent_by(element, "value")
        if isinstance(value, str):
            address.put(key, value[:LONGEST_VALUE])

    data = {"key": key, "value": address.get(key)}
    component("address")(data=data, key=element, on_value_change=changed)
