"""The word2vec player, and the controls that choose its text and settings."""

from typing import Any

import streamlit as st

from lexiscope.engine.analysis.inside.trace import Training, excerpt, trace
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.corpus.languages import telling_words
from lexiscope.engine.corpus.tokeniser import Tokeniser
from lexiscope.engine.figures.player import player_json, step_rows
from lexiscope.pages.shared.computing import cached
from lexiscope.pages.shared.downloads import table_downloads
from lexiscope.pages.shared.results import component
from lexiscope.pages.shared.text import explained, formula

EXAMPLE = """the king wears a crown
the queen wears a crown
the cat drinks warm milk
the dog drinks warm milk"""
OPENING = (0, 5)  # the first example, with all its numbers worked out
BOUND: dict[str, Any] = {"bind": "query-params"}
RULE = r"""\begin{aligned} h &= \text{mean of the input rows } v &
p_j &= %s \\ e_j &= \text{wanted}_j - p_j & L &= %s \\
u_j &\leftarrow u_j + \alpha\, e_j\, h & v &\leftarrow v + \alpha \textstyle\sum_j e_j u_j
\end{aligned}"""
SAMPLED = (r"\sigma(u_j \cdot h)", r"-\ln p_\text{true} - \textstyle\sum_\text{drawn} \ln(1 - p_j)")
SOFTMAX = (r"e^{u_j \cdot h} / \textstyle\sum_k e^{u_k \cdot h}", r"-\ln p_\text{true}")
MEANING = (
    "$u$ is an output row and $\\alpha$ the learning rate, which falls to zero. So that each step "
    "can be followed, the window keeps its size, no negative is drawn twice, and the output "
    "weights start at random rather than at zero."
)


def _drawn(text: str, training: Training, tokeniser: Tokeniser) -> str:
    return player_json(trace(text, training, tokeniser), OPENING)


def show_player(drawn: str, key: str, alone: bool = False) -> None:
    """Play a trace's JSON. A player that is `alone` takes all the keys, and the address."""
    component("inside")(data={"trace": drawn, "alone": alone}, key=key)


def training_view(corpus: Corpus | None) -> None:
    """The player, on typed text or on some sentences of a corpus."""
    with st.container(horizontal=True, vertical_alignment="center"):
        cbow = _either("Architecture", "Skip-gram", "CBOW")
        softmax = _either("Objective", "Negative sampling", "Full softmax")
        with st.popover("Text", icon=":material/edit:", size="medium"):
            st.toggle("Take sentences from a corpus", key="from-corpus", **BOUND)
            if corpus is None:
                text = st.text_area(
                    "One sentence to a line", EXAMPLE, 190, 2000, "text", width=420, **BOUND
                )
            else:
                word = st.text_input("Sentences with the word", key="with", **BOUND)
        with st.popover("Settings", icon=":material/tune:", size="medium"):
            training = _settings(cbow, softmax)
        formula(RULE % (SOFTMAX if softmax else SAMPLED), MEANING)
        downloads = st.container(width="stretch")
    with explained():
        tokeniser = corpus.tokeniser if corpus else Tokeniser()
        if corpus is not None:
            text = cached(
                excerpt, corpus, word or telling_words(corpus.words, corpus.tokeniser.language)[0]
            )
        show_player(cached(_drawn, text, training, tokeniser), "player", alone=True)
        with downloads:
            table_downloads(lambda: _steps(text, training, tokeniser), "Training steps")


def _steps(text: str, training: Training, tokeniser: Tokeniser) -> Any:
    import pandas as pd

    return pd.DataFrame(step_rows(trace(text, training, tokeniser)))


def _either(label: str, usual: str, other: str) -> bool:
    chosen = st.segmented_control(
        label, [usual, other], default=usual, required=True, key=label.lower(),
        label_visibility="collapsed", **BOUND,
    )  # fmt: skip
    return chosen == other


def _settings(cbow: bool, softmax: bool) -> Training:
    usual = Training()
    thresholds = [0.0, 0.001, 0.003, 0.01, 0.03, 0.1]
    return Training(
        cbow,
        softmax,
        st.slider("Window", 1, 5, usual.window, key="reach", **BOUND),
        st.slider("Negatives", 1, 8, usual.negative, key="negatives", disabled=softmax, **BOUND),
        st.select_slider(
            "Subsampling threshold", thresholds, usual.sample, key="threshold", **BOUND,
            help="0 keeps every word. A real corpus uses 0.001 or less; a tiny text needs more.",
        ),
        st.slider("Learning rate", 0.05, 0.6, usual.rate, 0.05, key="rate", **BOUND),
        st.number_input("Seed", 0, 9999, usual.seed, key="draw", **BOUND),
    )  # fmt: skip
