"""Categorise with a categoriser that was saved from another sheet."""

from dataclasses import replace
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.errors import Refusal
from lexiscope.engine.flows.categories.corrections import SavedCorrections, Source
from lexiscope.engine.flows.categories.saved import KINDS, categorise_from_saved, needs_vectors
from lexiscope.engine.flows.categories.stored import Stored
from lexiscope.engine.workspace.decisions.sorters import Sorter
from lexiscope.engine.workspace.people import showcase
from lexiscope.pages.documents_page.categorised import (
    categorising_call,
    pick_view,
    show_categorised,
)
from lexiscope.pages.documents_page.examples import VIEWS, pick_brought
from lexiscope.pages.documents_page.running import PageRunner
from lexiscope.pages.documents_page.saving import files_menu, offer_file, saved_of
from lexiscope.pages.shared import choices
from lexiscope.pages.shared.document_spaces import pick_words
from lexiscope.pages.shared.reporting import report
from lexiscope.pages.shared.visitor import workspace


def saved_view(corpus: Corpus, controls: DeltaGenerator, usual: Source) -> None:
    options: dict[str, Any] = {}
    with controls:
        sorter = _pick_categoriser(usual.saved)
        stored = sorter.facts_as(Stored)
        further = VIEWS if sorter.kind == "examples" else {}
        view = pick_view(further)
        if needs_vectors(sorter):
            options["model"] = pick_brought("This sheet's vectors", "sheet-vectors", corpus)
        if stored.own_words:
            options["words"] = pick_words()
    saved = SavedCorrections(workspace(), corpus, sorter, stored.label_column)
    record = saved.read()
    result = categorise_from_saved(
        corpus,
        sorter,
        corrections=record.learnt_labels,
        run=PageRunner(),
        showcase=showcase(),
        **options,
    )
    result = replace(result, pending=record.pending_labels)

    call = categorising_call(result, saved=sorter.name, **options)
    if not options:
        command = ["classify", "--out", "categorised.xlsx", "--", sorter.name, "NEW"]
        report().commands["Categorise a sheet"] = command
    show_categorised(result, saved, call, view, further)


def _pick_categoriser(usual: str | None) -> Sorter:
    picker = st.container(width="content")
    menu = files_menu("saved", KINDS)
    saved = saved_of(KINDS)
    if not saved:
        remedy = "Categorise a sheet and press Save, or open Files."
        if saved_of(["themes"]):
            remedy = f"Your saved themes are under Themes. {remedy}"
        raise Refusal(f"No categoriser is saved yet. {remedy}")
    with picker:
        first = usual if usual in saved else None
        name = choices.select("Categoriser", "saved", list(saved), first, strict=True, width=200)
    sorter = saved[name]
    with menu:
        offer_file("saved", sorter)
    return sorter
