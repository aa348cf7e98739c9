"""The row of choices above the compared spaces."""

from dataclasses import dataclass

import streamlit as st

from lexiscope.engine.analysis.similarity.lookup import knows_most
from lexiscope.engine.analysis.similarity.neighbours import METRICS
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.corpus.languages import telling_words
from lexiscope.engine.flows.neighbours import Nearness
from lexiscope.engine.spaces.method import Settings
from lexiscope.engine.spaces.methods import COUNTED, METHODS
from lexiscope.engine.workspace.people import are_editions
from lexiscope.pages.shared import address, choices
from lexiscope.pages.shared.candidates import WORD_METHODS, Candidates
from lexiscope.pages.shared.pickers import SHOWCASE
from lexiscope.pages.shared.settings_form import settings_grid
from lexiscope.pages.shared.text import formula, hint, plain
from lexiscope.pages.shared.visitor import person, workspace

CLASSIC = ["document", "context", "trigram"]
FIRST_WORDS = ("seattle", "french", "freedom", "monday", "king")
MOST_SPACES = 7


@dataclass(frozen=True)
class Question:
    """`titles` has a short, distinct name for the key of each chosen space."""

    word: str
    titles: dict[str, str]
    nearness: Nearness
    settings: dict[str, Settings]


def compare_controls(candidates: Candidates) -> Question:
    corpus = candidates.corpus
    names = candidates.names | WORD_METHODS
    _add_newest(names)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        word = choices.text(
            "Word",
            "word",
            _first_word(corpus),
            width=170,
            icon=":material/search:",
            **choices.HIDDEN_LABEL,
        )
        keys = choices.multiselect(
            "Spaces",
            "spaces",
            names,
            _first_spaces(corpus, names),
            max_selections=MOST_SPACES,
            strict=True,
            **choices.HIDDEN_LABEL,
        )
        metrics = {metric: metric.title() for metric in METRICS}
        metric = choices.select("Measure", "measure", metrics, width=140, **choices.HIDDEN_LABEL)
        with st.popover("Settings"), st.container(width=700):
            nearness = _nearness(metric)
            settings = {key: _method_settings(key, corpus) for key in keys if key in COUNTED}
        _formulas(metric, {key: names[key] for key in keys if key in METHODS})

    titles: dict[str, str] = {}
    for number, key in enumerate(keys, 1):
        taken = names[key] in titles.values()
        titles[key] = f"{names[key]} ({number})" if taken else names[key]
    return Question(word, titles, nearness, settings)


def _formulas(metric: str, titles: dict[str, str]) -> None:
    meanings = []
    for key, title in titles.items():
        method = METHODS[key].method
        meanings.append(f"**{plain(title)}.** {plain(method.summary)}\n\n$${method.formula}$$")
    formula(METRICS[metric], "\n\n".join(meanings))


def _add_newest(names: dict[str, str]) -> None:
    """A space that is saved while this page is open joins the comparison."""
    newest = address.get("space")
    before = st.session_state.get("newest space", newest)
    st.session_state["newest space"] = newest
    if newest != before and newest in names and "spaces" in address.pins():
        keys = dict.fromkeys([*filter(None, address.get_all("spaces")), newest])
        address.put("spaces", *list(keys)[-MOST_SPACES:])


def _first_word(corpus: Corpus) -> str:
    common = corpus.words[:2000]
    for word in FIRST_WORDS:
        if word in common:
            return word
    return telling_words(common, corpus.tokeniser.language, 1)[0]


def _first_spaces(corpus: Corpus, names: dict[str, str]) -> list[str]:
    """The classic spaces and a model: the chosen one if it suits, its own, or the showcase."""
    linked = address.get("space")
    if linked in names:
        return list(dict.fromkeys([*CLASSIC, linked]))
    if linked and not address.get_all("spaces"):
        address.put("spaces", *CLASSIC, linked)  # which is refused, as that model is not here
    models = [entry for entry in person().entries("models") if entry.id in names]
    last = workspace().chosen("space")
    for entry in models:
        if entry.id == last and knows_most(entry.load(), corpus.words):
            return [*CLASSIC, entry.id]
    for entry in models:
        if are_editions(entry.corpus_id, corpus.id):
            return [*CLASSIC, entry.id]
    if corpus.tokeniser.language == "en" and len(corpus.tokens) > 1000:
        return [*CLASSIC, SHOWCASE]
    return CLASSIC


def _nearness(metric: str) -> Nearness:
    left, right = st.columns(2)
    with left:
        top = choices.number("Neighbours", "top", 1, 50, 7)
    if metric != "gaussian":
        return Nearness(top, metric)
    with right:
        width = choices.optional_number(
            "Gaussian width", "width", 1e-6, 1e9, format="%g", placeholder="the word's length"
        )
    return Nearness(top, metric, width)


def _method_settings(key: str, corpus: Corpus) -> Settings:
    method = METHODS[key].method
    hint(f"{COUNTED[key]}: {method.summary}")
    return settings_grid(method.settings, method.defaults(corpus), key, 4)
