"""What changed between two parts of a corpus, or between two models?"""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from lexiscope.engine.analysis.evaluation.stability import can_retrain, retrain
from lexiscope.engine.analysis.groups.change import Change, measure_change, steady_neighbours
from lexiscope.engine.analysis.groups.splits import (
    Split,
    propose_splits,
    runs_for,
    side_corpus,
    side_names,
    train_side,
)
from lexiscope.engine.analysis.similarity.lookup import find, row_of
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.errors import Refusal
from lexiscope.engine.figures.scores import change_figure
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.workspace import people
from lexiscope.pages.shared.candidates import Candidates, go_ahead
from lexiscope.pages.shared.computing import cached, compute, compute_all
from lexiscope.pages.shared.downloads import table_downloads
from lexiscope.pages.shared.pickers import SHOWCASE, pick_corpus
from lexiscope.pages.shared.results import chart, table
from lexiscope.pages.shared.sentences import show_sentences
from lexiscope.pages.shared.text import explained, formula, notice, say
from lexiscope.pages.shared.visitor import corpus_of
from lexiscope.pages.shared.word_boxes import KEPT, text_box

PRESET, SPLIT, MODELS = "State of the Union", "Split a corpus", "Two models"
TOP = 10


def change_view() -> None:
    controls = st.container(horizontal=True, vertical_alignment="center")
    mode = controls.segmented_control(
        "Compare", (PRESET, SPLIT, MODELS), default=PRESET, required=True, key="compare",
        label_visibility="collapsed", **KEPT,
    )  # fmt: skip
    inputs = controls.container(horizontal=True)
    with controls:
        formula(
            r"R = \arg\min_{R^\top R = I} \|AR - B\|, \quad \text{moved}(w) = 1 - \cos(a_w R, b_w)",
            "One space is turned to face the other (orthogonal Procrustes). Words are ranked by "
            "how much further they moved than with a new seed, or when the same documents are "
            "dealt to the two sides at random.",
        )
    if mode == PRESET:
        with inputs:
            say("The presidents' yearly addresses, before 1900 and since.")
        show_split(people.sample("sotu"), Split(column="year", at="1900", values=[]))
    elif mode == SPLIT:
        corpus = pick_corpus()
        with inputs:
            split = _choose_split(corpus)
        show_split(corpus, split)
    else:
        field = Candidates.pick()
        keys, name = list(field.names), field.names.__getitem__
        second = "cbow" if keys[0] == SHOWCASE else keys[1]
        pair = [
            inputs.selectbox(label, keys, keys.index(start), name, key=label.lower(), **KEPT)
            for label, start in (("Before", keys[0]), ("After", second))
        ]
        if pair[0] == pair[1]:
            raise Refusal("Both sides are the same model. Choose two different ones.")
        if len(spaces := field.load(pair)) == 2:
            _show_models(list(spaces.values()), list(map(name, pair)))


def show_split(corpus: Corpus, split: Split) -> None:
    calls = [(corpus, split, *run) for run in cached(runs_for, corpus, split)]
    if not go_ahead(corpus, calls, "split"):
        return
    runs = compute_all(f"Training {len(calls)} models", train_side, calls)
    if runs is None:
        say("Each side is trained twice, and so are random halves, to tell change from noise.")
        return
    before, after, controls = runs[0:4:2], runs[1:4:2], runs[4:]
    if (change := compute("Aligning", measure_change, before, after, controls)) is not None:
        names = [name[:1].upper() + name[1:] for name in side_names(split)]
        show_change(change, [before, after], names, partial(cached, side_corpus, corpus, split))


