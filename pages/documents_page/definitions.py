"""Categorise from definitions alone: choose a dictionary, and review."""

from typing import cast

import streamlit as st

from lexiscope.engine.analysis.categories.definitions import assign
from lexiscope.engine.analysis.categories.dictionary import depth, entries_of, propose_columns
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.errors import Refusal
from lexiscope.engine.reports.command_lines import option_flags
from lexiscope.pages.documents_page.models import sentence_spaces, word_vectors
from lexiscope.pages.documents_page.review import Review, show_review
from lexiscope.pages.shared import address
from lexiscope.pages.shared.adding.corpus import add_corpus
from lexiscope.pages.shared.computing import compute
from lexiscope.pages.shared.pickers import corpus_choices
from lexiscope.pages.shared.reporting import report
from lexiscope.pages.shared.text import formula, say
from lexiscope.pages.shared.visitor import workspace
from lexiscope.pages.shared.word_boxes import KEPT

TOPIC, ADD, SAMPLE = "dictionary", "add", "wbs"


def definitions_view(corpus: Corpus) -> None:
    choices = corpus_choices()
    names = {key: choice.name for key, choice in choices.items()} | {ADD: "Add a dictionary…"}
    last = workspace().chosen(TOPIC)
    usual = SAMPLE if address.get("corpus") == "costs" else last if last in names else ADD
    if st.session_state.pop(f"saved {TOPIC}", None):
        st.session_state[TOPIC] = last
    controls = st.container(horizontal=True, vertical_alignment="bottom")
    key = controls.selectbox(
        "Dictionary",
        names,
        list(names).index(usual),
        names.__getitem__,
        key=TOPIC,
        width=290,
        **KEPT,
    )
    if key == ADD:
        say("A table with a row for each category: its code or name, and its definition.")
        add_corpus(TOPIC)
        return
    dictionary = cast(Corpus, choices[key].load())
    with controls:
        code, title = _columns(dictionary)
    cells = [
        dictionary.metadata[name].to_pylist() if name else [""] * len(dictionary)
        for name in (code, title)
    ]
    entries = entries_of(dictionary.texts.to_pylist(), *cells)
    with controls:
        levels = {"Deepest": None} | {f"Level {n}": n for n in range(1, depth(entries))}
        level = levels[st.selectbox("Answer at", levels, key="level", width=140, **KEPT)]
        formula(
            r"\text{score} = \text{mean over methods of } \cos(v_{\text{text}},\; v_{\text{entry}} "
            r"+ \tfrac14\, \bar v_{\text{entries above}})",
            "The methods are TF-IDF, runs of letters, SIF and, if it is installed, MiniLM. "
            "A corrected text is added to its entry.",
        )
    review, words = Review(corpus, [dictionary.id, code, title, level]), word_vectors(corpus)
    if words is None or (sentences := sentence_spaces([corpus])) is None:
        return
    given = level, next(iter(sentences), None), review.fitted, words
    if (found := compute("Matching", assign, corpus, entries, *given)) is None:
        return
    options = {"label_column": code, "title_column": title, "level": level, "out": "sorted.xlsx"}
    command = ["classify", "DICTIONARY", "NEW", "--definitions", *option_flags(options)]
    report().commands["Categorise a sheet"] = command
    placed = (~found.unassigned).sum()
    say(f"{placed:,} rows matched to {len(found.categories):,} definitions", "answer")
    show_review(review, found, {"Second": found.names(1), "Third": found.names(2)}, top=True)
    say("With no examples to test on, confidence is only the lead over the second best.", "quiet")


def _columns(dictionary: Corpus) -> tuple[str, str | None]:
    names, (code, title) = dictionary.metadata.column_names, propose_columns(dictionary.metadata)
    if code is None:
        raise Refusal("A dictionary needs a column of codes or names beside its definitions.")
    suffix, titles = dictionary.id[:6], [None, *names]
    return (
        st.selectbox("Codes", names, names.index(code), key=f"codes-{suffix}", width=160, **KEPT),
        st.selectbox(
            "Titles", titles, titles.index(title), lambda name: "None" if name is None else name,
            key=f"titles-{suffix}", width=160, **KEPT,
        ),
    )  # fmt: skip
