"""Saved themes applied to this sheet, with the rows that fit none of them."""

from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.flows.themes.saved import apply_themes, needs_vectors
from lexiscope.engine.workspace.people import showcase
from lexiscope.pages.documents_page.handing_back import own_file_downloads
from lexiscope.pages.documents_page.models import brought_vectors
from lexiscope.pages.documents_page.running import PageRunner
from lexiscope.pages.documents_page.saving import pick_saved
from lexiscope.pages.documents_page.summary import summary_view
from lexiscope.pages.shared import choices
from lexiscope.pages.shared.pickers import chosen_name
from lexiscope.pages.shared.reporting import step
from lexiscope.pages.shared.results import show_sentence, show_table
from lexiscope.pages.shared.text import say


def applied_view(corpus: Corpus, controls: DeltaGenerator) -> None:
    options: dict[str, Any] = {}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        saved = pick_saved("Saved themes", "saved-themes", ["themes"])
        brought = brought_vectors(corpus)
        if brought and needs_vectors(saved):
            names = {key: entry.name for key, entry in brought.items()}
            key = choices.select("This sheet's vectors", "vectors", names, strict=True, width=200)
            options["model"] = brought[key].load()
    applied = apply_themes(saved, corpus, options.get("model"), PageRunner(), showcase())
    call = step("themes", "lx.categorise({}, {options})", corpus, saved=saved.name, **options)
    with controls:
        st.space("stretch")
        own_file_downloads(applied, f"{chosen_name('corpus')} themes")
    show_sentence(applied, call, style="answer")
    for note in applied.notes:
        say(note, "quiet")
    if len(applied.possibly_new):
        say(
            "These are near no saved example, as up to 1 in 20 ordinary rows are. Several that are "
            "alike may be a new theme."
        )
        show_table(applied, call, "Possibly new", "possibly_new", height=250)
    summary_view(applied, call)
