"""An n-gram model and an LSTM on the chosen corpus: what they guess, write and remember."""

import html
from typing import cast

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from lexiscope.engine.analysis.sequences.training import CELLS
from lexiscope.engine.flows.result import Result
from lexiscope.engine.flows.sequences import gates, guessing, negation
from lexiscope.engine.flows.sequences.models import LanguageModels, language_models
from lexiscope.engine.reports.snippet import Variable
from lexiscope.engine.spaces.space import Space
from lexiscope.pages.language_page.borrowed_guesses import (
    EXAMPLE_BLANK,
    Shown,
    blank_view,
    download_together,
    next_token_view,
    writing_view,
)
from lexiscope.pages.shared import address, choices
from lexiscope.pages.shared.computing import cached, require
from lexiscope.pages.shared.pickers import SHOWCASE, model_choices, pick_corpus
from lexiscope.pages.shared.reporting import repeat, step
from lexiscope.pages.shared.results import chart, show_figure, show_sentence, table_to_download
from lexiscope.pages.shared.text import explained, formula, notice, say
from lexiscope.pages.shared.visitor import workspace

LARGEST_SEED = 1_000_000


def next_word_view() -> None:
    views = {
        "Guesses": _guesses,
        "Writing": _writing,
        "Blank": _blank,
        "Gates": _gates,
        "Perplexity": _perplexity,
        "Negation": _negation,
    }
    controls = st.container(horizontal=True, vertical_alignment="bottom")
    with controls:
        chosen = choices.segments("View", "view", list(views), **choices.HIDDEN_LABEL)
    views[chosen](controls)


def _trained() -> tuple[LanguageModels, Variable]:
    corpus = pick_corpus()
    models = require("Training a trigram model and an LSTM", language_models, corpus)
    return models, step("models", "lx.language_models({})", corpus)


def _guesses(controls: DeltaGenerator) -> None:
    models, trained = _trained()
    with controls:
        text = choices.text("The sentence so far", "text", models.opening)
    result = guessing.next_word(models, text)
    call = step("guesses", "lx.next_word({}, {})", trained, text)
    *columns, last, pretrained = st.columns(4)
    for column, name in zip(columns, result.lists, strict=True):
        with column:
            _guess_bars(result, call, name)
    show_sentence(result, call)
    nearby = None
    with explained():
        nearby = _word2vec(text, controls, last)
    with pretrained:
        borrowed = next_token_view(text)
        _warn_of_language(models, borrowed)
    _footnotes(result, call, "Guesses", models, trained, nearby, borrowed)


def _warn_of_language(models: LanguageModels, borrowed: Shown | None) -> None:
    if borrowed is not None and models.vocabulary.tokeniser.language != "en":
        say("DistilGPT2 learnt English, so it guesses this language poorly.", "quiet")


def _guess_bars(result: guessing.Guesses, call: Variable, name: str) -> None:
    chart(result.figures[name], name)
    repeat(name, "{}.figures[{}]", call, name)


def _pick_word2vec(controls: DeltaGenerator) -> Space:
    offered = model_choices()
    liked = [address.get("space"), workspace().chosen("space"), SHOWCASE]
    default = next(key for key in liked if key in offered and _can_guess(offered[key].load()))
    titles = {key: option.name for key, option in offered.items()}
    with controls:
        key = choices.select("Word2vec model", "word2vec", titles, default, strict=True, width=230)
    return cast(Space, offered[key].load())


def _can_guess(space: object) -> bool:
    return isinstance(space, Space) and "output" in space.arrays


def _word2vec(text: str, controls: DeltaGenerator, column: DeltaGenerator) -> Shown | None:
    space = _pick_word2vec(controls)
    result = None
    with column, explained():
        result = cached(guessing.word2vec_guesses, space, text)
        call = step("nearby", "lx.next_word({}, {})", space, text)
        _guess_bars(result, call, "Word2vec")
    if result is None:
        return None
    show_sentence(result, call)
    return result, call


