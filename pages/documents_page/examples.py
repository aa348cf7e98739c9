"""Categorise from examples: choose the labels, see how well it works, and review."""

from dataclasses import replace

import streamlit as st

from lexiscope.engine.analysis.categories.labels import propose_label_column
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.flows.categories.corrections import SavedCorrections
from lexiscope.engine.flows.categories.examples import (
    categorise_from_examples,
    checked_label_column,
    label_columns,
)
from lexiscope.engine.flows.categories.from_examples import FromExamples
from lexiscope.engine.reports.snippet import Variable
from lexiscope.pages.documents_page.models import pick_models
from lexiscope.pages.documents_page.review import categorising_call, show_review
from lexiscope.pages.documents_page.running import PageRunner
from lexiscope.pages.documents_page.sources import column_key, corpus_names, load_corpus
from lexiscope.pages.shared import choices
from lexiscope.pages.shared.downloads import table_downloads
from lexiscope.pages.shared.reporting import report, step
from lexiscope.pages.shared.results import show_figure, show_sentence, show_table
from lexiscope.pages.shared.text import formula, say
from lexiscope.pages.shared.visitor import workspace

OWN = "own"
REVIEW = "Review"


def examples_view(corpus: Corpus) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        sheets = {OWN: "This sheet"} | corpus_names()
        key = choices.select("Examples from", "examples", sheets, strict=True, width=200)
        source = corpus if key == OWN else load_corpus(key)
        column = _pick_labels(source)
        view = choices.segments("Show", "show", [REVIEW, *VIEWS])
        models = pick_models(corpus)
        formula(
            r"\min_{w, b} \tfrac12 \|w\|^2 + C \sum_i \max(0,\; 1 - y_i (w \cdot x_i + b))^2",
            "A linear support vector machine parts each category from the rest. The confidence "
            "is fitted to its held-out answers: of the rows at 0.8, about 8 in 10 are right.",
        )
    saved = SavedCorrections(workspace(), corpus, source, column)
    record = saved.read()
    result = categorise_from_examples(
        corpus, source, column, corrections=record.learnt_labels, **models.for_flow()
    )
    result = replace(result, pending=record.pending_labels)

    examples = {} if key == OWN else {"examples": source}
    call = categorising_call(result, **examples, label_column=column, **models.for_snippet())
    flags = models.for_command()
    if flags is not None:
        flags += [f"--label-column={column}", f"--language={corpus.tokeniser.language}"]
        command = ["classify", "LABELLED", "NEW", *flags, "--out", "categorised.xlsx"]
        report().commands["Categorise a sheet"] = command
    show_sentence(result, call, style="answer")
    if view == REVIEW:
        show_review(result, saved, call)
    else:
        VIEWS[view](result, call)


def _pick_labels(source: Corpus) -> str:
    columns = {name: name for name in label_columns(source)}
    proposed = propose_label_column(source.metadata)
    if proposed is None:
        columns = {"": "Choose"} | columns
    key = column_key("labels", source)
    chosen = choices.select("Their labels", key, columns, proposed, width=160)
    return checked_label_column(source, chosen or None)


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
