"""Why are these two close?"""

from dataclasses import astuple

import pandas as pd
import streamlit as st

from lexiscope.engine.analysis.groups.concordance import occurrences
from lexiscope.engine.analysis.similarity.comparison import Column
from lexiscope.engine.analysis.similarity.neighbours import between
from lexiscope.engine.analysis.similarity.reasons import Part, cosine_parts, shared_contexts
from lexiscope.engine.analysis.similarity.unseen import including
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.figures.bars_and_curves import bars
from lexiscope.pages.compare_page.views import pick_column
from lexiscope.pages.shared.downloads import table_downloads
from lexiscope.pages.shared.pickers import chosen_name
from lexiscope.pages.shared.results import chart
from lexiscope.pages.shared.sentences import show_sentences
from lexiscope.pages.shared.text import say
from lexiscope.pages.shared.visitor import corpus_of
from lexiscope.pages.shared.word_boxes import text_box

SHOWN = 7
WINDOW = 5  # for a space that has none of its own


def reasons_view(columns: dict[str, Column], chosen: Corpus) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        each = pick_column(columns)
        space, a = each.space, each.row
        nearest = (each.words or space.labels)[0]
        typed = text_box("Other word", "other", nearest, label_visibility="collapsed", width=170)
        heading = st.container()
    own = corpus_of(space)
    space, b = including(space, typed, own)
    words, corpus = (space.labels[a], space.labels[b]), own or chosen
    with heading:
        say(f"{words[0]} and {words[1]} have a cosine of {between(space, a, b):.4f}")
    left, right = st.columns(2, gap="medium")
    with left:
        if space.features is not None:
            _decomposition(cosine_parts(space, a, b), words)
        else:
            window = space.settings.get("window", WINDOW)
            _evidence(shared_contexts(corpus, *words, window, SHOWN), words, window)
    with right:
        if own is None:
            say(f"This space was not made from {chosen_name('corpus')}, quoted here.", "quiet")
        if len(occurrences(corpus, *words)):
            show_sentences(corpus, *words, limit=4)
        else:
            for word in words:
                show_sentences(corpus, word, limit=2)


def _decomposition(parts: list[Part], words: tuple[str, str]) -> None:
    if not parts:
        say("They have no feature in common, so the cosine is 0.")
        return
    labels, values = [part.feature for part in parts[:SHOWN]], [part.worth for part in parts]
    if len(parts) > SHOWN:
        labels.append(f"the other {len(parts) - SHOWN:,}")
    series = {
        f"These add up to the cosine, {sum(values):.4f}": [*values[:SHOWN], sum(values[SHOWN:])][
            : len(labels)
        ]
    }
    chart(bars(labels, series, 4, labels[SHOWN:], height=260), "Parts of the cosine")
    _downloads(parts, words, "part of the cosine", "Parts of the cosine")


def _evidence(parts: list[Part], words: tuple[str, str], window: int) -> None:
    say(
        "Evidence, not a decomposition: a dense space's columns have no names. "
        + (
            f"These words are unusually common within {window} places of both."
            if parts
            else "No word is unusually common near both in this corpus."
        ),
        "quiet",
    )
    if parts:
        counts = [part.first for part in parts], [part.second for part in parts]
        series = {f"times near {word}": times for word, times in zip(words, counts, strict=True)}
        chart(bars([part.feature for part in parts], series, height=300), "Shared contexts")
        _downloads(parts, words, "strength", "Shared contexts")


def _downloads(parts: list[Part], words: tuple[str, str], worth: str, name: str) -> None:
    columns = ["feature", f"first: {words[0]}", f"second: {words[1]}", worth]
    table_downloads(lambda: pd.DataFrame(map(astuple, parts), columns=columns), name)