def _blank(controls: DeltaGenerator) -> None:
    with controls:
        text = choices.text("A sentence with ___ for one word", "blank", EXAMPLE_BLANK)
    blank_view(text, _pick_word2vec(controls))


def _writing(controls: DeltaGenerator) -> None:
    models, trained = _trained()
    with controls:
        text = choices.text("The sentence so far", "text", models.opening)
        temperature = choices.slider(
            "Temperature", "temperature", 0.0, 2.0, 0.8, step=0.1, width=170
        )
        seed = choices.number("Seed", "seed", 0, LARGEST_SEED, 1, width=130)
    result = guessing.continue_text(models, text, temperature, seed)
    template = "lx.continue_text({}, {}, {options})"
    call = step("writing", template, trained, text, temperature=temperature, seed=seed)
    *columns, pretrained, last = st.columns([6, 6, 5, 5])
    with pretrained:
        borrowed = writing_view(text, temperature, seed)
        _warn_of_language(models, borrowed)
    for column, (name, texts) in zip(columns, result.texts.items(), strict=True):
        with column:
            st.subheader(name, anchor=False)
            for written in texts:
                st.html(_continuation_html(result.opening, written))
    with last:
        show_figure(result, call, "Chances of the first draw")
    show_sentence(result, call)
    _footnotes(result, call, "Continuations", models, trained, borrowed)


def _continuation_html(opening: str, written: str) -> str:
    gap = "" if written == "." else " "
    return (
        f'<p class="lx-reading" dir="auto"><span style="opacity: 0.6">{html.escape(opening)}</span>'
        f"{gap}{html.escape(written)}</p>"
    )


def _gates(controls: DeltaGenerator) -> None:
    models, trained = _trained()
    with controls:
        text = choices.text("Sentence", "sentence", models.sentence)
        cell = choices.number("Cell", "cell", 1, CELLS, gates.gates(models, text).cell, width=130)
        formula(
            gates.FORMULA,
            "Each gate is a sigmoid, from 0 to 1, of the word's vector and the last outputs. "
            "The candidate is a tanh of the same.",
        )
    result = gates.gates(models, text, cell)
    call = step("gates", "lx.gates({}, {}, {})", trained, text, cell)
    show_figure(result, call, "One cell's gates")
    show_sentence(result, call)
    _footnotes(result, call, "Gates", models, trained)
    say(f"The memory of all {CELLS} cells after each word: blue above zero, red below.")
    show_figure(result, call, "Every cell's memory", "memory")


def _perplexity(controls: DeltaGenerator) -> None:
    models, trained = _trained()
    with controls:
        formula(
            r"\text{perplexity} = \exp\Big(-\frac{1}{N} \sum_t \ln P(w_t \mid w_{<t})\Big)",
            "The n-gram models use interpolated Kneser-Ney smoothing.",
        )
    if not models.perplexities:
        notice(models.summary, "note")
        return
    show_figure(models, trained, "Perplexity")
    show_sentence(models, trained)
    show_sentence(models, trained, "test", "quiet")
    show_sentence(models, trained, "source", "quiet")
    table_to_download(models, trained, "Perplexities")


def _negation(controls: DeltaGenerator) -> None:
    with controls:
        text = choices.text("Review", "review", negation.EXAMPLE)
    judges = require("Training on synthetic reviews", negation.train_judges)
    result = negation.negation(judges, text)
    call = step("negation", "lx.negation({})", text)
    left, right = st.columns([3, 2], vertical_alignment="center")
    with left:
        show_figure(result, call, "The verdict after each word")
    with right:
        show_figure(result, call, "Accuracy", "scores")
    show_sentence(result, call)
    show_sentence(result, call, "remark", "quiet")
    table_to_download(result, call, "Chance of praise")


def _footnotes(
    result: Result,
    call: Variable,
    name: str,
    models: LanguageModels,
    trained: Variable,
    *others: Shown | None,
) -> None:
    if getattr(result, "remark", ""):
        show_sentence(result, call, "remark", "quiet")
    with st.container(horizontal=True, vertical_alignment="center"):
        show_sentence(models, trained, "source", "quiet")
        download_together(name, (result, call), *others)
