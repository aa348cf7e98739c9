"""The Categorise tab: from examples, from definitions, or with a saved categoriser."""

import streamlit as st

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.flows.categories.corrections import corrected_source
from lexiscope.pages.documents_page.definitions import definitions_view
from lexiscope.pages.documents_page.examples import examples_view
from lexiscope.pages.documents_page.opening import show_taken_over
from lexiscope.pages.documents_page.saved_categoriser import saved_view
from lexiscope.pages.shared import choices
from lexiscope.pages.shared.visitor import workspace

SOURCES = {"examples": "Examples", "definitions": "Definitions", "saved": "Saved"}
VIEWS = {"examples": examples_view, "definitions": definitions_view, "saved": saved_view}


def categorise_view(corpus: Corpus) -> None:
    """It opens where the sheet's corrections are, so that they are not taken for lost."""
    show_taken_over(corpus)
    usual = corrected_source(workspace(), corpus)
    way = "examples"
    if usual.saved is not None:
        way = "saved"
    elif usual.is_dictionary:
        way = "definitions"
    controls = st.container(horizontal=True, vertical_alignment="bottom")
    with controls:
        way = choices.segments("Categorise from", "from", SOURCES, way)
    VIEWS[way](corpus, controls, usual)
