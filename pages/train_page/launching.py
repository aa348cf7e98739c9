"""The method, its settings and the Train button."""

import re

import streamlit as st

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.errors import Refusal
from lexiscope.engine.spaces.method import Settings
from lexiscope.engine.spaces.methods import METHODS, TRAINED, build_space, plan
from lexiscope.engine.spaces.predicted.continuing import (
    ADJUSTABLE,
    continuation_plan,
    continuation_settings,
    continue_training,
)
from lexiscope.engine.workspace.people import are_editions, sample_key
from lexiscope.pages.shared import address, choices
from lexiscope.pages.shared.computing import start
from lexiscope.pages.shared.pickers import choose, chosen_name, corpus_choices
from lexiscope.pages.shared.settings_form import settings_form
from lexiscope.pages.shared.text import formula, plain, say
from lexiscope.pages.shared.visitor import person
from lexiscope.pages.train_page.model_views import Model

CONTINUE = "continue"
TITLES = TRAINED | {CONTINUE: "Continue a word2vec model"}


def follow_corpus() -> None:
    """Show the newest model of the corpus just chosen, unless a model is to be continued on it."""
    if address.get("method") == CONTINUE:
        return
    corpus = corpus_choices()[address.get("corpus")].load()
    assert corpus is not None
    for entry in person().entries("models"):
        if entry.kind == "words" and are_editions(entry.corpus_id, corpus.id):
            choose("space", entry.id)
            return


def training_controls(corpus: Corpus, model: Model | None) -> None:
    """`model` is the one that the page shows, and that can be continued."""
    row = st.container(horizontal=True, vertical_alignment="bottom")
    with row:
        method = choices.select("Method", "method", TITLES, width=250)
        if method != CONTINUE:
            _new_model(corpus, method)
            return
        if model is None:
            raise Refusal("Choose the model to continue, below.")
        _continued_model(corpus, model)
    say(f"“{model.name}” reads {chosen_name('corpus')} and is saved as a new model.", "quiet")


def _new_model(corpus: Corpus, name: str) -> None:
    method = METHODS[name].method
    key = _form_key(name, corpus)
    chosen = settings_form(method.settings, method.defaults(corpus), key)
    formula(method.formula, plain(method.summary))
    title = TITLES[name].removeprefix("Word2vec ")
    saved_as = _name_if_pressed(f"{chosen_name('corpus')}, {title}", chosen, corpus)
    plan(corpus, name, chosen)
    if saved_as is not None:
        start(f"Training {saved_as}", saved_as, build_space, corpus, name, chosen)
        st.rerun()


def _continued_model(corpus: Corpus, model: Model) -> None:
    defaults = continuation_settings(model.space, corpus)
    key = _form_key(model.space.id, corpus)
    settings = METHODS[model.space.method].method.settings
    adjustable = [setting for setting in settings if setting.name in ADJUSTABLE]
    chosen = settings_form(adjustable, defaults, key)
    saved_as = _name_if_pressed(f"{model.name} + {chosen_name('corpus')}", chosen, corpus)
    continuation_plan(model.space, corpus, chosen)
    if saved_as is not None:
        start(f"Training {saved_as}", saved_as, continue_training, model.space, corpus, chosen)
        st.rerun()


def _form_key(subject: str, corpus: Corpus) -> str:
    """What follows a setting's name in the address, so that each corpus has its own settings.

    A sample's id changes with its reader, so a link's settings for another edition are taken over.
    """
    key = f"{subject}-{corpus.id}"
    if sample_key(corpus.id) is None:
        return key
    for linked in st.query_params.keys() - address.pins().keys():
        match = re.fullmatch(rf"(\w+)-{subject}-([0-9a-f]+)", linked)
        if match and not _is_offered(match[2]) and not address.get_all(f"{match[1]}-{key}"):
            address.put(f"{match[1]}-{key}", *address.get_all(linked))
            address.forget(linked)
    return key


def _is_offered(corpus_id: str) -> bool:
    saved = {entry.id for entry in person().entries("corpora")}
    return corpus_id in saved or sample_key(corpus_id) is not None


def _name_if_pressed(title: str, changed: Settings, corpus: Corpus) -> str | None:
    """The box for the new model's name, and the Train button.

    The proposed name has the settings that were changed, so that two tries can be told apart.
    """
    changes = [f"{name}={value}" for name, value in changed.items() if name != "watch"]
    default = ", ".join([title, *changes])
    key = f"name-{corpus.id}"
    name = st.text_input("Name", max_chars=120, key=key, placeholder=default, width=240)
    if st.button("Train", type="primary", icon=":material/play_arrow:"):
        return name.strip() or default
    return None
