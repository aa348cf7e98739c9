"""Categorise from examples: choose the labels, see how well it works, and review."""

from typing import cast

import numpy as np
import pandas as pd
import streamlit as st

from lexiscope.engine.analysis.categories.examples import RULES, Learnt, learn
from lexiscope.engine.analysis.categories.folds import FOLDS
from lexiscope.engine.analysis.categories.labels import propose_label_column
from lexiscope.engine.analysis.categories.scores import (
    class_scores,
    confusion,
    flat_boundary,
    most_confused,
)
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.errors import Refusal
from lexiscope.engine.figures.bars_and_curves import bars
from lexiscope.engine.figures.categories import confusion_figure, flat_boundary_figure
from lexiscope.engine.spaces.space import Space
from lexiscope.pages.documents_page.models import sentence_spaces, word_vectors
from lexiscope.pages.documents_page.review import Review, show_review
from lexiscope.pages.shared.computing import cached, compute
from lexiscope.pages.shared.downloads import table_downloads
from lexiscope.pages.shared.pickers import corpus_choices
from lexiscope.pages.shared.reporting import report
from lexiscope.pages.shared.results import chart, table
from lexiscope.pages.shared.text import explained, formula, say
from lexiscope.pages.shared.word_boxes import KEPT

OWN = "own"
VIEWS = ("Review", "Methods", "Mistakes", "Boundary", "Rules")
MOST_IN_MATRIX = 14


def examples_view(corpus: Corpus) -> None:
    choices = corpus_choices()
    names = {OWN: "This sheet"} | {key: choice.name for key, choice in choices.items()}
    controls = st.container(horizontal=True, vertical_alignment="bottom")
    key = controls.selectbox(
        "Examples from", names, format_func=names.__getitem__, key="examples", width=220, **KEPT
    )
    source = corpus if key == OWN else cast(Corpus, choices[key].load())
    columns, proposed = source.metadata.column_names, propose_label_column(source.metadata)
    if not columns:
        raise Refusal(
            "These texts have no column of labels. Add a sheet with some rows labelled, or take "
            "examples from another one. With only a dictionary, use From definitions."
        )
    column = controls.selectbox(
        "Their labels", columns, columns.index(proposed) if proposed else None,
        key=f"labels-{source.id[:6]}", placeholder="Choose", width=180, **KEPT,
    )  # fmt: skip
    if column is None:
        raise Refusal("No column looks like labels. Choose one, or use From definitions.")
    with controls:
        view = st.segmented_control(
            "Show", VIEWS, default=VIEWS[0], required=True, key="show", **KEPT
        )
        formula(
            r"\min_{w, b} \tfrac12 \|w\|^2 + C \sum_i \max(0,\; 1 - y_i (w \cdot x_i + b))^2",
            "A linear support vector machine parts each category from the rest. The confidence "
            "is fitted to its held-out answers: of the rows at 0.8, about 8 in 10 are right.",
        )
    corpora = [corpus] if source.id == corpus.id else [corpus, source]
    cells = [""] * len(corpus) * (len(corpora) - 1) + source.metadata[column].to_pylist()
    review, words = Review(corpus, [source.id, column]), word_vectors(corpus)
    if words is None or (sentences := sentence_spaces(corpora)) is None:
        return
    first = learnt = compute("Learning", learn, corpora, cells, sentences, words=words)
    if first and review.fitted:
        given = first.method, review.fitted, words
        learnt = compute("Refitting", learn, corpora, cells, sentences, *given)
    if first is None or learnt is None:
        return
    report().commands["Categorise a sheet"] = [
        "classify", "LABELLED", "NEW", f"--label-column={column}", "--out", "categorised.xlsx",
    ]  # fmt: skip
    say(_headline(learnt), "answer")
    with explained():
        if view == "Review":
            rules = {number: learnt.rule(number) for number in np.unique(learnt.fired).tolist()}
            extra = {"Runner-up": learnt.verdicts.names(1)}
            extra["Keyword rule that fired"] = np.array([rules[n] for n in learnt.fired.tolist()])
            show_review(review, learnt.verdicts, extra, top=False)
        elif view == "Rules":
            _rules(learnt)
        elif view == "Boundary":
            _boundary(learnt, corpora, words)
        elif not learnt.guesses:
            raise Refusal(learnt.verdicts.notes[0])
        elif view == "Methods":
            _methods(first if first.guesses else learnt)
        else:
            _mistakes(learnt)


