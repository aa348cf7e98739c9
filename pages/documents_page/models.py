"""The models behind the spaces of documents: word vectors for the averages, and MiniLM."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import streamlit as st

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.flows.categories.models import automatic_model, installed_models
from lexiscope.engine.spaces.documents.method import document_methods
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.spaces.transformers import extra
from lexiscope.engine.spaces.transformers.any_encoder import other_encoders
from lexiscope.engine.spaces.transformers.getting import MINILM, OFFERED, can_run, name_for_folder
from lexiscope.engine.spaces.transformers.model_folders import MULTILINGUAL, model_named
from lexiscope.engine.workspace.entries import Entry
from lexiscope.engine.workspace.people import showcase
from lexiscope.pages.documents_page.running import PageRunner
from lexiscope.pages.shared import address, choices
from lexiscope.pages.shared.document_spaces import pick_words
from lexiscope.pages.shared.model_offers import ask_for, follow, offer_extra, offer_model
from lexiscope.pages.shared.text import explained, plain
from lexiscope.pages.shared.visitor import is_owner, person, workspace

MODEL_KEY = "model"
MENU = "models menu"
MODEL_CHOICE = "sentence model"
NO_MODEL = "none"
ANY_MODEL = "the model"
PURPOSES = {MINILM: "English", MULTILINGUAL: "50 languages"}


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
        if self.model is None:
            return ["--no-minilm"]
        return [f"--model={document_methods()[self.model].name}"]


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
    with st.popover("Method", type="tertiary", icon=":material/tune:"):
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


def models_menu() -> None:
    """In the page's header. It was once a tab, whose address opens it."""
    if address.get("tab") == "Models":
        st.session_state[MENU] = True
    with st.session_state["pickers"]:
        menu = st.popover("Models", type="tertiary", key=MENU, on_change="rerun")
    with menu, st.container(width=440), explained():
        st.write(
            "Sentence models read each word in its context, so they find more by meaning and "
            "categorise better. Your texts never leave this computer."
        )
        for model, purpose in PURPOSES.items():
            title = OFFERED[model].title
            st.caption(f"{title} is for {purpose}. {model}, Apache 2.0.")
            if can_run(model):
                st.success(f"{title} is installed.")
            elif is_owner():
                offer_model(model, from_folder=True)
        for model in other_encoders():
            st.success(plain(f"{model} is installed."))
        if is_owner():
            _offer_any_encoder()
        else:
            st.caption("Only the person who runs this app can add one.")


def _offer_any_encoder() -> None:
    if not extra.has_extra():
        offer_extra("How to add any other model")
        return
    label = "Any other encoder: its name on Hugging Face, or its folder"
    typed = st.text_input(label, placeholder="intfloat/e5-small-v2").strip().strip("\"'")
    if st.button("Add this model") and typed:
        model = model_named(typed) or typed
        if Path(model).is_absolute():
            ask_for(ANY_MODEL, name_for_folder(model), model)
        else:
            ask_for(ANY_MODEL, model)
    follow(ANY_MODEL)
