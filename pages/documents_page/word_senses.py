"""What a contextual model sees and static vectors do not. The lessons show the same exhibits."""

import streamlit as st

from lexiscope.engine.lessons.exhibit import fields_of
from lexiscope.engine.lessons.exhibits import attending, contextual
from lexiscope.pages.lessons_page.exhibits import exhibit_input, show_exhibit
from lexiscope.pages.shared import choices

EXHIBITS = {
    "One word, two senses": contextual.two_senses,
    "Word order": contextual.word_order,
    "Attention": attending.attention,
}


def context_view() -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        title = choices.select("Test", "test", list(EXHIBITS), width=220)
        exhibit = EXHIBITS[title]
        values = {
            name: exhibit_input(field, field.default, f"{exhibit.__name__}.{name}")
            for name, field in fields_of(exhibit).items()
        }
    show_exhibit(exhibit, values, "context")
