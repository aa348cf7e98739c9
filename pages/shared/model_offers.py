"""The way to a pretrained model that is not here: one click, for the one person who may."""

import time
from pathlib import Path

import streamlit as st

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.flows.embedding import PROPOSED, proposed_model
from lexiscope.engine.spaces.transformers import extra
from lexiscope.engine.spaces.transformers.getting import MINILM, OFFERED, can_run, get_model
from lexiscope.engine.workspace.people import showcase
from lexiscope.pages.shared.computing import compute, require
from lexiscope.pages.shared.text import say
from lexiscope.pages.shared.visitor import is_owner


def offer_better_model(corpus: Corpus) -> None:
    """The sentence model for the corpus's language. Nothing is drawn if it is here."""
    if not is_owner() or all(map(can_run, PROPOSED.values())):
        return
    model = PROPOSED[proposed_model(corpus, showcase(), require)]
    if can_run(model):
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        say(f"{OFFERED[model].title} reads for meaning, and usually does this better.", "quiet")
        offer_model(model)


def offer_model(model: str, from_folder: bool = False) -> None:
    """A button that gets one of the `OFFERED` models, or first the line that adds the extra."""
    title = OFFERED[model].title
    if not is_owner():
        say(f"Only the person who runs this app can add {title}.", "quiet")
        return
    if model != MINILM and not extra.has_extra():
        offer_extra(f"How to add {title}")
        return
    label = f"Download {title} ({OFFERED[model].megabytes} MB)"
    topic = f"{title} to this computer" if from_folder else title  # a page may offer it both ways
    if st.button(label, key=f"get {topic}", icon=":material/download:"):
        ask_for(topic, model)
    if from_folder:
        example = f"~/models/{Path(model).name}"
        typed = st.text_input("Or a folder that holds it", key=f"of {model}", placeholder=example)
        if st.button("Read this folder", key=f"read {model}") and typed.strip():
            ask_for(topic, model, typed.strip().strip("\"'"))
    follow(topic)


def offer_extra(label: str) -> None:
    with st.popover(label, icon=":material/download:"):
        st.write(
            "It needs PyTorch and transformers, an optional extra of 1 to 5 GB. Stop Lexiscope, "
            "run this in a terminal, and start it again. A download button will then be here."
        )
        st.code(extra.install_line(), language=None, wrap_lines=True)


def ask_for(topic: str, model: str, folder: str | None = None) -> None:
    st.session_state[f"getting {topic}"] = (model, folder, time.time())


def follow(topic: str) -> None:
    """Show the progress of what was asked for, and draw the page again once it is here."""
    request = st.session_state.get(f"getting {topic}")
    if request and compute(f"Adding {topic}", get_model, *request, asked=True):
        del st.session_state[f"getting {topic}"]
        st.rerun()
