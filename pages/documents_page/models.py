"""The models behind the spaces of documents: word vectors for the averages, and MiniLM."""

import time
from dataclasses import dataclass
from typing import Any

import streamlit as st

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.flows.categories.models import automatic_model, installed_models
from lexiscope.engine.spaces.documents.method import document_methods
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.spaces.transformers import minilm_files
from lexiscope.engine.workspace.entries import Entry
from lexiscope.engine.workspace.people import showcase
from lexiscope.pages.documents_page.running import PageRunner
from lexiscope.pages.shared import address, choices
from lexiscope.pages.shared.computing import compute
from lexiscope.pages.shared.document_spaces import pick_words
from lexiscope.pages.shared.text import explained, notice, say
from lexiscope.pages.shared.visitor import is_owner, person, workspace

MODEL_KEY = "model"
MODEL_CHOICE = "sentence model"
NO_MODEL = "none"
GETTING = "getting MiniLM"


@dataclass(frozen=True)
class Models:
    """What categorising is given. `model` is a method's key, brought vectors, or None."""

    words: Space | None
    model: str | Space | None

    def for_flow(self) -> dict[str, Any]:
        return {
            "words": self.words,
            "model": self.model,
            "run": PageRunner(),
            "showcase": showcase(),
        }

    def for_snippet(self) -> dict[str, Any]:
        options: dict[str, Any] = {"model": self.model}
        if isinstance(self.model, str):
            options["model"] = document_methods()[self.model].name
        if self.words is not None:
            options["words"] = self.words
        return options

    def for_command(self) -> list[str] | None:
        """None where the command has no option for them."""
        if self.words is not None or isinstance(self.model, Space):
            return None
        return ["--no-minilm" if self.model is None else "--minilm"]


def brought_vectors(corpus: Corpus) -> dict[str, Entry]:
    """The saved spaces of this corpus's documents that were made elsewhere, by id."""
    return {
        entry.id: entry
        for entry in person().entries("models")
        if entry.kind == "documents"
        and entry.corpus_id == corpus.id
        and entry.method not in document_methods()
    }


def usual_model(corpus: Corpus) -> str | None:
    """The key of the pretrained model that suits the corpus, unless this person turned it off."""
    if workspace().chosen(MODEL_CHOICE) == NO_MODEL:
        return None
    return automatic_model(corpus, showcase(), PageRunner())


def pick_models(corpus: Corpus) -> Models:
    with st.popover("Models", type="tertiary", icon=":material/tune:"):
        return Models(pick_words(), _pick_sentence_model(corpus))


def _pick_sentence_model(corpus: Corpus) -> str | Space | None:
    brought = brought_vectors(corpus)
    names = {key: entry.name for key, entry in brought.items()}
    key = choices.select(
        "Sentence model",
        MODEL_KEY,
        {NO_MODEL: "None"} | installed_models() | names,
        usual_model(corpus) or NO_MODEL,
        strict=True,
        on_change=lambda: workspace().choose(MODEL_CHOICE, address.get(MODEL_KEY)),
        width=240,
    )
    if key in brought:
        space: Space = brought[key].load()
        return space
    return None if key == NO_MODEL else key


def models_view(corpus: Corpus) -> None:
    sentences, words = st.columns(2, gap="large")
    with words, explained():
        st.subheader("Word vectors", anchor=False)
        say(
            "The mean vector and SIF average these. Automatic takes the showcase vectors for "
            "English, and otherwise learns from the corpus itself."
        )
        pick_words()
    with sentences:
        st.subheader("MiniLM", anchor=False)
        say(
            "A small BERT for English, which reads each word in its context. It finds more by "
            "meaning and categorises better. Your texts never leave this computer."
        )
        if minilm_files.is_installed():
            notice("The model is installed.", "good")
        else:
            offer_minilm(from_folder=True)
        say(f"{minilm_files.REPOSITORY}, Apache 2.0, by Sentence Transformers.", "quiet")
        if installed_models() or brought_vectors(corpus):
            _pick_sentence_model(corpus)


def offer_minilm(from_folder: bool = False) -> None:
    """The way to get the model, for the one person who may."""
    state = st.session_state
    if not is_owner():
        say("Only the person who runs this app can add MiniLM.", "quiet")
        return
    if st.button(f"Download MiniLM ({minilm_files.MEGABYTES} MB)", icon=":material/download:"):
        state[GETTING] = None, time.time()
    if from_folder:
        typed = st.text_input("Or a folder that holds it", placeholder="~/models/all-MiniLM-L6-v2")
        if st.button("Read this folder") and typed.strip():
            state[GETTING] = typed.strip().strip("\"'"), time.time()
    if GETTING in state and compute("Getting MiniLM", minilm_files.get, *state[GETTING], asked=True):
        del state[GETTING]
        st.rerun()
