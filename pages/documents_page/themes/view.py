"""Themes: find them, look into one, change them, and hand them in."""

import streamlit as st

from lexiscope.engine.analysis.themes.blend import BLEND
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.flows.themes.applied import AppliedThemes
from lexiscope.engine.spaces.documents.averages import SIF
from lexiscope.engine.spaces.documents.method import key_of
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.workspace.people import showcase
from lexiscope.pages.documents_page.handing_back import own_file_downloads
from lexiscope.pages.documents_page.running import PageRunner
from lexiscope.pages.documents_page.saving import save_menu
from lexiscope.pages.documents_page.summary import summary_view
from lexiscope.pages.documents_page.themes.changes import undo_button, with_asked_change
from lexiscope.pages.documents_page.themes.choosing import MODEL_KEY, pick_themes, themes_call
from lexiscope.pages.documents_page.themes.overview import overview_view
from lexiscope.pages.documents_page.themes.rows import rows_view
from lexiscope.pages.shared import address, choices
from lexiscope.pages.shared.adding.vectors import download_vectors
from lexiscope.pages.shared.pickers import chosen_name
from lexiscope.pages.shared.text import say

VIEWS = {"Overview": overview_view, "Rows": rows_view, "Summary": summary_view}


def themes_view(corpus: Corpus) -> None:
    controls = st.container(horizontal=True, vertical_alignment="center")
    with controls:
        view = choices.segments("Show", "themes", list(VIEWS), **choices.HIDDEN_LABEL)
        stored, method_menu = pick_themes(corpus, with_files=True)
    themes = with_asked_change(stored.read(PageRunner(), showcase()), stored)
    if not isinstance(themes, AppliedThemes):
        with method_menu:
            _other_uses(corpus, themes.space)
    with controls:
        undo_button(themes)
        st.space("stretch")
        save_menu(themes.sorter, f"Themes of {chosen_name('corpus')}")
        own_file_downloads(themes, f"{chosen_name('corpus')} themes")
    VIEWS[view](themes, themes_call(themes, stored.model))
    for note in themes.notes:
        say(note, "quiet")


def _other_uses(corpus: Corpus, space: Space) -> None:
    key = address.get(MODEL_KEY)
    query = {"space": key_of(SIF) if key == BLEND else key, "corpus": address.get("corpus")}
    label = "These texts on Map, with any clusters that you named"
    st.page_link("pages/map.py", label=label, query_params=query)
    download_vectors(space, "documents", corpus)
