"""A categorised sheet on the page: its finding, its downloads, and one view of it."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from lexiscope.engine.flows.categories.corrections import SavedCorrections
from lexiscope.engine.flows.categories.result import Categorised, by_row
from lexiscope.engine.reports.snippet import Variable
from lexiscope.pages.documents_page.handing_back import own_file_downloads
from lexiscope.pages.documents_page.review import show_review
from lexiscope.pages.documents_page.saving import save_menu
from lexiscope.pages.documents_page.summary import summary_view
from lexiscope.pages.shared import choices
from lexiscope.pages.shared.pickers import chosen_name
from lexiscope.pages.shared.reporting import step
from lexiscope.pages.shared.results import show_sentence
from lexiscope.pages.shared.text import notice

REVIEW = "Review"
SUMMARY = "Summary"
Views = Mapping[str, Callable[[Any, Variable], None]]


def categorising_call(result: Categorised, **options: Any) -> Variable:
    """The Python that gives a result again, with its corrections."""
    corpus = result.corpus
    if result.corrections:
        options["corrections"] = by_row(corpus, result.corrections)
    if not result.pending:
        return step("categorised", "lx.categorise({}, {options})", corpus, **options)
    template = "lx.categorise({}, {options}).corrected({})"
    return step("categorised", template, corpus, by_row(corpus, result.pending), **options)


def pick_view(further: Views) -> str:
    return choices.select("Show", "show", [REVIEW, SUMMARY, *further], width=130)


def show_categorised(
    result: Categorised, saved: SavedCorrections, call: Variable, view: str, further: Views
) -> None:
    name = chosen_name("corpus")
    finding, buttons = st.columns([5, 2], vertical_alignment="center")
    with finding:
        show_sentence(result, call, style="answer")
    with buttons, st.container(horizontal=True, horizontal_alignment="right"):
        own_file_downloads(result, f"{name} categorised")
        save_menu(result.sorter, f"Categories of {name}")
    if view == REVIEW:
        show_review(result, saved, call)
    elif view == SUMMARY:
        summary_view(result, call)
        return
    else:
        further[view](result, call)
    for note in result.notes:
        notice(note, "note")
