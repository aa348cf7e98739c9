"""What changed between two parts of a corpus, or between two models?"""

from collections.abc import Sequence
from contextlib import suppress

import streamlit as st

from lexiscope.engine.analysis.groups.splits import Split, propose_splits, side_corpus
from lexiscope.engine.analysis.similarity.lookup import row_of
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.errors import Refusal
from lexiscope.engine.flows.change import MeaningChange, change_between, change_within, rerun_models
from lexiscope.engine.flows.lineage import lineage_of
from lexiscope.engine.reports.snippet import Variable
from lexiscope.engine.workspace import people
from lexiscope.pages.shared import address, choices
from lexiscope.pages.shared.candidates import Candidates, NotReady, in_jobs
from lexiscope.pages.shared.computing import compute, require
from lexiscope.pages.shared.pickers import SHOWCASE, pick_corpus
from lexiscope.pages.shared.reporting import repeat, report, step
from lexiscope.pages.shared.results import (
    show_figure,
    show_sentence,
    show_table,
    table_to_download,
)
from lexiscope.pages.shared.sentences import show_sentences
from lexiscope.pages.shared.text import explained, formula, notice, say
from lexiscope.pages.shared.visitor import person

PRESET = "State of the Union"
SPLIT = "Split a corpus"
MODELS = "Two models"


def change_view() -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        mode = choices.segments(
            "Compare", "compare", (PRESET, SPLIT, MODELS), **choices.HIDDEN_LABEL
        )
        inputs = st.container(horizontal=True)
        formula(
            r"R = \arg\min_{R^\top R = I} \|AR - B\|, \quad \text{moved}(w) = 1 - \cos(a_w R, b_w)",
            "One space is turned to face the other (orthogonal Procrustes). Words are ranked by "
            "how much further they moved than with a new seed, or when the same documents are "
            "dealt to the two sides at random.",
        )
    if mode == PRESET:
        with inputs:
            say("The presidents' yearly addresses, before 1900 and since.")
        _show_split(people.sample("sotu"), Split(column="year", at="1900", values=[]))
    elif mode == SPLIT:
        corpus = pick_corpus()
        with inputs:
            split = _choose_split(corpus)
        _show_split(corpus, split)
    else:
        candidates = Candidates.pick()
        with inputs:
            keys = _choose_models(candidates)
        with suppress(NotReady):
            _show_models(candidates, keys)


def _choose_split(corpus: Corpus) -> Split:
    splits = require("Reading the columns", propose_splits, corpus)
    if not splits:
        raise Refusal(
            "This corpus has no column to split by. Add a table with a column such as year, or "
            "several files, or compare two models."
        )
    column = choices.select(
        "Column", "column", splits.keys(), on_change=lambda: address.forget("at", "side1", "side2")
    )
    proposed = splits[column]
    if proposed["at"]:
        at = choices.text("Split at", "at", proposed["at"]).strip()
        return Split(column=column, at=at or proposed["at"], values=[])
    values = proposed["values"]
    one = choices.select("One side", "side1", values, values[0])
    other = choices.select("Other side", "side2", values, values[1])
    return Split(column=column, at="", values=[one, other])


def _choose_models(candidates: Candidates) -> list[str]:
    first, second, *_ = candidates.names
    if first == SHOWCASE:
        second = "cbow"
    return [
        choices.select("Before", "before", candidates.names, first, strict=True),
        choices.select("After", "after", candidates.names, second, strict=True),
    ]


def _show_split(corpus: Corpus, split: Split) -> None:
    try:
        result = change_within(corpus, split, in_jobs)
    except NotReady:
        say("Each side is trained twice, and so are random halves, to tell change from noise.")
        return
    cut = {"at": split["at"]} if split["at"] else {"values": split["values"]}
    call = step("change", "lx.change_within({}, {}, {options})", corpus, split["column"], **cut)
    _show_ranking(result, call)
    parts = step("parts", "lx.split({}, {}, {options})", corpus, split["column"], **cut)
    corpora = []
    for side, name in enumerate(result.names):
        part = compute(f"Reading the side “{name}”", side_corpus, corpus, split, side)
        if part is not None:
            report().snippet.made_by(part, step("part", "{}[{}]", parts, side))
        corpora.append(part)
    _follow_a_word(result, call, corpora)


def _show_models(candidates: Candidates, keys: list[str]) -> None:
    """The movement is shown at once, and the noise joins it when that has been measured."""
    spaces = candidates.load(list(dict.fromkeys(keys)))
    if not all(key in spaces for key in keys):
        return
    names = [candidates.names[key] for key in keys]
    lineages = [lineage_of(person(), spaces[key]) for key in keys]
    try:
        reruns = rerun_models(lineages, in_jobs)
    except NotReady:
        reruns = []
    result = change_between(lineages, names, reruns, in_jobs)
    before, after = (spaces[key] for key in keys)
    template = "lx.change({}, {}, {options})"
    call = step("change", template, before, after, names=names, noise=bool(reruns))
    _show_ranking(result, call)
    _follow_a_word(result, call, [lineage[0][1] for lineage in lineages])


def _show_ranking(result: MeaningChange, call: Variable) -> None:
    left, right = st.columns([2, 3])
    with left:
        show_figure(result, call, "Words that moved most")
    with right:
        show_table(result, call, "Neighbours before and after", "neighbors")
    show_sentence(result, call)
    for note in result.notes:
        notice(note, "note")


def _follow_a_word(result: MeaningChange, call: Variable, corpora: Sequence[Corpus | None]) -> None:
    word = choices.text("Follow a word", "moved", result.change.words[0], width=300)
    say(result.describe(word))
    repeat("The followed word", "{}.describe({})", call, word)
    for side, (column, corpus) in enumerate(zip(st.columns(2), corpora, strict=True)):
        with column, explained():
            say(result.names[side], "answer")
            model = result.sides[side][0]
            label = model.labels[row_of(model, word, corpus)]
            say(", ".join(result.nearest(word, side)))
            repeat(f"Nearest on side {side}", '", ".join({}.nearest({}, {}))', call, word, side)
            if corpus is not None:
                show_sentences(corpus, label, limit=4, source=result.names[side])
    say(f"All {len(result.change.words):,} words:", "quiet")
    table_to_download(result, call, "Change")
