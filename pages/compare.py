"""What is "similar" in each space, and why?"""

from dataclasses import asdict

import streamlit as st

from lexiscope.engine.analysis.similarity.lookup import find
from lexiscope.engine.errors import Refusal
from lexiscope.engine.flows.comparison import compare
from lexiscope.pages.compare_page import views
from lexiscope.pages.compare_page.controls import MOST_SPACES, compare_controls
from lexiscope.pages.compare_page.reasons import reasons_view
from lexiscope.pages.compare_page.thesaurus import thesaurus_view
from lexiscope.pages.shared import address
from lexiscope.pages.shared.candidates import Candidates
from lexiscope.pages.shared.reporting import step
from lexiscope.pages.shared.text import explained
from lexiscope.pages.shared.token_table_offer import offer_token_table
from lexiscope.pages.shared.visitor import corpus_of

candidates = Candidates.pick("wikipedia")
question = compare_controls(candidates)
titles = question.titles
with st.container(), explained():
    loaded = candidates.load(list(titles), question.settings)
    if not titles:
        raise Refusal("Choose one space or more.")

spaces = {titles[key]: space for key, space in loaded.items()}
corpora = {title: corpus_of(space) for title, space in spaces.items()}
result = compare(spaces, question.word, question.nearness, corpora)
options = asdict(question.nearness)
call = step("comparison", "lx.compare({}, {}, {options})", spaces, question.word, **options)
with st.container():
    if spaces:
        views.show_columns(result, call)
    is_unknown = all(find(space, question.word) is None for space in spaces.values())
    has_room = len(titles) < MOST_SPACES
    is_english = candidates.corpus.tokeniser.language == "en"  # as the token table is
    if spaces and is_unknown and question.word.strip() and has_room and is_english:
        offer_token_table([question.word], listed_under="spaces")

TABS = {
    "The vectors": lambda: views.vectors_view(result, call, titles),
    "Why are these two close?": lambda: reasons_view(result, titles, candidates.corpus),
    "Overlap": lambda: views.overlap_view(result, call),
    "Size and time": lambda: views.sizes_view(result, call),
    "Add a thesaurus": thesaurus_view,
}
label, tab = address.open_tab(list(TABS))
with tab, explained():
    TABS[label]()
