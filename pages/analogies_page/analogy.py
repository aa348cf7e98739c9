"""One analogy or one sum of words: the answer, the arrows and the ranking."""

import math

import pandas as pd
import streamlit as st

from lexiscope.engine.analysis.analogies.arithmetic import LONGEST, parse_sum, written
from lexiscope.engine.analysis.analogies.offsets import agreement
from lexiscope.engine.analysis.analogies.solving import (
    CLASSICS,
    RULES,
    Ranking,
    add_words,
    solve,
    solved_examples,
)
from lexiscope.engine.analysis.analogies.word_lists import starter_words
from lexiscope.engine.analysis.similarity.lookup import find, row_of
from lexiscope.engine.errors import Refusal
from lexiscope.engine.figures.directions import HEIGHT, answer_bars, pair_arrows, sum_arrows
from lexiscope.engine.spaces.space import Space
from lexiscope.pages.shared.computing import cached
from lexiscope.pages.shared.downloads import table_downloads
from lexiscope.pages.shared.results import chart
from lexiscope.pages.shared.text import explained, formula, plain, say
from lexiscope.pages.shared.visitor import corpus_of
from lexiscope.pages.shared.word_boxes import KEPT, text_box

KEYS = ("a", "b", "c", "expected")
FORMULAS = {
    "3CosAdd": r"\arg\max_{x} \; \cos(x,\; \hat b - \hat a + \hat c)",
    "3CosMul": r"\arg\max_{x} \; \frac{s(x, b) \, s(x, c)}{s(x, a) + 10^{-6}}, "
    r"\quad s = \frac{1 + \cos}{2}",
}
UNIT = "A hat marks a vector scaled to length 1. The words of the question are never answers."


