"""Find, group and categorise my texts."""

from contextlib import suppress

from lexiscope.pages.documents_page.definitions import definitions_view
from lexiscope.pages.documents_page.examples import examples_view
from lexiscope.pages.documents_page.models import models_view
from lexiscope.pages.documents_page.running import Waiting
from lexiscope.pages.documents_page.search import search_view
from lexiscope.pages.documents_page.similar import duplicates_view, groups_view
from lexiscope.pages.documents_page.word_senses import context_view
from lexiscope.pages.shared.adding.corpus import add_corpus, announce_saved
from lexiscope.pages.shared.address import open_tab
from lexiscope.pages.shared.pickers import pick_corpus, say_credit
from lexiscope.pages.shared.text import explained

TABS = {
    "Search": search_view,
    "Categorise from examples": examples_view,
    "From definitions": definitions_view,
    "Groups": groups_view,
    "Near-duplicates": duplicates_view,
    "Context": lambda _: context_view(),
    "Add your sheet": lambda _: add_corpus(),
    "Models": models_view,
}

announce_saved(then_open="Categorise from examples")
corpus = pick_corpus("costs")
label, tab = open_tab(list(TABS))
with tab:
    with explained(), suppress(Waiting):
        TABS[label](corpus)
    if label not in ("Context", "Add your sheet", "Models"):
        say_credit()
