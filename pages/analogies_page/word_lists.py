"""The tabs that take lists of words: families, axes, a test of bias, and the odd one out."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import streamlit as st

from lexiscope.engine.analysis.analogies import word_lists
from lexiscope.engine.analysis.analogies.word_lists import presets, split_pairs, split_words
from lexiscope.engine.figures.directions import HEIGHT
from lexiscope.engine.flows import directions
from lexiscope.engine.flows.bias import measure_bias
from lexiscope.engine.spaces.space import Space
from lexiscope.pages.shared import address, choices
from lexiscope.pages.shared.computing import cached
from lexiscope.pages.shared.reporting import step
from lexiscope.pages.shared.results import show_figure, show_sentence, show_table, table_to_download
from lexiscope.pages.shared.text import formula, notice, say
from lexiscope.pages.shared.visitor import corpus_of

AXIS_BOXES = {"across": "Across", "up": "Up", "placed": "Words"}
BIAS_BOXES = {
    "list-x": "Targets X",
    "list-y": "Targets Y",
    "list-a": "Attributes A",
    "list-b": "Attributes B",
}
STAND_INS = "This space lacks the English examples, so its common words stand in. Type your own."
NO_TEST = dict.fromkeys(word_lists.ROLES, "")
HOW_TO_TEST = (
    "This space lacks the words of the English tests. Type two kinds of thing as targets, such as "
    "flowers and insects, and two qualities as attributes, such as pleasant and unpleasant: "
    "several words in each box."
)


def family_view(space: Space) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        knows = partial(word_lists.knows_family, space)
        preset = _pick_preset("Family", "family", "families", knows, ["pairs"])
        stands_in = preset is None or not knows(preset)
        default = word_lists.stand_in_family(space) if stands_in else preset
        text = choices.text("Pairs", "pairs", default)
        formula(
            r"\arg\max_{x \ne a_i} \; \cos\Big(x,\; \hat a_i + \frac{1}{n - 1}"
            r"\sum_{j \ne i} (\hat b_j - \hat a_j)\Big)",
            "Each pair is left out in turn, and its first word takes the mean step of the rest.",
        )
    if stands_in and text == default:
        say(STAND_INS, "quiet")

    result = cached(directions.family, space, split_pairs(text))
    call = step("family", "{}.family({})", space, text)
    left, right = st.columns([6, 5])
    with left:
        show_figure(result, call, "Family arrows")
    with right:
        show_table(result, call, "Family pairs", height=HEIGHT)
    show_sentence(result, call)


def axes_view(space: Space) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        knows = partial(word_lists.knows_axes, space)
        preset = _pick_preset("Preset", "axes", "axes", knows, AXIS_BOXES)
        stands_in = preset is None or not knows(preset)
        opening = word_lists.stand_in_axes(space) if stands_in else preset
        defaults = {"across": opening["x"], "up": opening["y"], "placed": opening["words"]}
        x, y, words = choices.texts(AXIS_BOXES, defaults)
        formula(
            r"\text{position}(w) = \cos\Big(w,\; \sum_i (\hat b_i - \hat a_i)\Big)",
            "Pairs run from left to right, and from bottom to top. One axis may be left empty. "
            "With no words, the most extreme are placed.",
        )
    if stands_in and x == opening["x"]:
        say(STAND_INS, "quiet")

    result = directions.place_on_axes(
        space, split_pairs(x), split_pairs(y), split_words(space, words), corpus_of(space)
    )
    call = step("placed", "{}.axes({}, {}, {})", space, x, y, words)
    show_figure(result, call, "Axes")
    show_sentence(result, call)
    table_to_download(result, call, "Axes positions")
    with st.expander("The common words at each end"):
        show_table(result, call, "Axes ends", "ends")


def bias_view(space: Space) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        knows = partial(word_lists.knows_test, space)
        preset = _pick_preset("Test", "test", "weat", knows, BIAS_BOXES) or NO_TEST
        typed = choices.texts(BIAS_BOXES, dict(zip(BIAS_BOXES, preset.values(), strict=True)))
        formula(
            r"s(w) = \operatorname*{mean}_{a \in A} \cos(w, a) - "
            r"\operatorname*{mean}_{b \in B} \cos(w, b), \quad "
            r"d = \frac{\operatorname{mean}_X s - \operatorname{mean}_Y s}"
            r"{\operatorname{sd}_{X \cup Y} s}",
            "The Word Embedding Association Test and its lists are from Caliskan, Bryson and "
            "Narayanan (2017). The p-value counts a lean in either direction.",
        )

    if preset is NO_TEST and not all(map(str.strip, typed)):
        notice(HOW_TO_TEST, "note")
        return
    lists = word_lists.named_lists(space, typed, preset)
    result = measure_bias(space, lists)
    call = step("bias", "{}.bias({}, {}, {}, {}, {options})", space, *typed, names=list(lists))
    show_sentence(result, call, style="answer")
    left, right = st.columns([5, 2])
    with left:
        show_figure(result, call, "WEAT leanings")
    with right:
        show_figure(result, call, "WEAT against chance", "chance_figure")
    show_sentence(result, call, "reading")
    table_to_download(result, call, "WEAT")


def odd_one_view(space: Space) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        text = choices.text("Three or more words", "group", word_lists.opening_group(space))
        formula(r"\arg\min_{w} \; \cos\Big(w,\; \sum_i \hat v_i\Big)")

    result = directions.odd_one_out(space, split_words(space, text), corpus_of(space))
    call = step("group", "{}.odd_one_out({})", space, text)
    show_sentence(result, call, style="answer")
    left, right = st.columns([2, 3])
    with left:
        show_figure(result, call, "Odd one")
    with right:
        show_figure(result, call, "Cosines in the group", "pairs_figure")
    show_sentence(result, call, "reading")


def _pick_preset(
    label: str, key: str, file: str, knows: Callable[[Any], bool], boxes: Iterable[str]
) -> Any:
    """The words of the chosen preset. A space that `knows` no preset gets no menu, and None."""
    offered = presets(file)
    first = next((name for name, preset in offered.items() if knows(preset)), None)
    if first is None:
        return None
    chosen = choices.select(
        label, key, list(offered), first, width=210, on_change=lambda: address.forget(*boxes)
    )
    return offered[chosen]