def _headline(learnt: Learnt) -> str:
    found = learnt.verdicts
    count = int((~found.given & ~found.unassigned).sum())
    done = f"{count:,} row{'s' * (count != 1)} categorised"
    if not learnt.guesses:
        return done
    return f"{done}; {learnt.accuracy(learnt.method):.0%} right on held-out examples"


def _methods(learnt: Learnt) -> None:
    names = sorted(learnt.guesses, key=lambda name: -learnt.accuracy(name))
    shares = [100 * learnt.accuracy(name) for name in names]
    series = {f"Right, of {len(learnt.truth):,} held-out examples": shares}
    chart(bars(names, series, 1, [learnt.method], "%", 310), "Methods")
    say(
        f"Each of {FOLDS} parts of the examples is categorised from the others; duplicates stay in "
        f"one part. {learnt.method} did best and is used. {RULES} are the baseline."
    )


def _mistakes(learnt: Learnt) -> None:
    names = learnt.verdicts.categories
    matrix = confusion(learnt.truth, learnt.guesses[learnt.method], len(names))
    shown = most_confused(matrix, MOST_IN_MATRIX)
    left, right = st.columns([5, 4], gap="medium")
    with left:
        part = f"The {len(shown)} most confused. " * (len(shown) < len(names))
        say(f"{part}A row is a true category, and its columns are the answers given.")
        chart(
            confusion_figure(matrix[np.ix_(shown, shown)], [names[n] for n in shown]), "Confusion"
        )
        whole = pd.DataFrame(matrix, pd.Index(names, name="true category"), names)
        table_downloads(lambda: whole, "Confusion matrix")
    with right:
        say("Precision: right, of those given it. Recall: found, of those that have it.")
        table(pd.DataFrame({"Category": names} | class_scores(matrix)), "Scores by category", 380)


def _boundary(learnt: Learnt, corpora: list[Corpus], words: Space) -> None:
    names, sizes = learnt.verdicts.categories, np.bincount(learnt.truth)
    order = [names[number] for number in np.argsort(-sizes, kind="stable") if sizes[number]]
    left, right = st.columns([1, 3], gap="medium")
    with left:
        first = st.selectbox("Category", order, key="one", **KEPT)
        second = st.selectbox("Against", [n for n in order if n != first], key="other", **KEPT)
    # The examples are in the last corpus, whose documents are numbered after the others'.
    rows = learnt.examples - sum(map(len, corpora[:-1]))
    pair = [rows[(learnt.truth == names.index(n)) & (rows >= 0)].tolist() for n in (first, second)]
    drawn = cached(flat_boundary, corpora[-1], words, *pair)
    with right:
        chart(flat_boundary_figure(drawn, first, second), "Boundary")
    with left:
        say(
            "An illustration only: the examples' word vectors, pressed into two dimensions. "
            f"This line parts {drawn.accuracy:.0%} of them. The real model uses all dimensions."
        )


def _rules(learnt: Learnt) -> None:
    rules = learnt.rules
    score = f" They get {learnt.accuracy(RULES):.0%} right." if learnt.guesses else ""
    say(f"The baseline: rules learnt from the examples. The first that applies fires.{score}")
    used, times = np.unique(learnt.fired, return_counts=True)
    columns = {"Rule": [learnt.rule(number) for number in used.tolist()], "Fired on rows": times}
    columns |= {"Examples it fits": rules.right[used], "Examples it applies to": rules.seen[used]}
    table(pd.DataFrame(columns), "Keyword rules", 300)
