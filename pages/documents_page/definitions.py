"""Categorise from definitions alone: choose a dictionary, and review."""

from dataclasses import replace

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from lexiscope.engine.analysis.categories.dictionary import depth, entries_in
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.flows.categories.corrections import SavedCorrections, Source
from lexiscope.engine.flows.categories.definitions import (
    READING,
    categorise_from_definitions,
    proposed_columns,
)
from lexiscope.engine.reports.command_lines import option_flags
from lexiscope.pages.documents_page.categorised import (
    categorising_call,
    pick_view,
    show_categorised,
)
from lexiscope.pages.documents_page.models import pick_models
from lexiscope.pages.documents_page.running import PageRunner
from lexiscope.pages.documents_page.sources import column_key, corpus_names, load_corpus
from lexiscope.pages.shared import address, choices
from lexiscope.pages.shared.adding.corpus import add_corpus
from lexiscope.pages.shared.reporting import report
from lexiscope.pages.shared.text import formula, say
from lexiscope.pages.shared.visitor import workspace

TOPIC = "dictionary"
ADD = "add"
SAMPLE_DICTIONARIES = {"costs": "wbs"}


def definitions_view(corpus: Corpus, controls: DeltaGenerator, usual: Source) -> None:
    with controls:
        key = _pick_dictionary(usual)
    if key == ADD:
        say("A table with a row for each category: its code or name, and its definition.")
        add_corpus(TOPIC)
        return
    dictionary = load_corpus(key)
    with controls:
        with st.popover("Columns", type="tertiary", icon=":material/view_column:"):
            code, title = _pick_columns(dictionary)
        level = _pick_level(dictionary, code, title)
        view = pick_view({})
        models = pick_models(corpus)
        formula(
            r"\text{score} = \text{mean over methods of } \cos(v_{\text{text}},\; v_{\text{entry}} "
            r"+ \tfrac14\, \bar v_{\text{entries above}})",
            "The methods are TF-IDF, runs of letters, SIF and the sentence model, if there is "
            "one. A corrected text is added to its entry.",
        )
    saved = SavedCorrections(workspace(), corpus, dictionary, code)
    record = saved.read()
    result = categorise_from_definitions(
        corpus,
        dictionary,
        code,
        title,
        level,
        corrections=record.learnt_labels,
        **models.for_flow(),
    )
    result = replace(result, pending=record.pending_labels)

    options = {"label_column": code, "title_column": title, "level": level}
    call = categorising_call(result, definitions=dictionary, **options, **models.for_snippet())
    flags = models.for_command()
    if flags is not None:
        flags += option_flags(options | {"language": corpus.tokeniser.language})
        command = ["classify", "DICTIONARY", "NEW", "--definitions", *flags, "--out", "sorted.xlsx"]
        report().commands["Categorise a sheet"] = command
    show_categorised(result, saved, call, view, {})
    say("With no examples to test on, confidence is only the lead over the second best.", "quiet")


def _pick_dictionary(usual: Source) -> str:
    names = corpus_names() | {ADD: "Add a dictionary…"}
    last = workspace().chosen(TOPIC)
    if st.session_state.pop(f"saved {TOPIC}", None) and last is not None:
        address.put(TOPIC, last)
    default = SAMPLE_DICTIONARIES.get(address.get("corpus"), last)
    if usual.is_dictionary:
        default = usual.sheet
    if default not in names:
        default = ADD
    return choices.select("Dictionary", TOPIC, names, default, strict=True, width=190)


def _pick_columns(dictionary: Corpus) -> tuple[str, str | None]:
    names = {name: name for name in dictionary.metadata.column_names}
    code, title = proposed_columns(dictionary)
    code = choices.select("Codes", column_key("codes", dictionary), names, code, width=200)
    titles = {"": "None"} | names
    title = choices.select("Titles", column_key("titles", dictionary), titles, title, width=200)
    return code, title or None


def _pick_level(dictionary: Corpus, code: str, title: str | None) -> int | None:
    run = PageRunner()
    deepest = depth(run(READING, entries_in, dictionary, code, title))
    levels = {"Deepest": None} | {f"Level {number}": number for number in range(1, deepest)}
    return levels[choices.select("Answer at", "level", list(levels), width=125)]
