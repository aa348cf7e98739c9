"""Categorise from examples: choose the labels, see how well it works, and review."""

from dataclasses import replace
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.errors import Refusal
from lexiscope.engine.flows.categories.corrections import (
    SavedCorrections,
    Source,
    corrections_of_examples,
)
from lexiscope.engine.flows.categories.examples import (
    categorise_from_examples,
    checked_label_column,
    label_columns,
    proposed_labels,
)
from lexiscope.engine.flows.categories.from_examples import FromExamples
from lexiscope.engine.flows.categories.models import is_brought
from lexiscope.engine.flows.categories.result import by_row
from lexiscope.engine.reports.snippet import Variable
from lexiscope.engine.spaces.space import Space
from lexiscope.pages.documents_page.categorised import (
    categorising_call,
    pick_view,
    show_categorised,
)
from lexiscope.pages.documents_page.models import brought_vectors, pick_models
from lexiscope.pages.documents_page.running import PageRunner
from lexiscope.pages.documents_page.sources import column_key, corpus_names, load_corpus
from lexiscope.pages.shared import choices
from lexiscope.pages.shared.computing import cached
from lexiscope.pages.shared.downloads import table_downloads
from lexiscope.pages.shared.reporting import report, step
from lexiscope.pages.shared.results import show_figure, show_sentence, show_table
from lexiscope.pages.shared.text import formula, say
from lexiscope.pages.shared.visitor import workspace

OWN = "own"


def examples_view(corpus: Corpus, controls: DeltaGenerator, usual: Source) -> None:
    options: dict[str, Any] = {}
    with controls:
        sheets = {OWN: "This sheet"} | corpus_names()
        first = OWN if usual.is_dictionary else usual.sheet
        key = choices.select("Examples from", "examples", sheets, first, strict=True, width=200)
        source = corpus if key == OWN else load_corpus(key)
    is_own = source.id == corpus.id
    columns = label_columns(source)
    with controls:
        chosen = _pick_labels(source, columns, usual, is_own=is_own)
    column = checked_label_column(source, chosen, is_own=is_own)
    with controls:
        view = pick_view(VIEWS)
        models = pick_models(corpus)
        if not is_own and is_brought(models.model):
            options["example_vectors"] = pick_brought("Their vectors", "example-vectors", source)
        formula(
            r"\min_{w, b} \tfrac12 \|w\|^2 + C \sum_i \max(0,\; 1 - y_i (w \cdot x_i + b))^2",
            "A linear support vector machine parts each category from the rest. The confidence "
            "is fitted to its held-out answers: of the rows at 0.8, about 8 in 10 are right.",
        )
    saved = SavedCorrections(workspace(), corpus, source, column)
    record = saved.read()
    earlier = {} if is_own else corrections_of_examples(workspace(), source, column)
    result = categorise_from_examples(
        corpus,
        source,
        column,
        corrections=record.learnt_labels,
        example_corrections=earlier,
        **options,
        **models.for_flow(),
    )
    result = replace(result, pending=record.pending_labels)

    if not is_own:
        options["examples"] = source
    if earlier:
        options["example_corrections"] = by_row(source, earlier)
    call = categorising_call(result, **options, label_column=column, **models.for_snippet())
    flags = models.for_command()
    if flags is not None and not earlier:
        flags += [f"--label-column={column}", f"--language={corpus.tokeniser.language}"]
        command = ["classify", "LABELLED", "NEW", *flags, "--out", "categorised.xlsx"]
        report().commands["Categorise a sheet"] = command
    show_categorised(result, saved, call, view, VIEWS)


def pick_brought(label: str, key: str, corpus: Corpus) -> Space:
    brought = brought_vectors(corpus)
    if not brought:
        raise Refusal(
            "Both sheets need your own vectors, from one model. Add the missing ones with "
            "their sheet, as vectors of documents."
        )
    names = {id: entry.name for id, entry in brought.items()}
    space: Space = brought[choices.select(label, key, names, strict=True, width=180)].load()
    return space


def _pick_labels(source: Corpus, columns: list[str], usual: Source, *, is_own: bool) -> str | None:
    names = {name: name for name in columns}
    proposed = cached(proposed_labels, source, is_own=is_own)
    if usual.sheet == source.id and usual.column in names:
        proposed = usual.column
    if proposed is None:
        names = {"": "Choose"} | names
    key = column_key("labels", source)
    return choices.select("Their labels", key, names, proposed, width=160) or None


def _methods(result: FromExamples, call: Variable) -> None:
    methods = result.methods
    call = step("methods", "{}.methods", call)
    show_figure(methods, call, "Methods")
    show_sentence(methods, call)


def _mistakes(result: FromExamples, call: Variable) -> None:
    mistakes = result.mistakes
    call = step("mistakes", "{}.mistakes", call)
    left, right = st.columns([5, 4], gap="medium")
    with left:
        show_sentence(mistakes, call)
        show_figure(mistakes, call, "Confusion")
        table_downloads(lambda: mistakes.matrix, "Confusion matrix")
    with right:
        say("Precision: right, of those given it. Recall: found, of those that have it.")
        show_table(mistakes, call, "Scores by category", height=380)


def _boundary(result: FromExamples, call: Variable) -> None:
    names = result.largest_first
    left, right = st.columns([1, 3], gap="medium")
    with left:
        first = choices.select("Category", "one", names)
        second = choices.select("Against", "other", [name for name in names if name != first])
    with right:
        boundary = result.boundary(first, second, PageRunner())
        call = step("boundary", "{}.boundary({}, {})", call, first, second)
        show_figure(boundary, call, "Boundary")
    with left:
        show_sentence(boundary, call)


def _rules(result: FromExamples, call: Variable) -> None:
    rules = result.rules
    call = step("rules", "{}.rules", call)
    show_sentence(rules, call)
    show_table(rules, call, "Keyword rules", height=300)


VIEWS = {"Methods": _methods, "Mistakes": _mistakes, "Boundary": _boundary, "Rules": _rules}
