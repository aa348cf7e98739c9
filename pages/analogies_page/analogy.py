"""One analogy, and one sum of words."""

import streamlit as st

from lexiscope.engine.analysis.analogies.arithmetic import LONGEST
from lexiscope.engine.analysis.analogies.solving import RULES, Question, solved_examples
from lexiscope.engine.analysis.analogies.word_lists import known_classic, opening_question
from lexiscope.engine.analysis.similarity.lookup import find
from lexiscope.engine.errors import Refusal
from lexiscope.engine.flows import analogies
from lexiscope.engine.reports.snippet import Variable
from lexiscope.engine.spaces.space import Space
from lexiscope.pages.analogies_page.word_lists import STAND_INS
from lexiscope.pages.shared import address, choices
from lexiscope.pages.shared.computing import cached
from lexiscope.pages.shared.reporting import repeat, step
from lexiscope.pages.shared.results import show_figure, show_sentence, table_to_download
from lexiscope.pages.shared.text import explained, formula, notice, plain, say
from lexiscope.pages.shared.token_table_offer import offer_token_table
from lexiscope.pages.shared.visitor import corpus_of

BOXES = {"a": "This word", "b": "is to this", "c": "as this"}
FORMULAS = {
    "3CosAdd": r"\arg\max_{x} \; \cos(x,\; \hat b - \hat a + \hat c)",
    "3CosMul": r"\arg\max_{x} \; \frac{s(x, b) \, s(x, c)}{s(x, a) + 10^{-6}}, "
    r"\quad s = \frac{1 + \cos}{2}",
}
UNIT = "A hat marks a vector scaled to length 1. The words of the question are never answers."
WHAT_IT_TAKES = "Good answers take dense vectors and millions of words."


def analogy_view(space: Space) -> None:
    examples = cached(solved_examples, space)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        defaults = dict(zip(BOXES, opening_question(space, examples), strict=True))
        a, b, c = choices.texts(BOXES, defaults)
        expected = choices.text(
            "is to (expected)",
            "expected",
            placeholder="optional",
            on_change=lambda: address.hold(*BOXES),
        )
        rule = choices.segments("Rule", "rule", RULES)
        _examples_menu(examples)
        formula(FORMULAS[rule], UNIT)
    knows_classics = known_classic(space) is not None
    if not knows_classics and [a, b, c] == list(defaults.values()):
        say(STAND_INS, "quiet")

    is_english = space.tokeniser.language == "en"  # as the token table is
    try:
        result = analogies.analogy(space, a, b, c, rule, corpus_of(space))
    except Refusal as refusal:
        notice(refusal)
        unknown = [word for word in (a, b, c) if word.strip() and find(space, word) is None]
        if unknown and is_english:
            offer_token_table(unknown)
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        heading = st.container(width="stretch")
        among = None if expected.strip() else _pick_among(result)
        if is_english:
            offer_token_table()
    result = result.among(among)
    asking = "{}.explain_analogy({}, {}, {}, {options})"
    call = step("analogy", asking, space, a, b, c, rule=rule, among=among)
    with heading:
        show_sentence(result, call, style="answer")
    _show_working(result, call, "Analogy")
    if expected.strip():
        with explained():
            say(result.place_of(expected))
            repeat("Expected answer", "{}.place_of({})", call, expected)
    table_to_download(result, call, "Analogy ranking")
    if knows_classics and not examples:
        say(f"This space solves none of the classic English analogies. {WHAT_IT_TAKES}", "quiet")
    elif not examples:
        say(WHAT_IT_TAKES, "quiet")


def sum_view(space: Space) -> None:
    a, b, c = opening_question(space, cached(solved_examples, space)[1:])
    opening = f"{b} - {a} + {c}"
    with st.container(horizontal=True, vertical_alignment="bottom"):
        hint = "Use +, - and brackets, and weights such as 0.5 * king."
        text = choices.text("Sum of words", "sum", opening, max_chars=LONGEST, help=hint)
        formula(r"\arg\max_{x} \; \cos\Big(x,\; \sum_i w_i \, \hat v_i\Big)", UNIT)

    if known_classic(space) is None and text == opening:
        say(STAND_INS, "quiet")

    result = analogies.word_sum(space, text, corpus_of(space))
    with st.container(horizontal=True, vertical_alignment="center"):
        heading = st.container(width="stretch")
        among = _pick_among(result)
    result = result.among(among)
    call = step("word_sum", "{}.explain_arithmetic({}, {options})", space, text, among=among)
    with heading:
        show_sentence(result, call, style="answer")
    _show_working(result, call, "Sum")
    table_to_download(result, call, "Sum ranking")


def _pick_among(result: analogies.Answered) -> int | None:
    """How many of the commonest words to list answers from, or None for all."""
    if not result.has_rare_runners_up:
        return None
    label = f"Only the {analogies.COMMON:,} commonest words"
    hint = f"Rare words have noisy vectors. Among all words, {plain(result.answer)} wins too."
    return analogies.COMMON if choices.toggle(label, "common", default=True, help=hint) else None


def _show_working(result: analogies.Answered, call: Variable, name: str) -> None:
    left, right = st.columns([3, 2])
    with left:
        show_figure(result, call, f"{name} arrows")
    with right:
        show_figure(result, call, f"{name} answers", "answers_figure")
    show_sentence(result, call, "reading")


def _examples_menu(examples: list[Question]) -> None:
    if not examples:
        return
    questions = {plain("{} : {} :: {} : ?".format(*words)): words for words in examples}

    def ask() -> None:
        for key, word in zip(BOXES, questions[st.session_state["example"]], strict=False):
            address.put(key, word)
        address.forget("expected")

    hint = "Classic analogies that these vectors solve. Many others fail."
    st.menu_button("Examples", list(questions), key="example", on_click=ask, help=hint)
