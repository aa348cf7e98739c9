"""The word2vec player, and the controls that choose its text and settings."""

from dataclasses import asdict

import streamlit as st

from lexiscope.engine.analysis.inside.trace import Training, excerpt
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.corpus.languages import telling_words
from lexiscope.engine.corpus.tokeniser import Tokeniser
from lexiscope.engine.flows.inside import training_steps
from lexiscope.pages.shared import choices
from lexiscope.pages.shared.browser_choices import follow_browser
from lexiscope.pages.shared.computing import cached
from lexiscope.pages.shared.pickers import pick_corpus
from lexiscope.pages.shared.reporting import step
from lexiscope.pages.shared.results import component, table_to_download
from lexiscope.pages.shared.text import explained, formula

EXAMPLE = """the king wears a crown
the queen wears a crown
the cat drinks warm milk
the dog drinks warm milk"""
THRESHOLDS = ("0.0", "0.001", "0.003", "0.01", "0.03", "0.1")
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


def show_player(drawn: str, key: str, alone: bool = False) -> None:
    """Play a trace's JSON. A player that is `alone` takes all the keys, and the address."""
    component("inside")(data={"trace": drawn, "alone": alone}, key=key)


def training_view() -> None:
    """The player, on typed text or on some sentences of a corpus."""
    with st.container(horizontal=True, vertical_alignment="center"):
        cbow = _is_second("Architecture", "Skip-gram", "CBOW")
        softmax = _is_second("Objective", "Negative sampling", "Full softmax")
        text_menu = st.popover("Text", icon=":material/edit:", size="medium")
        with st.popover("Settings", icon=":material/tune:", size="medium"):
            training = _settings(cbow=cbow, softmax=softmax)
        formula(RULE % (SOFTMAX if softmax else SAMPLED), MEANING)
        downloads = st.container(width="stretch")

    with explained():
        with text_menu:
            text, corpus = _text()
        options = asdict(training)
        tokeniser = Tokeniser()
        if corpus is not None:
            tokeniser = corpus.tokeniser
            options["like"] = corpus
        result = cached(training_steps, text, training, tokeniser)
        with st.container(gap=None):
            show_player(result.player, "player", alone=True)
            follow_browser("at", "player")
        call = step("steps", "lx.training_steps({}, {options})", text, **options)
        with downloads:
            table_to_download(result, call, "Training steps")


def _text() -> tuple[str, Corpus | None]:
    """What to train on, and the corpus that it is from."""
    if not choices.toggle("Take sentences from a corpus", "from-corpus"):
        label = "One sentence to a line"
        size = {"height": 190, "width": 420, "max_chars": 2000}
        return choices.text(label, "text", EXAMPLE, area=True, **size), None
    corpus = pick_corpus()
    usual = telling_words(corpus.words, corpus.tokeniser.language)[0]
    word = choices.text("Sentences with the word", "with", usual)
    return cached(excerpt, corpus, word or usual), corpus


def _is_second(label: str, first: str, second: str) -> bool:
    return choices.segments(label, label.lower(), [first, second], **choices.HIDDEN_LABEL) == second


def _settings(*, cbow: bool, softmax: bool) -> Training:
    usual = Training()
    window = choices.slider("Window", "reach", 1, 5, usual.window)
    negative = choices.slider("Negatives", "negatives", 1, 8, usual.negative, disabled=softmax)
    hint = "0 keeps every word. A real corpus uses 0.001 or less; a tiny text needs more."
    sample = choices.scale(
        "Subsampling threshold", "threshold", THRESHOLDS, str(usual.sample), help=hint
    )
    rate = choices.slider("Learning rate", "rate", 0.05, 0.6, usual.rate, step=0.05)
    seed = choices.number("Seed", "draw", 0, 9999, usual.seed)
    return Training(cbow, softmax, window, negative, float(sample), rate, seed)
