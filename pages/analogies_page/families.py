"""Whole families of pairs as arrows, and an analogy small enough to work by hand."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import streamlit as st

from lexiscope.engine.analysis.analogies.offsets import family
from lexiscope.engine.analysis.analogies.solving import raw_analogy
from lexiscope.engine.analysis.analogies.word_lists import (
    known_pairs,
    presets,
    split_pairs,
    starter_words,
)
from lexiscope.engine.errors import Refusal
from lexiscope.engine.figures.directions import HEIGHT, pair_arrows, plane_analogy
from lexiscope.engine.spaces.space import Space
from lexiscope.pages.shared.computing import cached
from lexiscope.pages.shared.results import chart, table
from lexiscope.pages.shared.text import formula, say
from lexiscope.pages.shared.word_boxes import KEPT, say_left_out, text_box

MOST_PAIRS = 40
WORKED = {"man": (0.2, 0.2), "king": (0.3, 0.7), "woman": (0.6, 0.3), "queen": (0.7, 0.8)}


def show_family(
    space: Space, pairs: str | Sequence[Sequence[str]], name: str = "Family", height: int = HEIGHT
) -> None:
    """`pairs` are pairs of words, or the name of a preset such as "Country and capital"."""
    if isinstance(pairs, str):
        pairs = split_pairs(presets("families")[pairs.capitalize()])
    if len(pairs) > MOST_PAIRS:
        raise Refusal(f"A family may have {MOST_PAIRS} pairs. Remove {len(pairs) - MOST_PAIRS}.")
    rows, missing = known_pairs(space, pairs)
    members = cached(family, space, rows)
    left, right = st.columns([6, 5])
    with left:
        chart(pair_arrows(space, rows, height + 50, 440), f"{name} arrows")
    with right:
        lines = [
            (
                " → ".join(space.labels[row] for row in pair),
                space.labels[m.answer],
                m.rank,
                m.agreement,
            )
            for pair, m in zip(rows, members, strict=True)
        ]
        columns = ["Pair", "The others' step gives", "Rank", "Cosine"]
        table(pd.DataFrame(lines, columns=columns), f"{name} pairs", height)
    say(
        "Like arrows mean a shared step, though a flat picture flatters them. The test is in the "
        f"table: the other pairs' step finds {sum(m.rank == 1 for m in members)} of "
        f"{len(members)} second words."
    )
    say_left_out(missing)


def family_view(space: Space) -> None:
    families = presets("families")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        chosen = st.selectbox("Family", list(families), key="family", width=220, **KEPT)
        default = families[chosen]
        if len(known_pairs(space, split_pairs(default))[0]) < 2:
            default = "{}:{}, {}:{}".format(*starter_words(space, 4))
        text = text_box("Pairs", "pairs", default, chosen)
        formula(
            r"\arg\max_{x \ne a_i} \; \cos\Big(x,\; \hat a_i + \frac{1}{n - 1}"
            r"\sum_{j \ne i} (\hat b_j - \hat a_j)\Big)",
            "Each pair is left out in turn, and its first word takes the mean step of the rest.",
        )
    if default != families[chosen] and text == default:
        say("This space lacks that family, so its commonest words stand in. Type pairs.", "quiet")
    show_family(space, split_pairs(text))


def by_hand_view() -> None:
    """The textbook's two-dimensional vectors, which the user may change."""
    left, right = st.columns([3, 2])
    with right:
        say("Made-up vectors, small enough to check. Change any number.")
        numbers = []
        for word, start in WORKED.items():
            with st.container(horizontal=True):
                for axis, value in zip("xy", start, strict=True):
                    label = f"{word} {axis}"
                    numbers.append(st.number_input(label, -9.0, 9.0, value, 0.1, key=label, **KEPT))
    space = Space(list(WORKED), np.array(numbers, np.float32).reshape(-1, 2))
    reached, ranking = raw_analogy(space, 0, 1, 2)
    with left:
        x, y = (round(float(value), 4) + 0 for value in reached)
        say(f"king − man + woman = [{x:g}, {y:g}]", "answer")
        chart(plane_analogy(space, 0, 1, 2), "Analogy by hand")
        cosines = ", ".join(f"{space.labels[row]} {s:.3f}" for row, s in ranking.top(4, True))
        say(f"The step from man to king is repeated from woman. Cosines with its end: {cosines}.")
