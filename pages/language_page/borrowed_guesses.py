"""A pretrained model's guesses, beside those of the models of the user's corpus."""

from collections.abc import Callable
from typing import Any, TypeVar

import streamlit as st

from lexiscope.engine.flows.pretrained.guesses import (
    DRAWN_FROM,
    USUAL_LENGTH,
    fill_blank,
    next_tokens,
)
from lexiscope.engine.flows.pretrained.static_blank import word2vec_blank
from lexiscope.engine.reports.snippet import Variable
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.spaces.transformers.getting import can_run
from lexiscope.engine.spaces.transformers.model_folders import BERT, GPT2, KNOWN
from lexiscope.pages.shared.computing import cached, compute
from lexiscope.pages.shared.model_offers import offer_model
from lexiscope.pages.shared.reporting import repeat, step
from lexiscope.pages.shared.results import chart, show_figure, show_sentence, table_to_download
from lexiscope.pages.shared.text import explained, say

T = TypeVar("T")
Shown = tuple[Any, Variable]  # a model's result, and the call that repeats it
EXAMPLE_BLANK = "She poured the ___ into her cup and drank it."
ABOUT = {
    GPT2: "DistilGPT2 is a transformer that learnt to guess the next token of English web pages.",
    BERT: "DistilBERT is a transformer that learnt to fill blanks in English books and Wikipedia.",
}


def download_together(name: str, *shown: Shown | None) -> None:
    """One table for all the models that have answered."""
    answered = [each for each in shown if each is not None]
    if not answered:
        return
    (result, call), *others = answered
    for other, other_call in others:
        result = result.beside(other)
        call = step("together", "{}.beside({})", call, other_call)
    table_to_download(result, call, name)


def next_token_view(text: str) -> Shown | None:
    result = _answer(GPT2, next_tokens, text, length=0)
    if result is None:
        return None
    call = step("distilgpt2", "lx.next_token({}, length=0)", text)
    show_figure(result, call, "DistilGPT2's guesses")
    return result, call


def writing_view(text: str, temperature: float, seed: int) -> Shown | None:
    st.subheader(KNOWN[GPT2].title, anchor=False)
    options = {"temperature": temperature, "seed": seed}
    result = _answer(GPT2, next_tokens, text, **options)
    if result is None:
        return None
    call = step("distilgpt2", "lx.next_token({}, {options})", text, **options)
    show_sentence(result, call)
    say(f"{USUAL_LENGTH} tokens at most, each drawn from its {DRAWN_FROM} likeliest.", "quiet")
    return result, call


def blank_view(text: str, space: Space) -> None:
    static, pretrained = st.columns(2, gap="large")
    shown: list[Shown] = []
    with static, explained():
        guesses = cached(word2vec_blank, space, text)
        call = step("cbow", "lx.fill_blank({}, {})", text, space)
        chart(guesses.figures["Word2vec"], "Word2vec")
        repeat("Word2vec", "{}.figures['Word2vec']", call)
        show_sentence(guesses, call)
        shown.append((guesses, call))
    with pretrained:
        result = _answer(BERT, fill_blank, text)
        if result is not None:
            call = step("distilbert", "lx.fill_blank({})", text)
            show_figure(result, call, "DistilBERT's guesses")
            show_sentence(result, call)
            shown.append((result, call))
    download_together("Guesses for the blank", *shown)


def _answer(model: str, ask: Callable[..., T], text: str, **options: Any) -> T | None:
    """None while the page shows progress, a problem, or the way to get the model."""
    if not can_run(model):
        say(ABOUT[model], "quiet")
        offer_model(model)
        return None
    return compute(f"Asking {KNOWN[model].title}", ask, text, **options)
