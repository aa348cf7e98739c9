"""The Categorise tab: from examples, from definitions, or with a saved categoriser."""

import streamlit as st

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.pages.documents_page.definitions import definitions_view
from lexiscope.pages.documents_page.examples import examples_view
from lexiscope.pages.documents_page.saved_categoriser import saved_view
from lexiscope.pages.shared import choices

SOURCES = {"examples": "Examples", "definitions": "Definitions", "saved": "Saved"}
VIEWS = {"examples": examples_view, "definitions": definitions_view, "saved": saved_view}


def categorise_view(corpus: Corpus) -> None:
    controls = st.container(horizontal=True, vertical_alignment="bottom")
    with controls:
        source = choices.segments("Categorise from", "from", SOURCES)
    VIEWS[source](corpus, controls)
