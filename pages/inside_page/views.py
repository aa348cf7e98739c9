"""What a trained word2vec predicts, and its three speed-ups on a corpus."""

from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from lexiscope.engine.analysis.inside.predictions import predictions
from lexiscope.engine.analysis.similarity.lookup import find, row_of
from lexiscope.engine.analysis.similarity.neighbours import neighbours
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.corpus.phrases import Phrase, Scoring, find_phrases
from lexiscope.engine.figures.bars_and_curves import bars
from lexiscope.engine.figures.speed_ups import (
    keep_curve,
    named_shares,
    noise_curve,
    phrase_bars,
    share_kept,
)
from lexiscope.engine.spaces.space import Space
from lexiscope.pages.shared.computing import cached, compute
from lexiscope.pages.shared.downloads import table_downloads
from lexiscope.pages.shared.results import chart
from lexiscope.pages.shared.text import formula, notice, say
from lexiscope.pages.shared.visitor import corpus_of

QUICK_TOKENS = 3_000_000
FIRST_WORDS = ("coffee", "king", "war")
THRESHOLDS = [1e-5, 3e-5, 1e-4, 3e-4, 1e-3, 3e-3, 1e-2]


def predictions_view(space: Space) -> None:
    known = (word for word in FIRST_WORDS if find(space, word) is not None)
    example = next(known, space.labels[min(100, len(space) // 2)])
    with st.container(horizontal=True, vertical_alignment="center"):
        typed = st.text_input(
            "Word", placeholder=example, key="word", bind="query-params",
            label_visibility="collapsed", width=220,
        )  # fmt: skip
        formula(
            r"\text{telling: } \sigma(u_c \cdot v_w) \qquad \text{likely: } P(c \mid w) \propto "
            r"n_c^{0.75}\, e^{u_c \cdot v_w} \qquad \text{similar: } \cos(v_w, v_c)",
            "$v$ is an input vector, $u$ an output vector and $n_c$ a count. Likelihood is in the "
            "text as the trainer read it, after subsampling.",
        )
    row = row_of(space, typed or example, corpus_of(space))
    found = cached(predictions, space, row)
    lists = {
        "Likely in its window (%)": [(other, 100 * chance) for other, chance in found.likely],
        "Most telling of it (sigmoid)": found.telling,
        "Similar to it (cosine)": cached(neighbours, space, row),
    }
    for column, (name, ranked) in zip(st.columns(3), lists.items(), strict=True):
        with column:
            labels = [space.labels[other] for other, _ in ranked]
            chart(bars(labels, {name: [value for _, value in ranked]}), name)
    say(
        f"The first two lists are the task: words expected near “{space.labels[row]}”. "
        "The third is the by-product that we keep: words that expect the same company."
    )


def speed_ups_view(corpus: Corpus) -> None:
    if not len(corpus.tokens):
        notice("This corpus has no words. Choose another.")
        return
    views = {"Phrases": _phrases, "Subsampling": _subsampling, "Negative sampling": _negatives}
    controls = st.container(horizontal=True, vertical_alignment="center", gap="medium")
    chosen = controls.segmented_control(
        "Speed-up", list(views), default="Phrases", required=True, key="speed-up",
        bind="query-params", label_visibility="collapsed",
    )  # fmt: skip
    views[chosen](corpus, controls)


def _phrases(corpus: Corpus, controls: DeltaGenerator) -> None:
    with controls:
        formula(
            r"\mathrm{NPMI}(a, b) = \ln \frac{p(ab)}{p(a)\,p(b)} \Big/ -\ln p(ab)",
            f"A pair is a phrase if it scores above {Scoring.threshold} and occurs "
            f"{Scoring.min_count} times or more. Stop words and numbers are left out.",
        )
    quick = len(corpus.tokens) <= QUICK_TOKENS
    phrases = (
        cached(find_phrases, corpus) if quick else compute("Finding phrases", find_phrases, corpus)
    )
    if phrases == []:
        notice(
            f"No pair keeps together {Scoring.min_count} times here. Try a larger corpus.",
            "note",
        )
    if phrases:
        chart(phrase_bars(phrases, 380), "Phrases")
        say(
            f"{len(phrases):,} pairs occur together far more often than chance would have it. "
            "Each becomes one word, with a vector of its own."
        )
        table_downloads(lambda: _phrase_table(phrases), "Phrases")


def _phrase_table(phrases: list[Phrase]) -> Any:
    import pandas as pd

    return pd.DataFrame(phrases)


def _subsampling(corpus: Corpus, controls: DeltaGenerator) -> None:
    with controls:
        sample = st.select_slider(
            "Threshold t",
            THRESHOLDS,
            1e-3,
            lambda t: f"{t:.5f}".rstrip("0"),
            key="t",
            bind="query-params",
            width=260,
        )
        formula(r"P(\text{keep}) = \min\left(1, \left(\sqrt{z/t} + 1\right) \frac{t}{z}\right)")
    chart(keep_curve(named_shares(corpus, sample), sample, 370), "Chance of being kept")
    say(
        "The commoner a word, the less often it is kept. At this threshold the trainer reads "
        f"{share_kept(corpus, sample):.0%} of the text in each pass."
    )


def _negatives(corpus: Corpus, controls: DeltaGenerator) -> None:
    with controls:
        power = st.slider(
            "Power", 0.0, 1.0, 0.75, 0.05, key="power", bind="query-params", width=260
        )
        formula(r"P(w) = \frac{n_w^{0.75}}{\sum_k n_k^{0.75}}")
    chart(noise_curve(corpus, power, 370), "Chance of being a negative")
    say(
        "A power below 1 flattens the counts. Each label says how much more, or less, often the "
        "word is drawn than its share of the text would suggest."
    )
