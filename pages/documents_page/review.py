"""Reviewing the categories: any row, the least confident first, corrected in place."""

import math
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd
import streamlit as st

from lexiscope.engine.corpus.sheets import row_numbers
from lexiscope.engine.fingerprint import fingerprint
from lexiscope.engine.flows.categories.corrections import SavedCorrections
from lexiscope.engine.flows.categories.from_examples import FromExamples
from lexiscope.engine.flows.categories.result import Categorised
from lexiscope.engine.flows.categories.review import CORRECTION, STATES, Review
from lexiscope.engine.reports.snippet import Variable
from lexiscope.pages.documents_page.running import PageRunner
from lexiscope.pages.shared import address, choices
from lexiscope.pages.shared.reporting import repeat, report
from lexiscope.pages.shared.text import say

NAME = "Least confident first"
EDITOR = "review editor"
PAGE_KEY = "review-page"
WITHDRAW = "↩ Withdraw my correction"
LATEST = 8  # corrections that are listed in the menu
LINE = 55  # characters of a text in one line of its cell
LINE_HEIGHT = 22
MOST_LINES = 5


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


def show_review(result: Categorised, saved: SavedCorrections, call: Variable) -> None:
    controls = st.container(horizontal=True, vertical_alignment="center")
    with controls:
        filters = _pick_filters(result)
    review = result.find(**filters, run=PageRunner())
    with controls:
        review = replace(review, page=_pick_page(review))
        categories = _corrections_menu(result, saved)
        st.button(
            "Refit",
            disabled=not result.pending,
            icon=":material/refresh:",
            on_click=saved.refit,
            help="Learn from the new corrections. They count in the download already.",
        )
    say(f"{review.summary} {_guidance(result)}", "quiet")
    report().add_table(NAME, review.table)
    repeat(NAME, "{}.find({options}).table", call, **filters, page=review.page)
    if len(review.documents):
        _edit(review, saved, categories)


def _pick_filters(result: Categorised) -> dict[str, Any]:
    look: dict[str, Any] = {"on_change": lambda: address.forget(PAGE_KEY), **choices.HIDDEN_LABEL}
    hint = "Search any column, or a row's number"
    search = choices.text("Search the rows", "find", placeholder=hint, max_chars=200, **look)
    names = {"": "Every category"} | {name: name for name in result.categories}
    category = choices.select("In category", "in", names, width=190, **look)
    states = {key: title for key, title in STATES.items() if key != "new" or result.far is not None}
    only = choices.select("Which rows", "only", states, width=150, **look)
    return {"search": search, "category": category or None, "only": only}


def _pick_page(review: Review) -> int:
    if review.pages == 1:
        return 1
    pages = {str(page): f"Page {page}" for page in range(1, review.pages + 1)}
    return int(choices.select("Page", PAGE_KEY, pages, width=120, **choices.HIDDEN_LABEL))


def _corrections_menu(result: Categorised, saved: SavedCorrections) -> list[str]:
    """The latest corrections, each with its way back. Gives the categories to choose from."""
    categories = result.categories
    corrections = result.shown_corrections
    with st.popover("Corrections", icon=":material/undo:", help="See or withdraw your corrections"):
        if not corrections:
            say(f"None yet. Double-click a cell under “{CORRECTION}” to make one.")
        elif len(corrections) > LATEST:
            say("The latest. Choose “Corrected” in place of “All rows” to see them all.")
        rows = row_numbers(result.corpus)
        for document in reversed(list(corrections)[-LATEST:]):
            text = result.corpus.texts[document].as_py()
            words, button = st.columns([4, 1], vertical_alignment="center", width=600)
            with words:
                say(f"Row {rows[document]}, “{text[:60]}”: {corrections[document]}")
            with button:
                key = f"withdraw-{document}"
                st.button("Withdraw", key=key, on_click=saved.change, args=({document: None},))
        if isinstance(result, FromExamples):
            new = choices.text("A new category, to choose in the table", "new-category").strip()
            if new and new not in categories:
                categories.append(new)
    return categories


def _edit(review: Review, saved: SavedCorrections, categories: list[str]) -> None:
    frame = review.table
    documents = review.documents.tolist()
    subject = fingerprint(saved.key, documents, categories, frame.drop(columns=CORRECTION))
    editor = _editor(subject, [review.result.shown_corrections.get(each) for each in documents])

    def save() -> None:
        changes = editor.changes(st.session_state[editor.key]["edited_rows"])
        saved.change(
            {
                documents[place]: None if label == WITHDRAW else label
                for place, label in changes.items()
            }
        )

    lines = min(math.ceil(frame["Text"].str.len().quantile(0.9) / LINE), MOST_LINES)
    config = st.column_config
    st.data_editor(
        frame.assign(**{CORRECTION: pd.array(editor.began, "string")}),
        height=380,
        row_height=None if lines < 2 else 12 + LINE_HEIGHT * lines,
        hide_index=True,
        disabled=[name for name in frame if name != CORRECTION],
        placeholder="",
        key=editor.key,
        on_change=save,
        column_config={
            "Row": config.NumberColumn(width=55),
            "Text": config.TextColumn(width=400, help="Double-click a text to read all of it"),
            "Predicted": config.TextColumn(width=180),
            "Confidence": config.ProgressColumn(format="%.2f", min_value=0, max_value=1, width=115),
            CORRECTION: config.SelectboxColumn(options=[WITHDRAW, *categories], width=180),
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
    text = "Double-click a text to read all of it. Choose a correction in the table"
    text += f"; {corrected:,} saved." if corrected else ", then refit."
    unassigned = int(result.final.unassigned.sum())
    if unassigned:
        text += f" {unassigned:,} with no known word stay unassigned."
    return text
