"""Addresses of Change of meaning from when it was a tab of Evaluate."""

import streamlit as st

PRESET = "State of the Union"
PRESET_CHOICES = {"corpus": ["sotu"], "column": ["year"], "at": ["1900"]}


def forward_change_of_meaning() -> None:
    """With no choice of what to compare, it showed the addresses before 1900 and since."""
    if st.query_params.get("tab") != "Change of meaning":
        return
    query = {key: st.query_params.get_all(key) for key in st.query_params}
    if query.get("compare", [PRESET])[-1] == PRESET:
        unused = ("compare", "side1", "side2")
        query = {key: values for key, values in query.items() if key not in unused} | PRESET_CHOICES
    st.switch_page("pages/groups.py", query_params=query)
