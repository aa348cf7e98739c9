"""The row of choices above the compared spaces. Each is kept in the address."""

from dataclasses import dataclass

import streamlit as st

from lexiscope.engine.analysis.similarity.neighbours import METRICS
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.corpus.languages import telling_words
from lexiscope.engine.spaces.method import Settings
from lexiscope.engine.spaces.methods import COUNTED, METHODS
from lexiscope.pages.shared import address
from lexiscope.pages.shared.candidates import WORD_METHODS, Candidates
from lexiscope.pages.shared.pickers import SHOWCASE
from lexiscope.pages.shared.settings_form import settings_grid
from lexiscope.pages.shared.text import formula, plain, say
from lexiscope.pages.shared.visitor import person, workspace
from lexiscope.pages.shared.word_boxes import BARE, KEPT, text_box

CLASSIC = ["document", "context", "trigram"]
FIRST_WORDS = ("seattle", "french", "freedom", "monday", "king")
MOST_SPACES = 7


@dataclass(frozen=True)
class Asked:
    """`titles` has a short, distinct name for the key of each chosen space."""

    word: str
    titles: dict[str, str]
    metric: str
    width: float | None
    top: int
    settings: dict[str, Settings]


def compare_controls(field: Candidates) -> Asked:
    corpus, names = field.corpus, field.names | WORD_METHODS
    _add_newest(names)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        word = text_box(
            "Word", "word", _first_word(corpus), width=170, icon=":material/search:", **BARE
        )
        keys = st.multiselect(
            "Spaces", list(names), _first_spaces(corpus), names.__getitem__, key="spaces",
            max_selections=MOST_SPACES, **BARE,
        )  # fmt: skip
        metric = st.selectbox(
            "Measure", METRICS, format_func=str.title, key="measure", width=140, **BARE
        )
        with st.popover("Settings"), st.container(width=700):
            top, width = _list_settings(metric)
            settings = {key: _method_settings(key, corpus) for key in keys if key in COUNTED}
        methods = {names[key]: METHODS[key].method for key in keys if key in METHODS}
        meanings = (
            f"**{plain(name)}.** {plain(method.summary)}\n\n$${method.formula}$$"
            for name, method in methods.items()
        )
        formula(METRICS[metric], "\n\n".join(meanings))
    titles: dict[str, str] = {}
    for key in keys:
        titles[key] = names[key] + f" ({len(titles) + 1})" * (names[key] in titles.values())
    return Asked(word, titles, metric, width, top, settings)


def _add_newest(names: dict[str, str]) -> None:
    """A space that is saved while this page is open joins the comparison."""
    state, chosen = st.session_state, workspace().chosen("space")
    before, state["newest space"] = state.get("newest space", chosen), chosen
    if chosen != before and chosen in names and "spaces" in state:
        state["spaces"] = list(dict.fromkeys([*state["spaces"], chosen]))[-MOST_SPACES:]


def _first_word(corpus: Corpus) -> str:
    common = corpus.words[:2000]
    known = (word for word in FIRST_WORDS if word in common)
    return next(known, None) or telling_words(common, corpus.tokeniser.language, 1)[0]


def _first_spaces(corpus: Corpus) -> list[str]:
    """The three classic spaces and a model: the chosen one, this corpus's own, or the showcase."""
    models = [entry for entry in person().entries("models") if entry.kind == "words"]
    chosen = (address.get("space"), workspace().chosen("space"))
    own = [entry.id for entry in models if entry.id in chosen]
    own += [entry.id for entry in models if entry.corpus_id == corpus.id]
    worth_it = corpus.tokeniser.language == "en" and len(corpus.tokens) > 1000
    return [*CLASSIC, *(own[:1] or [SHOWCASE] * worth_it)]


def _list_settings(metric: str) -> tuple[int, float | None]:
    left, right = st.columns(2)
    top = left.number_input("Neighbours", 1, 50, 7, key="top", **KEPT)
    width = right.number_input(
        "Gaussian width", 1e-6, 1e9, None, format="%g", key="width", disabled=metric != "gaussian",
        placeholder="the word's length", **KEPT,
    )  # fmt: skip
    return top, width if metric == "gaussian" else None


def _method_settings(key: str, corpus: Corpus) -> Settings:
    method = METHODS[key].method
    say(f"{COUNTED[key]}: {method.summary}")
    return settings_grid(method.settings, method.defaults(corpus), key, 4)
