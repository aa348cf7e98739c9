"""Documents that say nearly the same thing."""

import streamlit as st

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.flows.searching import LEAST_COSINE, find_duplicates
from lexiscope.engine.spaces.documents.collection import Collection
from lexiscope.engine.spaces.documents.method import document_methods, key_of
from lexiscope.engine.spaces.documents.terms import TFIDF
from lexiscope.pages.documents_page.models import brought_vectors
from lexiscope.pages.documents_page.running import PageRunner
from lexiscope.pages.documents_page.vector_choices import vector_titles
from lexiscope.pages.shared import choices
from lexiscope.pages.shared.document_spaces import built_collection, words_menu
from lexiscope.pages.shared.reporting import step
from lexiscope.pages.shared.results import show_sentence, show_table


def duplicates_view(corpus: Corpus) -> None:
    controls = st.container(horizontal=True, vertical_alignment="center", gap="large")
    with controls:
        titles = vector_titles(corpus)
        key = choices.segments(
            "Method", "alike-by", titles, key_of(TFIDF), strict=True, **choices.HIDDEN_LABEL
        )
        method = document_methods().get(key)
        words = None if method is None else words_menu([method])
        least = choices.slider(
            "Least cosine", "least", 0.5, 1.0, LEAST_COSINE, step=0.01, width=260
        )
    if method is None:
        collection = Collection(corpus, brought_vectors(corpus)[key].load())
    else:
        collection = built_collection(corpus, key, words, PageRunner())
    result = find_duplicates(collection, least, PageRunner())
    call = step("duplicates", "{}.duplicates({options})", collection.space, least=least)
    if len(result) == 0:
        show_sentence(result, call)
        return
    show_sentence(result, call, "finding", style="answer")
    if result.caveat:
        show_sentence(result, call, "caveat", style="quiet")
    show_table(result, call, "Near-duplicates", height=360)