def show_analogy(
    space: Space,
    a: str,
    b: str,
    c: str,
    name: str = "Analogy",
    expected: str = "",
    rule: str = "3CosAdd",
    height: int = HEIGHT,
) -> None:
    """a is to b as c is to what?"""
    corpus = corpus_of(space)
    rows = [row_of(space, word, corpus) for word in (a, b, c)]
    if rows[0] == rows[1]:
        raise Refusal("The first two words are the same, so there is no step. Change one.")
    ranking = solve(space, rows[0], rows[1], rows[2], rule)
    answer = _answer(ranking)
    words = [space.labels[row] for row in (*rows, answer)]
    say("{} is to {} as {} is to {}".format(*words), "answer")
    pairs = [(rows[0], rows[1]), (rows[2], answer)]
    left, right = st.columns([3, 2])
    with left:
        chart(pair_arrows(space, pairs, height, 440, 24), f"{name} arrows")
    with right:
        title = "Cosine" if rule == "3CosAdd" else "3CosMul score"
        chart(answer_bars(space, ranking, title, height // 45, height), f"{name} answers")
    say(
        f"Parallel arrows mean the same step. A flat picture flatters them: in all {space.dim:,} "
        f"dimensions they are {_degrees(agreement(space, pairs)[0])} apart. "
        f"{_if_inputs_allowed(space, ranking)}"
    )
    if expected.strip():
        with explained():
            row = row_of(space, expected, corpus)
            among = len(space) - len(set(rows) - {row})
            but = ", but it is in the question, so it is never given" if row in rows else ""
            place = f"number {ranking.rank(row):,} of {among:,}"
            say(f"The expected answer, {space.labels[row]}, is {place}{but}.")
    _downloads(space, ranking, name)


def analogy_view(space: Space) -> None:
    examples = cached(solved_examples, space)
    first = _first_question(space, examples)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        a, b, c = (
            text_box(label, key, word)
            for label, key, word in zip(
                ("This word", "is to this", "as this"), KEYS, first, strict=False
            )
        )
        expected = text_box("is to (expected)", "expected", "", placeholder="optional")
        rule = st.segmented_control(
            "Rule", RULES, default=RULES[0], required=True, key="rule", **KEPT
        )
        _examples(examples)
        formula(FORMULAS[rule], UNIT)
    show_analogy(space, a, b, c, expected=expected, rule=rule)
    if not examples:
        say(
            "This space solves none of the classic English analogies, so do not expect much: "
            "they take dense vectors and millions of words.",
            "quiet",
        )


def sum_view(space: Space) -> None:
    a, b, c = _first_question(space, cached(solved_examples, space)[1:])
    with st.container(horizontal=True, vertical_alignment="bottom"):
        text = text_box(
            "Sum of words", "sum", f"{b} - {a} + {c}", max_chars=LONGEST,
            help="Use +, - and brackets, and weights such as 0.5 * king.",
        )  # fmt: skip
        formula(r"\arg\max_{x} \; \cos\Big(x,\; \sum_i w_i \, \hat v_i\Big)", UNIT)
    weights = parse_sum(space, text, corpus_of(space))
    ranking = add_words(space, list(weights), list(weights.values()))
    answer = _answer(ranking)
    say(f"{' '.join(written(space, weights))} ≈ {space.labels[answer]}", "answer")
    left, right = st.columns([3, 2])
    with left:
        chart(sum_arrows(space, weights, answer), "Sum arrows")
    with right:
        chart(answer_bars(space, ranking), "Sum answers")
    say(
        "Each word is one step. The answer points most nearly along the dotted sum: "
        f"{_degrees(ranking.scores[answer])} off it in all {space.dim:,} dimensions. "
        f"{_if_inputs_allowed(space, ranking)}"
    )
    _downloads(space, ranking, "Sum")


def _first_question(space: Space, examples: list[tuple[str, ...]]) -> list[str]:
    """One that the space solves; or else one that it can at least try."""
    known = (q.split() for q in CLASSICS if all(find(space, w) is not None for w in q.split()[:3]))
    if question := examples[0] if examples else next(known, None):
        return list(question[:3])
    a, b, c = starter_words(space, 3)
    alike = add_words(space, [space.index[a], space.index[b]], [1, 0]).top(1)
    return [a, b, space.labels[alike[0][0]] if alike else c]


def _examples(examples: list[tuple[str, ...]]) -> None:
    if not examples:
        return
    questions = {plain("{} : {} :: {} : ?".format(*words)): words for words in examples}

    def ask() -> None:
        words = questions[st.session_state["example"]]
        st.session_state.update(zip(KEYS, [*words[:3], ""], strict=True))

    hint = "Classic analogies that these vectors solve. Many others fail."
    st.menu_button("Examples", list(questions), key="example", on_click=ask, help=hint)


def _degrees(cosine: float) -> str:
    return f"{math.degrees(math.acos(min(max(cosine, -1), 1))):.0f}°"


def _answer(ranking: Ranking) -> int:
    top = ranking.top(2)
    if not top:
        raise Refusal("The question uses every word of this space, so none is left to answer it.")
    if len(top) > 1 and ranking.rank(top[0][0]) == len(ranking.scores) - len(set(ranking.inputs)):
        raise Refusal("Every other word scores the same, so this space has no answer. Try another.")
    return top[0][0]


def _if_inputs_allowed(space: Space, ranking: Ranking) -> str:
    winner, answer = ranking.top(1, allow_inputs=True)[0][0], _answer(ranking)
    tied = ranking.rank(answer) - 1
    tie = f" The answer ties with {tied:,} other word{'s' * (tied > 1)}." if tied else ""
    if winner in ranking.inputs:
        return f"If the inputs were allowed, {space.labels[winner]} would win.{tie}"
    return f"It wins even if the inputs are allowed.{tie}"


def _downloads(space: Space, ranking: Ranking, name: str) -> None:
    def frame() -> pd.DataFrame:
        top = ranking.top(100, allow_inputs=True)
        rows = [(space.labels[row], score, row in ranking.inputs) for row, score in top]
        return pd.DataFrame(rows, columns=["word", "score", "input"])

    table_downloads(frame, f"{name} ranking")
