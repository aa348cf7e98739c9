"""How a corpus was read: the notes on its reading, and some of its documents."""

from collections.abc import Iterable
from html import escape
from typing import TYPE_CHECKING

import streamlit as st

from lexiscope.pages.shared.text import notice, say

if TYPE_CHECKING:
    import pandas as pd

SHOWN_NOTES = 5
STYLE = """<style>
.lx-documents td { vertical-align: top; }
.lx-documents td:nth-child(2) { overflow-wrap: anywhere; min-width: 14rem; }
</style>"""


def show_notes(notes: list[str]) -> None:
    if notes:
        notice(" ".join(notes[:SHOWN_NOTES]), "note")
    if more := notes[SHOWN_NOTES:]:
        with st.expander("More notes on the reading"):
            for note in more:
                say(note)


def show_documents(preview: "pd.DataFrame") -> None:
    head = _row("th", preview.columns)
    body = "".join(_row("td", cells) for cells in preview.itertuples(index=False))
    st.html(f'{STYLE}<div class="lx-table lx-documents"><table>{head}{body}</table></div>')


def _row(tag: str, cells: Iterable[object]) -> str:
    texts = (f"{cell:,}" if isinstance(cell, int) else str(cell) for cell in cells)
    written = "".join(f'<{tag} dir="auto">{escape(text)}</{tag}>' for text in texts)
    return f"<tr>{written}</tr>"
