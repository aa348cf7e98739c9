"""What did I upload, and how was it read?"""

import streamlit as st

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.flows.corpus_contents import notes_once_saved, size_in_words
from lexiscope.pages.corpus_page import views
from lexiscope.pages.shared import address
from lexiscope.pages.shared.adding.corpus import FORMATS, TOPIC, add_corpus, announce_saved
from lexiscope.pages.shared.adding.preview import show_notes
from lexiscope.pages.shared.adding.uploads import drop_zone
from lexiscope.pages.shared.adding.vectors import import_vectors
from lexiscope.pages.shared.address import open_tab
from lexiscope.pages.shared.pickers import pick_corpus, say_credit
from lexiscope.pages.shared.reporting import repeat
from lexiscope.pages.shared.text import explained, say

OVERVIEW = "Overview"
ADD = "Add your text"
ONWARDS = {"compare": "Compare", "train": "Train"}


def overview(corpus: Corpus) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        say(size_in_words(corpus), "answer")
        repeat("size", "{}.summary", corpus)
        for page, label in ONWARDS.items():
            query = {"corpus": address.get("corpus")}
            st.page_link(f"pages/{page}.py", label=f"{label} →", query_params=query)
    views.show_frequencies(corpus)
    show_notes(notes_once_saved(corpus))
    say_credit()
    drop_zone(TOPIC, f"Add your own: {FORMATS}", then=lambda: st.session_state.update(tab=ADD))


if st.query_params.get("tab") == "Phrases":  # which are now under Tokens
    st.session_state["tab"] = "Tokens"
announce_saved(then_open=OVERVIEW)
chosen = pick_corpus()
TABS = {
    OVERVIEW: lambda: overview(chosen),
    ADD: add_corpus,
    "Tokens": lambda: views.show_tokens(chosen),
    "Sentences": lambda: views.find_word(chosen),
    "Documents": lambda: views.browse_documents(chosen),
    "Import vectors": import_vectors,
}
label, tab = open_tab(list(TABS))
with tab, explained():
    TABS[label]()
