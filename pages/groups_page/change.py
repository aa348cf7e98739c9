"""What changed between two parts of a corpus, or between two models?"""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

import streamlit as st

from lexiscope.engine.analysis.groups.side_models import side_corpus
from lexiscope.engine.analysis.groups.splits import Split
from lexiscope.engine.analysis.similarity.lookup import row_of
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.flows.change import MeaningChange, change_between, change_within, rerun_models
from lexiscope.engine.flows.lineage import lineage_of
from lexiscope.engine.reports.snippet import Variable
from lexiscope.pages.groups_page.choosing import (
    as_addressed,
    choose_split,
    corpus_columns,
    split_step,
)
from lexiscope.pages.groups_page.keywords import say_rates
from lexiscope.pages.shared import address, choices
from lexiscope.pages.shared.candidates import Candidates, NotReady, in_jobs
from lexiscope.pages.shared.computing import compute
from lexiscope.pages.shared.pickers import SHOWCASE, pick_corpus
from lexiscope.pages.shared.reporting import repeat, report, step
from lexiscope.pages.shared.results import (
    show_figure,
    show_sentence,
    show_table,
    table_to_download,
)
from lexiscope.pages.shared.sentences import ALL_HITS, show_sentences
from lexiscope.pages.shared.text import explained, formula, notice, say
from lexiscope.pages.shared.visitor import person
from lexiscope.pages.shared.word_links import concordance_link

SPLIT = "Split a corpus"
MODES = {SPLIT: "Two groups", "Two models": "Two models"}
UNASKED_SECONDS = 40  # of processor time; longer training waits for a click
run = partial(in_jobs, unasked=UNASKED_SECONDS)


def change_view() -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        mode = choices.segments("Compare", "compare", MODES, **choices.HIDDEN_LABEL)
        inputs = st.container(horizontal=True)
        formula(
            r"R = \arg\min_{R^\top R = I} \|AR - B\|, \quad \text{moved}(w) = 1 - \cos(a_w R, b_w)",
            "One space is turned to face the other (orthogonal Procrustes). Words are ranked by "
            "how much further they moved than with a new seed, or when the same documents are "
            "dealt to the two sides at random.",
        )
    if mode == SPLIT:
        corpus = pick_corpus()
        with inputs:
            split = choose_split(corpus)
        _show_split(corpus, split)
    else:
        candidates = Candidates.pick()
        with inputs:
            keys = _choose_models(candidates)
        with suppress(NotReady):
            _show_models(candidates, keys)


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
        result = change_within(corpus, split, run)
    except NotReady:
        say("Each side is trained twice, and so are random halves, to tell change from noise.")
        return
    call = split_step("change", "change_within", corpus, split)
    _show_ranking(result, call)
    parts = split_step("parts", "split", corpus, split)
    corpora = []
    for side, name in enumerate(result.names):
        part = compute(f"Reading the side “{name}”", side_corpus, corpus, split, side)
        if part is not None:
            report().snippet.made_by(part, step("part", "{}[{}]", parts, side))
        corpora.append(part)
    word = _ask_word(result, call)
    say_rates(corpus, split, word)
    links = []
    for group in (split.group, split.other):
        values = as_addressed(corpus_columns(corpus)[split.column], group)
        filters = {"only": split.column, "values": values}
        links.append(concordance_link(ALL_HITS, address.get("corpus"), word, **filters))
    _show_sides(result, call, word, corpora, links)


def _show_models(candidates: Candidates, keys: list[str]) -> None:
    """The movement is shown at once, and the noise joins it when that has been measured."""
    spaces = candidates.load(list(dict.fromkeys(keys)))
    if not all(key in spaces for key in keys):
        return
    names = [candidates.names[key] for key in keys]
    lineages = [lineage_of(person(), spaces[key]) for key in keys]
    try:
        reruns = rerun_models(lineages, run)
    except NotReady:
        reruns = []
    result = change_between(lineages, names, reruns, run)
    before, after = (spaces[key] for key in keys)
    template = "lx.change({}, {}, {options})"
    call = step("change", template, before, after, names=names, noise=bool(reruns))
    _show_ranking(result, call)
    corpora = [lineage[0][1] for lineage in lineages]
    _show_sides(result, call, _ask_word(result, call), corpora, [None, None])


def _show_ranking(result: MeaningChange, call: Variable) -> None:
    if result.change.is_null:
        show_sentence(result, call)
        show_sentence(result, call, "text_needed")
    else:
        left, right = st.columns([2, 3])
        with left:
            show_figure(result, call, "Words that moved most")
        with right:
            show_table(result, call, "Neighbours before and after", "neighbors")
        show_sentence(result, call)
    for note in result.notes:
        notice(note, "note")


def _ask_word(result: MeaningChange, call: Variable) -> str:
    word = choices.text("Follow a word", "moved", result.change.words[0], width=300)
    say(result.describe(word))
    repeat("The followed word", "{}.describe({})", call, word)
    return word


def _show_sides(
    result: MeaningChange,
    call: Variable,
    word: str,
    corpora: Sequence[Corpus | None],
    links: Sequence[str | None],
) -> None:
    for side, (column, corpus) in enumerate(zip(st.columns(2), corpora, strict=True)):
        with column, explained():
            say(result.names[side], "answer")
            model = result.sides[side][0]
            label = model.labels[row_of(model, word, corpus)]
            say(", ".join(result.nearest(word, side)))
            repeat(f"Nearest on side {side}", '", ".join({}.nearest({}, {}))', call, word, side)
            if corpus is not None:
                show_sentences(
                    corpus, label, limit=4, source=result.names[side], all_hits=links[side]
                )
    say(f"All {len(result.change.words):,} words:", "quiet")
    table_to_download(result, call, "Change")
