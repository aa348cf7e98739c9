"""What is "similar" in each space, and why?"""

import streamlit as st

from lexiscope.engine.analysis.similarity.comparison import column
from lexiscope.engine.errors import Refusal
from lexiscope.pages.compare_page import views
from lexiscope.pages.compare_page.controls import compare_controls
from lexiscope.pages.compare_page.reasons import reasons_view
from lexiscope.pages.compare_page.thesaurus import thesaurus_view
from lexiscope.pages.shared.address import open_tab
from lexiscope.pages.shared.candidates import Candidates
from lexiscope.pages.shared.text import explained
from lexiscope.pages.shared.visitor import corpus_of

field = Candidates.pick("wikipedia")
asked = compare_controls(field)
with st.container(), explained():
    spaces = field.load(list(asked.titles), asked.settings)
    if not asked.titles:
        raise Refusal("Choose one space or more.")
columns = {
    asked.titles[key]: column(
        space, asked.word, corpus_of(space), asked.top, asked.metric, asked.width
    )
    for key, space in spaces.items()
}
with st.container():
    if columns:
        views.show_columns(columns, asked)

named = {asked.titles[key]: space for key, space in spaces.items()}
TABS = {
    "The vectors": lambda: views.vectors_view(columns),
    "Why are these two close?": lambda: reasons_view(columns, field.corpus),
    "Overlap": lambda: views.overlap_view(columns, named, asked),
    "Size and time": lambda: views.sizes_view(named),
    "Add a thesaurus": thesaurus_view,
}
label, tab = open_tab(list(TABS))
with tab, explained():
    TABS[label]()
