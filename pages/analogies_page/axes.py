"""Words placed on axes, a test of bias, and the odd one out."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
import streamlit as st

from lexiscope.engine.analysis.analogies.axes import along_axis, cosine_table, ends, odd_one_out
from lexiscope.engine.analysis.analogies.weat import weat
from lexiscope.engine.analysis.analogies.word_lists import (
    known_pairs,
    known_words,
    presets,
    split_pairs,
    split_words,
    starter_words,
)
from lexiscope.engine.analysis.similarity.lookup import row_of
from lexiscope.engine.errors import Refusal
from lexiscope.engine.figures.bars_and_curves import bars
from lexiscope.engine.figures.directions import HEIGHT, axes_figure, chance_figure, leanings_figure
from lexiscope.engine.figures.heat_map import heat_map
from lexiscope.engine.spaces.space import Space
from lexiscope.pages.shared.downloads import table_downloads
from lexiscope.pages.shared.results import chart, table
from lexiscope.pages.shared.text import formula, say
from lexiscope.pages.shared.visitor import corpus_of
from lexiscope.pages.shared.word_boxes import KEPT, say_left_out, text_box

GROUP = "breakfast, lunch, dinner, supper, cereal"
LARGEST_GROUP = 12
ROLES = ("targets X", "targets Y", "attributes A", "attributes B")


def show_axes(
    space: Space,
    x: Sequence[Sequence[str]],
    y: Sequence[Sequence[str]],
    words: Sequence[str],
    name: str = "Axes",
    height: int = HEIGHT,
) -> None:
    """`x` and `y` are lists of pairs, such as [("he", "she")]; each pair runs from low to high."""
    (x_pairs, x_missing), (y_pairs, y_missing) = (known_pairs(space, pairs) for pairs in (x, y))
    for typed, known in ((x, x_pairs), (y, y_pairs)):
        for word in typed[0] if typed and not known else ():
            row_of(space, word, corpus_of(space))
    across, up = along_axis(space, x_pairs), along_axis(space, y_pairs)
    extremes = [*ends(across, x_pairs, 10), *ends(up, y_pairs, 10)]
    rows, missing = known_words(space, words)
    rows = rows or list(dict.fromkeys(row for end in extremes for row in end[:5])) or [*x_pairs[0]]
    poles = [space.labels[row] for row in (*x_pairs[0], *y_pairs[0])]
    labels, points = [space.labels[row] for row in rows], np.stack([across[rows], up[rows]], axis=1)
    chart(axes_figure(labels, points, poles[:2], poles[2:], height), name)
    say("Each word lies at its cosine with each axis: how the text uses it, not what is true.")
    say_left_out(x_missing + y_missing + missing)
    columns = ["word", f"x: {poles[0]} to {poles[1]}", f"y: {poles[2]} to {poles[3]}"]
    placed = list(zip(labels, *points.T.tolist(), strict=True))
    table_downloads(lambda: pd.DataFrame(placed, columns=columns), f"{name} positions")
    with st.expander("The common words at each end"):
        lists = [", ".join(space.labels[row] for row in end) for end in extremes]
        table(pd.DataFrame({"Towards": poles, "Words": lists}), f"{name} ends")


def axes_view(space: Space) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        chosen = st.selectbox("Preset", list(presets("axes")), key="axes", width=200, **KEPT)
        preset = presets("axes")[chosen]
        if not all(known_pairs(space, split_pairs(preset[axis]))[0] for axis in "xy"):
            a, b, c, d, *rest = starter_words(space, 20)
            preset = {"x": f"{a}:{b}", "y": f"{c}:{d}", "words": ", ".join(dict.fromkeys(rest))}
        x = text_box("Across", "across", preset["x"], chosen, help="Pairs, from left to right.")
        y = text_box("Up", "up", preset["y"], chosen, help="Pairs, from bottom to top.")
        words = text_box("Words", "placed", preset["words"], chosen, placeholder="the most extreme")
        formula(r"\text{position}(w) = \cos\Big(w,\; \sum_i (\hat b_i - \hat a_i)\Big)")
    show_axes(space, split_pairs(x), split_pairs(y), split_words(space, words), height=HEIGHT + 70)


def show_weat(
    space: Space, lists: Mapping[str, Sequence[str]], name: str = "WEAT", height: int = HEIGHT
) -> None:
    """`lists` are X, Y, A and B under their names."""
    found = [known_words(space, words) for words in lists.values()]
    x, y, a, b = (rows for rows, _ in found)
    result, names = weat(space, x, y, a, b), list(lists)
    p_value = "p < 0.001" if result.p_value < 0.001 else f"p = {result.p_value:.3f}"
    say(f"Effect size {result.effect:.2f}, {p_value}", "answer")
    labels = [space.labels[row] for row in (*x, *y)]
    left, right = st.columns([5, 2])
    with left:
        chart(leanings_figure(labels, result, len(x), names, height), f"{name} leanings")
    with right:
        chart(chance_figure(result, height), f"{name} against chance")
    lean = "lean" if result.p_value < 0.05 else "do not clearly lean"
    say(
        f"The “{names[0]}” words {lean} more towards “{names[2]}” than the “{names[1]}” words do: "
        f"{round(result.p_value * len(result.chance)):,} of {'all ' * result.exact}"
        f"{len(result.chance):,} splits of the targets, the real one included, go as far."
    )
    say_left_out([word for _, missing in found for word in missing])
    groups = [names[0]] * len(x) + [names[1]] * len(y)
    columns = {"word": labels, "list": groups, "leaning": result.leanings}
    table_downloads(lambda: pd.DataFrame(columns), name)


def weat_view(space: Space) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        chosen = st.selectbox("Test", list(presets("weat")), key="test", width=200, **KEPT)
        lists = {}
        for role, (title, words) in zip(ROLES, presets("weat")[chosen].items(), strict=True):
            text = text_box(role[0].upper() + role[1:], f"list-{role[-1].lower()}", words, chosen)
            typed = split_words(space, text)
            same = len(set(typed) & set(words.split(", "))) > len(typed) / 2
            lists[title if same else role] = typed
        formula(
            r"s(w) = \operatorname*{mean}_{a \in A} \cos(w, a) - "
            r"\operatorname*{mean}_{b \in B} \cos(w, b), \quad "
            r"d = \frac{\operatorname{mean}_X s - \operatorname{mean}_Y s}"
            r"{\operatorname{sd}_{X \cup Y} s}",
            "The Word Embedding Association Test and its lists are from Caliskan, Bryson and "
            "Narayanan (2017). The p-value is one-sided.",
        )
    show_weat(space, lists)


def odd_one_view(space: Space) -> None:
    known = len(known_words(space, GROUP.split(", "))[0]) >= 4
    with st.container(horizontal=True, vertical_alignment="bottom"):
        default = GROUP if known else ", ".join(dict.fromkeys(starter_words(space, 4)))
        text = text_box("Three or more words", "group", default)
        formula(r"\arg\min_{w} \; \cos\Big(w,\; \sum_i \hat v_i\Big)")
    rows, missing = known_words(space, split_words(space, text))
    if len(rows) < 3 and missing:
        row_of(space, missing[0], corpus_of(space))
    if len(rows) > LARGEST_GROUP:
        raise Refusal(f"A group may have {LARGEST_GROUP} words. Remove some.")
    odd, cosines = odd_one_out(space, rows)
    verdict = "No one word is" if odd is None else f"{space.labels[odd]} is"
    say(f"{verdict} the odd one out", "answer")
    order = np.argsort(-cosines, kind="stable")
    rows = [rows[place] for place in order]
    labels = [space.labels[row] for row in rows]
    left, right = st.columns([2, 3])
    with left:
        series = {"Cosine with the group's mean": cosines[order]}
        chart(
            bars(labels, series, marked=labels[-1:] * (odd is not None), height=HEIGHT), "Odd one"
        )
    with right:
        chart(heat_map(cosine_table(space, rows), labels, labels, HEIGHT), "Cosines in the group")
    say("The odd word is the least like the group's mean. The grid gives the cosine of each pair.")
    say_left_out(missing)
