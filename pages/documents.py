"""Search my texts, find their themes or categorise them, and hand in the result."""

from contextlib import suppress

from lexiscope.pages.documents_page import opening
from lexiscope.pages.documents_page.categorise import categorise_view
from lexiscope.pages.documents_page.context_address import follow_context_address
from lexiscope.pages.documents_page.duplicates import duplicates_view
from lexiscope.pages.documents_page.models import models_menu
from lexiscope.pages.documents_page.running import Waiting
from lexiscope.pages.documents_page.search import search_view
from lexiscope.pages.documents_page.themes.view import themes_view
from lexiscope.pages.shared.adding.corpus import add_corpus
from lexiscope.pages.shared.pickers import pick_corpus, say_credit
from lexiscope.pages.shared.text import explained

TABS = {
    "Search": search_view,
    opening.THEMES: themes_view,
    opening.CATEGORISE: categorise_view,
    "Near-duplicates": duplicates_view,
    "Add your sheet": lambda _: add_corpus(),
}

follow_context_address()
corpus = pick_corpus("costs", forgets=opening.SHEET_KEYS)
models_menu()
label, tab = opening.open_suitable_tab(list(TABS), corpus)
with tab:
    with explained(), suppress(Waiting):
        TABS[label](corpus)
    if label != "Add your sheet":
        say_credit()
