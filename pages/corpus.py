"""What did I upload, and how was it read?"""

import streamlit as st

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.corpus.reading import retokenised
from lexiscope.pages.corpus_page import views
from lexiscope.pages.shared import address
from lexiscope.pages.shared.adding.corpus import (
    FORMATS,
    TOPIC,
    add_corpus,
    announce_saved,
    tokeniser_controls,
)
from lexiscope.pages.shared.adding.uploads import drop_zone
from lexiscope.pages.shared.adding.vectors import import_vectors
from lexiscope.pages.shared.address import open_tab
from lexiscope.pages.shared.computing import start
from lexiscope.pages.shared.pickers import chosen_name, pick_corpus, say_credit
from lexiscope.pages.shared.text import explained, say

OVERVIEW, ADD = "Overview", "Add your text"
ONWARDS = {"compare": "Compare", "train": "Train"}


def overview(corpus: Corpus) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        views.show_counts(corpus)
        for page, label in ONWARDS.items():
            query = {"corpus": address.get("corpus")}
            st.page_link(f"pages/{page}.py", label=f"{label} →", query_params=query)
    views.show_frequencies(corpus)
    views.show_notes(corpus)
    say_credit()
    drop_zone(TOPIC, f"Add your own: {FORMATS}", then=lambda: st.session_state.update(tab=ADD))


def tokens(corpus: Corpus) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        tokeniser = tokeniser_controls(corpus.tokeniser, corpus.id)
    first = views.opening(corpus, int((corpus.offsets == 0).sum()) - 1, 200)
    text = st.text_input("Text to try", first, 1000, key=f"try-{corpus.id}")
    same = tokeniser == corpus.tokeniser
    views.show_tokens(text, tokeniser, corpus if same else None)
    numbered = ", then a number: 0 is the commonest word" if same else ""
    say(f"Each piece of text becomes the word under it{numbered}. Faint pieces are dropped.")
    if not same and st.button("Save a copy of the corpus read this way"):
        start("Reading", chosen_name("corpus"), retokenised, corpus, tokeniser, long=False)
        st.rerun()


announce_saved(then_open=OVERVIEW)
chosen = pick_corpus()
TABS = {
    OVERVIEW: lambda: overview(chosen),
    ADD: add_corpus,
    "Tokens": lambda: tokens(chosen),
    "Sentences": lambda: views.find_word(chosen),
    "Phrases": lambda: views.show_phrases(chosen),
    "Documents": lambda: views.browse_documents(chosen),
    "Import vectors": import_vectors,
}
label, tab = open_tab(list(TABS))
with tab, explained():
    TABS[label]()
