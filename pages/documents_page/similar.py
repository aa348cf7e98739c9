"""Documents that are like each other: in groups, and as near-duplicates."""

import streamlit as st

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.flows.searching import LEAST_COSINE, find_duplicates
from lexiscope.engine.spaces.documents.averages import SIF
from lexiscope.engine.spaces.documents.collection import Collection
from lexiscope.engine.spaces.documents.method import document_methods, key_of
from lexiscope.engine.spaces.documents.terms import TFIDF
from lexiscope.engine.spaces.space import Space
from lexiscope.pages.documents_page.models import brought_vectors, usual_model
from lexiscope.pages.documents_page.running import PageRunner
from lexiscope.pages.shared import address, choices
from lexiscope.pages.shared.adding.vectors import download_vectors
from lexiscope.pages.shared.document_spaces import WORDS_KEY, built_collection, words_menu
from lexiscope.pages.shared.maps.panel import simple_map
from lexiscope.pages.shared.reporting import step
from lexiscope.pages.shared.results import show_sentence, show_table


def groups_view(corpus: Corpus) -> None:
    controls = st.container(horizontal=True, vertical_alignment="center")
    with controls:
        newest_brought = next(iter(brought_vectors(corpus)), None)
        default = newest_brought or usual_model(corpus) or key_of(SIF)
        key, words = _pick_vectors(corpus, "group-by", default)
        query = {"space": key, "corpus": address.get("corpus")}
        if address.get(WORDS_KEY):
            query[WORDS_KEY] = address.get(WORDS_KEY)
        st.page_link("pages/map.py", label="More choices on Map", query_params=query)
    collection = _collection(corpus, key, words)
    with controls:
        download_vectors(collection.space, "documents", corpus)
    simple_map(collection.space, "Groups", 440)


def duplicates_view(corpus: Corpus) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="large"):
        key, words = _pick_vectors(corpus, "alike-by", key_of(TFIDF))
        least = choices.slider(
            "Least cosine", "least", 0.5, 1.0, LEAST_COSINE, step=0.01, width=260
        )
    collection = _collection(corpus, key, words)
    result = find_duplicates(collection, least, PageRunner())
    call = step("duplicates", "{}.duplicates({options})", collection.space, least=least)
    if len(result) == 0:
        show_sentence(result, call)
        return
    show_sentence(result, call, style="answer")
    show_table(result, call, "Near-duplicates", height=360)


def _pick_vectors(corpus: Corpus, address_key: str, default: str) -> tuple[str, Space | None]:
    """A method's key or the id of brought vectors, and the word vectors if it averages any."""
    methods = {key: method for key, method in document_methods().items() if method.is_installed()}
    titles = {key: method.title for key, method in methods.items()}
    titles |= {key: entry.name for key, entry in brought_vectors(corpus).items()}
    key = choices.segments(
        "Method", address_key, titles, default, strict=True, **choices.HIDDEN_LABEL
    )
    if key not in methods:
        return key, None
    return key, words_menu([methods[key]])


def _collection(corpus: Corpus, key: str, words: Space | None) -> Collection:
    if key in document_methods():
        return built_collection(corpus, key, words, PageRunner())
    return Collection(corpus, brought_vectors(corpus)[key].load())
