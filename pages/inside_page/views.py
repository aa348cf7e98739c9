"""What a trained word2vec predicts, and its three speed-ups on a corpus."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from lexiscope.engine.analysis.similarity.lookup import find
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.corpus.phrases import Scoring
from lexiscope.engine.flows import inside
from lexiscope.engine.spaces.space import Space
from lexiscope.pages.shared import choices
from lexiscope.pages.shared.computing import cached, compute
from lexiscope.pages.shared.reporting import repeat, step
from lexiscope.pages.shared.results import chart, show_figure, show_sentence, table_to_download
from lexiscope.pages.shared.text import formula, notice
from lexiscope.pages.shared.visitor import corpus_of

FIRST_WORDS = ("coffee", "king", "war")
THRESHOLDS = ("0.00001", "0.00003", "0.0001", "0.0003", "0.001", "0.003", "0.01")


def predictions_view(space: Space) -> None:
    known = (word for word in FIRST_WORDS if find(space, word) is not None)
    example = next(known, space.labels[min(100, len(space) // 2)])
    with st.container(horizontal=True, vertical_alignment="center"):
        word = choices.text("Word", "word", example, width=220, **choices.HIDDEN_LABEL)
        formula(
            r"\text{telling: } \sigma(u_c \cdot v_w) \qquad \text{likely: } P(c \mid w) \propto "
            r"n_c^{0.75}\, e^{u_c \cdot v_w} \qquad \text{similar: } \cos(v_w, v_c)",
            "$v$ is an input vector, $u$ an output vector and $n_c$ a count. Likelihood is in the "
            "text as the trainer read it, after subsampling.",
        )
    result = cached(inside.predict, space, word, corpus_of(space))
    call = step("predictions", "{}.predictions({})", space, word)
    for column, (name, figure) in zip(st.columns(3), result.figures.items(), strict=True):
        with column:
            chart(figure, name)
            repeat(name, "{}.figures[{}]", call, name)
    show_sentence(result, call)


def speed_ups_view(corpus: Corpus) -> None:
    views = {"Phrases": _phrases, "Subsampling": _subsampling, "Negative sampling": _negatives}
    controls = st.container(horizontal=True, vertical_alignment="center", gap="medium")
    with controls:
        chosen = choices.segments("Speed-up", "speed-up", list(views), **choices.HIDDEN_LABEL)
    views[chosen](corpus, controls)


def _phrases(corpus: Corpus, controls: DeltaGenerator) -> None:
    with controls:
        formula(
            r"\mathrm{NPMI}(a, b) = \ln \frac{p(ab)}{p(a)\,p(b)} \Big/ -\ln p(ab)",
            f"A pair is a phrase if it scores above {Scoring.threshold} and occurs "
            f"{Scoring.min_count} times or more. Stop words and numbers are left out.",
        )
    result = compute("Finding phrases", inside.phrases, corpus)
    if result is None:
        return
    if not result.pairs:
        notice(result.summary, "note")
        return
    call = step("phrases", "lx.phrases({})", corpus)
    show_figure(result, call, "Phrases")
    show_sentence(result, call)
    table_to_download(result, call, "Every phrase")


def _subsampling(corpus: Corpus, controls: DeltaGenerator) -> None:
    with controls:
        threshold = float(choices.scale("Threshold t", "t", THRESHOLDS, "0.001", width=260))
        formula(r"P(\text{keep}) = \min\left(1, \left(\sqrt{z/t} + 1\right) \frac{t}{z}\right)")
    result = inside.subsampling(corpus, threshold)
    call = step("subsampling", "lx.subsampling({}, {})", corpus, threshold)
    show_figure(result, call, "Chance of being kept")
    show_sentence(result, call)


def _negatives(corpus: Corpus, controls: DeltaGenerator) -> None:
    with controls:
        power = choices.slider("Power", "power", 0.0, 1.0, 0.75, step=0.05, width=260)
        formula(r"P(w) = \frac{n_w^{0.75}}{\sum_k n_k^{0.75}}")
    result = inside.negatives(corpus, power)
    call = step("negatives", "lx.negatives({}, {})", corpus, power)
    show_figure(result, call, "Chance of being a negative")
    show_sentence(result, call)
