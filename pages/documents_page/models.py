"""The models behind the spaces of documents: word vectors for the averages, and MiniLM."""

import time
from typing import cast

import streamlit as st

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.spaces.documents.collection import Collection
from lexiscope.engine.spaces.documents.word_vectors import can_read, learn_words
from lexiscope.engine.spaces.methods import DOCUMENTS
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.spaces.transformers import minilm_files
from lexiscope.engine.workspace.people import showcase
from lexiscope.pages.shared.computing import cached, compute
from lexiscope.pages.shared.document_spaces import built_collection
from lexiscope.pages.shared.pickers import built_space
from lexiscope.pages.shared.text import notice, say
from lexiscope.pages.shared.visitor import is_owner, person, workspace

TITLES = {key: title.removeprefix("Documents by ") for key, title in DOCUMENTS.items()}
TITLES["doc-mean"] = TITLES["doc-mean"].capitalize()
WORDS_TOPIC = "chosen word vectors"
AUTOMATIC = "Automatic"


def offered_methods(corpus: Corpus) -> dict[str, str]:
    """The key of each method by its title."""
    return {TITLES[key]: key for key in TITLES if key != "doc-minilm" or uses_minilm(corpus)}


def uses_minilm(corpus: Corpus) -> bool:
    """The model reads English alone."""
    wanted = workspace().note("use MiniLM", True)
    return wanted and minilm_files.is_installed() and cached(can_read, showcase(), [corpus])


def word_vectors(corpus: Corpus) -> Space | None:
    """The chosen model, or else the default for this corpus; None while a worker makes that."""
    chosen = workspace().note(WORDS_TOPIC)
    if entry := next((each for each in person().entries("models") if each.id == chosen), None):
        return cast(Space, entry.load())
    if cached(can_read, showcase(), [corpus]):
        return showcase()
    return compute("Learning this corpus's words", learn_words, [corpus])


def collection(corpus: Corpus, words: Space, method: str) -> Collection | None:
    """None while a worker is building the space."""
    return built_collection(corpus, method, words)


def sentence_spaces(corpora: list[Corpus]) -> list[Space] | None:
    """MiniLM's space of each corpus, or none if it is not in use. None while a worker is at it."""
    spaces = []
    for number, corpus in enumerate(corpora if uses_minilm(corpora[0]) else ()):
        space = built_space(corpus, "doc-minilm", role=" of the examples" * bool(number))
        if space is None:
            return None
        spaces.append(space)
    return spaces


def models_view(corpus: Corpus) -> None:
    sentences, words = st.columns(2, gap="large")
    with sentences:
        st.subheader("MiniLM", anchor=False)
        say(
            "A small BERT for English, which reads each word in its context. It finds more by "
            "meaning and categorises better. Your texts never leave this computer."
        )
        if minilm_files.is_installed():
            notice("The model is installed.", "good")
            st.toggle(
                "Use it for English texts", workspace().note("use MiniLM", True), key="minilm",
                on_change=lambda: workspace().set_note("use MiniLM", st.session_state["minilm"]),
            )  # fmt: skip
        else:
            offer_minilm(from_folder=True)
        say(f"{minilm_files.REPOSITORY}, Apache 2.0, by Sentence Transformers.", "quiet")
    with words:
        st.subheader("Word vectors", anchor=False)
        say(
            "The mean vector and SIF average these. Automatic takes the showcase vectors for "
            "English, and otherwise learns from the corpus itself."
        )
        _pick_words()


def offer_minilm(from_folder: bool = False) -> None:
    """The way to get the model, for the one person who may."""
    state = st.session_state
    if not is_owner():
        say("Only the person who runs this app can add MiniLM.", "quiet")
        return
    if st.button(f"Download MiniLM ({minilm_files.MEGABYTES} MB)", icon=":material/download:"):
        state["getting MiniLM"] = None, time.time()
    if from_folder:
        typed = st.text_input("Or a folder that holds it", placeholder="~/models/all-MiniLM-L6-v2")
        if st.button("Read this folder") and typed.strip():
            state["getting MiniLM"] = typed.strip().strip("\"'"), time.time()
    if (asked := state.get("getting MiniLM")) and compute(
        "Getting MiniLM", minilm_files.get, *asked
    ):
        del state["getting MiniLM"]
        st.rerun()


def _pick_words() -> None:
    entries = person().entries("models")
    names = {AUTOMATIC: AUTOMATIC} | {
        entry.id: entry.name
        for entry in entries
        if entry.kind == "words" and entry.method != "thesaurus"
    }
    chosen = workspace().note(WORDS_TOPIC)
    st.selectbox(
        "Word vectors",
        list(names),
        list(names).index(chosen) if chosen in names else 0,
        names.__getitem__,
        key="word-vectors",
        on_change=lambda: workspace().set_note(WORDS_TOPIC, st.session_state["word-vectors"]),
        label_visibility="collapsed",
    )
