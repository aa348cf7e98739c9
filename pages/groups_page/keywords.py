"""Which words mark each group?"""

import streamlit as st

from lexiscope.engine.analysis.groups.splits import Split
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.flows.groups.keywords import Keywords, find_keywords
from lexiscope.engine.reports.snippet import Variable
from lexiscope.pages.groups_page.choosing import choose_split, choose_unit, options_menu, split_step
from lexiscope.pages.shared import choices
from lexiscope.pages.shared.computing import require
from lexiscope.pages.shared.pickers import pick_corpus, say_credit
from lexiscope.pages.shared.reporting import repeat
from lexiscope.pages.shared.results import (
    show_figure,
    show_sentence,
    show_table,
    table_to_download,
)
from lexiscope.pages.shared.sentences import show_sentences
from lexiscope.pages.shared.text import formula, say

COUNTING = "Counting each group's words"


def keywords_view() -> None:
    corpus = pick_corpus()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        split = choose_split(corpus)
        with options_menu():
            phrases = choices.toggle("Phrases of two words too", "phrases", default=True)
            unit = choose_unit(corpus)
        formula(
            r"G^2 = 2 \sum O \ln \frac{O}{E}, \quad "
            r"\text{log ratio} = \log_2 \frac{a / n_a}{b / n_b}",
            "$G^2$ sums over this word and all other words, in each group. It only ranks, as one "
            "text's burst makes it large. To be beyond chance, the rates must differ by more than "
            "they do from text to text (*t* tests), after allowing for the number of words tested "
            "(Benjamini–Hochberg, 5%). In the ratio, an absent word counts as 0.5.",
        )
    result = require(COUNTING, find_keywords, corpus, split, phrases, unit)
    call = split_step("keywords", "keywords", corpus, split, phrases=phrases, unit=unit)
    show_sentence(result, call)
    if result.beyond_chance.any():
        left, right = st.columns([7, 5], gap="medium")
        with left:
            show_figure(result, call, "Keywords plot")
        with right:
            show_table(result, call, "Strongest keywords", "leaders")
    else:
        show_figure(result, call, "Keywords plot")
    say(
        "Words to the right are commoner in the first group, and words to the left in the other. "
        "Higher is stronger. The strongest of each colour are drawn.",
        "quiet",
    )
    show_sentence(result, call, "basis", style="quiet")
    for note in result.notes:
        say(note, "quiet")
    _check_a_word(corpus, result, call)
    if result.beyond_chance.any():
        with st.expander("More keywords"):
            show_table(result, call, "Keywords beyond chance", "passing")
    with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="right"):
        say(f"All {len(result.words):,} words and their scores:", "quiet")
        table_to_download(result, call, "Keywords")
    say_credit()


def say_rates(corpus: Corpus, split: Split, word: str) -> None:
    """What the counts say of a word, beside what its vectors do."""
    result = require(COUNTING, find_keywords, corpus, split)
    say(result.describe(word))
    repeat("Its rates", "{}.describe({})", split_step("keywords", "keywords", corpus, split), word)


def _check_a_word(corpus: Corpus, result: Keywords, call: Variable) -> None:
    strongest = result.words[int(result.beyond_chance.argmax())]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        word = choices.text("Check a word", "check", strongest, width=200).strip() or strongest
        say(result.describe(word))
    repeat("The checked word", "{}.describe({})", call, word)
    show_sentences(corpus, word, limit=4)
