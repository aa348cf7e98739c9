"""Attention in a typed sentence: every layer and head at once, and one of them in full."""

import streamlit as st

from lexiscope.engine.flows.pretrained.attention import EXAMPLE, FORMULA, attention
from lexiscope.engine.spaces.transformers.encoder import HEADS, LAYERS
from lexiscope.engine.spaces.transformers.getting import MINILM, can_run
from lexiscope.pages.shared import choices
from lexiscope.pages.shared.computing import require
from lexiscope.pages.shared.model_offers import offer_model
from lexiscope.pages.shared.reporting import step
from lexiscope.pages.shared.results import show_figure, show_sentence, table_to_download
from lexiscope.pages.shared.text import explained, formula, say

AUTOMATIC = "Auto"
MEANING = (
    "Each piece's query is matched with every piece's key, and the softmax turns the matches into "
    "weights that add up to 1. Each head has its own queries and keys. Auto takes the head in "
    "which words most single out words that are not next to them. A weight shows where a piece "
    "reads, which is not proof of why the model answers as it does."
)


def attention_view() -> None:
    if not can_run(MINILM):
        say(
            "In a transformer, each word takes a weighted mean of all the words in its sentence. "
            "Those weights are its attention. Seeing them takes MiniLM, a small BERT."
        )
        offer_model(MINILM)
        return
    controls = st.container(horizontal=True, vertical_alignment="bottom")
    with controls:
        sentence = choices.text("Sentence", "reading", EXAMPLE, max_chars=1000)
        layer = _pick("Layer", "attention-layer", LAYERS)
        head = _pick("Head", "head", HEADS)
        formula(FORMULA, MEANING)
    with explained():
        result = attention(sentence, layer, head, require)
        call = step("attention", "lx.attention({}, {options})", sentence, **result.settings)
        overview, detail = st.columns([3, 2])
        with overview:
            show_figure(result, call, "Every head", "overview")
        with detail:
            show_figure(result, call, "One head")
        show_sentence(result, call)
        show_sentence(result, call, "special_tokens", "quiet")
        with controls:
            table_to_download(result, call, "Attention weights")


def _pick(label: str, key: str, count: int) -> int | None:
    options = [AUTOMATIC, *map(str, range(1, count + 1))]
    chosen = choices.select(label, key, options, width=105)
    return None if chosen == AUTOMATIC else int(chosen)