def show_change(
    change: Change,
    sides: Sequence[Sequence[Space]],
    names: Sequence[str],
    corpus_of_side: Callable[[int], Corpus | None],
) -> None:
    left, right = st.columns([2, 3])
    with left:
        chart(change_figure(change, TOP), "Words that moved most")
    with right:
        lines = [
            (word, *(_near(runs, row, 3) for runs, row in zip(sides, rows, strict=True)))
            for word, rows in zip(change.words[:TOP], change.rows, strict=False)
        ]
        columns = ["Word", f"{names[0]}: nearest words", names[1]]
        table(pd.DataFrame(lines, columns=columns), "Neighbours before and after")
    _explain(change)
    word = text_box("Follow a word", "moved", change.words[0], width=300)
    for place in np.flatnonzero(change.rows[:, 0] == find(sides[0][0], word)):
        moved, excess = change.moved[place], change.excess[place]
        noise = f", where noise gives {moved - excess:.2f}" * (change.seeds is not None)
        say(f"Number {place + 1:,} of {len(change.words):,}: it moved {moved:.2f}{noise}.")
    for side, column in enumerate(st.columns(2)):
        with column, explained():
            say(names[side], "answer")
            _show_side(sides[side], word, corpus_of_side(side))
    figures = {"moved": change.moved, "new seed": change.seeds, "shuffled texts": change.chance}
    known = {title: values for title, values in figures.items() if values is not None}
    say(f"All {len(change.words):,} words:", "quiet")
    table_downloads(
        lambda: pd.DataFrame({"word": change.words, **known, "excess": change.excess}), "Change"
    )


def _choose_split(corpus: Corpus) -> Split:
    splits = cached(propose_splits, corpus)
    if not splits:
        raise Refusal(
            "This corpus has no column to split by. Add a table with a column such as year, or "
            "several files, or compare two models."
        )
    column = st.selectbox("Column", list(splits), key="column", **KEPT)
    proposed = splits[column]
    if proposed["at"]:
        at = text_box("Split at", "at", proposed["at"], (corpus.id, column)).strip()
        return Split(column=column, at=at or proposed["at"], values=[])
    values = [
        st.selectbox(label, proposed["values"], start, key=f"side{start + 1}", **KEPT)
        for start, label in enumerate(("One side", "Other side"))
    ]
    return Split(column=column, at="", values=values)


def _show_models(spaces: list[Space], names: list[str]) -> None:
    """Each model that has a seed and a corpus is trained once more, to measure its noise."""
    corpora = list(map(corpus_of, spaces))
    seeded = {
        side: corpus
        for side, (space, corpus) in enumerate(zip(spaces, corpora, strict=True))
        if corpus is not None and can_retrain(space) and "seed" in space.settings
    }
    calls = [
        (corpus, spaces[side].method, spaces[side].settings, 1, False)
        for side, corpus in seeded.items()
    ]
    sides = [[space] for space in spaces]
    if calls and go_ahead(max(seeded.values(), key=lambda c: len(c.tokens)), calls, "noise"):
        again = compute_all("Training again to measure the noise", retrain, calls)
        for side, run in zip(seeded, again or [], strict=False):
            sides[side].append(run)
    if (change := compute("Aligning", measure_change, *sides)) is not None:
        show_change(change, sides, names, corpora.__getitem__)


def _explain(change: Change) -> None:
    among = f"{len(change.words):,} shared words"
    if change.margin is not None:
        beyond = int((change.excess > change.margin).sum())
        say(
            "The orange line is movement beyond noise. Of the "
            f"{among}, {beyond:,} pass a mark that about {len(change.words) // 20:,} would pass by "
            "chance. Words also move when the topics round them do: read the sentences below."
        )
    elif change.seeds is not None:
        say(
            f"The orange line is movement beyond the noise between seeds, among {among}. "
            "Another sample of the same kind of text would move words too, and rare words most."
        )
    else:
        notice(
            f"These are the top of {among}. With no second seed, some of this may be noise.", "note"
        )


def _show_side(runs: Sequence[Space], word: str, corpus: Corpus | None) -> None:
    row = row_of(runs[0], word, corpus)
    say(_near(runs, row, TOP))
    if corpus is not None:
        show_sentences(corpus, runs[0].labels[row], limit=4)


def _near(runs: Sequence[Space], row: int, top: int) -> str:
    return ", ".join(cached(steady_neighbours, runs, int(row), top))
