"""Why are these two close?"""

import streamlit as st

from lexiscope.engine.analysis.groups.concordance import occurrences
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.flows.comparison import Comparison
from lexiscope.engine.flows.reasons import explain
from lexiscope.pages.compare_page.views import pick_title
from lexiscope.pages.shared import choices
from lexiscope.pages.shared.computing import cached
from lexiscope.pages.shared.pickers import chosen_name
from lexiscope.pages.shared.reporting import step
from lexiscope.pages.shared.results import show_figure, show_sentence, table_to_download
from lexiscope.pages.shared.sentences import show_sentences
from lexiscope.pages.shared.text import say
from lexiscope.pages.shared.visitor import corpus_of


def reasons_view(comparison: Comparison, titles: dict[str, str], chosen: Corpus) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        title = pick_title(comparison, titles)
        space, neighbours = comparison.spaces[title], comparison.neighbours[title]
        nearest = (neighbours.words or space.labels)[0]
        other = choices.text("Other word", "other", nearest, width=170, **choices.HIDDEN_LABEL)
        heading = st.container()

    own = corpus_of(space)
    corpus = chosen if own is None else own
    word = neighbours.space.labels[neighbours.row]
    result = cached(explain, space, word, other, corpus)
    call = step("reasons", "{}.why({}, {}, {})", space, word, other, corpus)
    with heading:
        show_sentence(result, call)

    left, right = st.columns(2, gap="medium")
    with left:
        if result.reading:
            show_sentence(result, call, "reading", style="quiet")
        if result.features:
            name = "Parts of the cosine" if result.window is None else "Shared contexts"
            show_figure(result, call, name)
            table_to_download(result, call, f"{name}, in full")
    with right:
        if own is None:
            say(f"This space was not made from {chosen_name('corpus')}, quoted here.", "quiet")
        _sentences(corpus, result.words)


def _sentences(corpus: Corpus, words: tuple[str, str]) -> None:
    if len(occurrences(corpus, *words)):
        show_sentences(corpus, *words, limit=4)
        return
    for word in words:
        show_sentences(corpus, word, limit=2)
