"""Categorise: from labelled examples, or from a dictionary's definitions."""

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.pages.documents_page.definitions import definitions_view
from lexiscope.pages.documents_page.examples import examples_view
from lexiscope.pages.shared import choices

TITLES = {"examples": "From examples", "definitions": "From definitions"}
VIEWS = {"examples": examples_view, "definitions": definitions_view}


def categorise_view(corpus: Corpus) -> None:
    VIEWS[choices.segments("Categorise", "from", TITLES, **choices.HIDDEN_LABEL)](corpus)
