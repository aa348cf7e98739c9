"""Reviewing the categories: the least confident first, corrected in place, and the sheet back."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from lexiscope.engine.fingerprint import fingerprint
from lexiscope.engine.flows.categories.corrections import SavedCorrections
from lexiscope.engine.flows.categories.result import (
    CORRECTION,
    Categorised,
    by_row,
    categorised_sheet,
)
from lexiscope.engine.reports.snippet import Variable
from lexiscope.pages.shared.downloads import table_downloads
from lexiscope.pages.shared.pickers import chosen_name
from lexiscope.pages.shared.reporting import repeat, report, step
from lexiscope.pages.shared.text import notice, say

NAME = "Least confident first"
EDITOR = "review editor"


@dataclass
class Editor:
    """The column of corrections: as the widget `key` was first drawn, and as it is on the screen.

    A widget must keep the data that it began with, and reports only the cells that differ from it.
    """

    subject: str
    number: int
    began: list[str | None]
    shown: list[str | None]

    @property
    def key(self) -> str:
        return f"review-{self.number}"

    def changes(self, edited_rows: dict[Any, dict[str, Any]]) -> dict[int, str | None]:
        """The cells that have changed on the screen since the last call, by their place."""
        now = list(self.began)
        for place, cells in edited_rows.items():
            now[int(place)] = cells.get(CORRECTION, now[int(place)])
        changed = {place: cell for place, cell in enumerate(now) if cell != self.shown[place]}
        self.shown = now
        return changed


def categorising_call(result: Categorised, **options: Any) -> Variable:
    """The Python that gives a result again, with its corrections."""
    corpus = result.corpus
    if result.corrections:
        options["corrections"] = by_row(corpus, result.corrections)
    if not result.pending:
        return step("categorised", "lx.categorise({}, {options})", corpus, **options)
    template = "lx.categorise({}, {options}).corrected({})"
    return step("categorised", template, corpus, by_row(corpus, result.pending), **options)


def show_review(result: Categorised, saved: SavedCorrections, call: Variable) -> None:
    sheet = partial(categorised_sheet, result.corpus, result.final, result.RUNNERS_UP)
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.container(width="content"):
            table_downloads(sheet, f"{chosen_name('corpus')} categorised", result=True)
        st.button(
            "Refit", disabled=not result.pending, icon=":material/refresh:", on_click=saved.refit
        )
        say(_guidance(result))
    frame = result.review
    report().add_table(NAME, frame)
    repeat(NAME, "{}.review", call)
    _edit(result, saved, frame)
    for note in result.notes:
        notice(note, "note")


def _edit(result: Categorised, saved: SavedCorrections, frame: pd.DataFrame) -> None:
    documents = result.reviewed_documents.tolist()
    subject = fingerprint(saved.key, documents, result.categories, frame.drop(columns=CORRECTION))
    editor = _editor(subject, [result.shown_corrections.get(each) for each in documents])

    def save() -> None:
        changes = editor.changes(st.session_state[editor.key]["edited_rows"])
        saved.change({documents[place]: label for place, label in changes.items()})

    config = st.column_config
    st.data_editor(
        frame.assign(**{CORRECTION: pd.array(editor.began, "string")}),
        height=300,
        hide_index=True,
        disabled=[name for name in frame if name != CORRECTION],
        placeholder="",
        key=editor.key,
        on_change=save,
        column_config={
            "Row": config.NumberColumn(width=55),
            "Text": config.TextColumn(width=330),
            "Predicted": config.TextColumn(width=210),
            "Confidence": config.ProgressColumn(format="%.2f", min_value=0, max_value=1, width=115),
            CORRECTION: config.SelectboxColumn(options=result.categories, width=210),
        },
    )


def _editor(subject: str, cells: list[str | None]) -> Editor:
    """The editor on the screen if it still shows what is saved, so that it keeps its place."""
    last: Editor | None = st.session_state.get(EDITOR)
    if last and last.key in st.session_state and (last.subject, last.shown) == (subject, cells):
        return last
    editor = Editor(subject, last.number + 1 if last else 0, cells, cells)
    st.session_state[EDITOR] = editor
    return editor


def _guidance(result: Categorised) -> str:
    corrected = len(result.shown_corrections)
    if result.predictions.given.all() and not corrected:
        return "Every row has a label. Add another sheet, and take its examples from this one."
    text = "Least confident first. Choose a correction in the table"
    text += f"; {corrected:,} saved." if corrected else ", then refit."
    unassigned = int(result.final.unassigned.sum())
    if unassigned:
        text += f" {unassigned:,} with no known word stay unassigned."
    return text
