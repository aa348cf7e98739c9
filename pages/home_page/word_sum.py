"""Home's sum of words, marked on the map beside it."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from lexiscope.engine.analysis.analogies.arithmetic import LONGEST
from lexiscope.engine.analysis.analogies.solving import solved_examples
from lexiscope.engine.errors import Refusal
from lexiscope.engine.flows.analogies import word_sum
from lexiscope.pages.shared import address, choices
from lexiscope.pages.shared.computing import cached
from lexiscope.pages.shared.maps.live import ListLine, link_panel
from lexiscope.pages.shared.maps.picks import Pick, keep_pick, kept_pick
from lexiscope.pages.shared.maps.shown import ShownMap
from lexiscope.pages.shared.reporting import repeat, report, step
from lexiscope.pages.shared.results import show_figure
from lexiscope.pages.shared.text import explained, notice, plain, say

KEY = "add"
FIRST = "king - man + woman"
ANSWERS = 5
NEIGHBOURS = 12


@st.fragment
def sum_panel(shown: ShownMap, name: str) -> None:
    """Answers come from the words on the map. A lone word's answers are its neighbours."""
    space = shown.space
    among = len(shown.result.layout.rows)
    on_pick = partial(_pick, shown)
    text = choices.text(
        "Add and subtract words", KEY, FIRST, max_chars=LONGEST, on_change=partial(on_pick, Pick())
    )
    link = partial(link_panel, shown, name, on_pick, chosen=_lit_rows(shown))
    with st.container(
        horizontal=True, horizontal_alignment="distribute", vertical_alignment="center"
    ):
        heading = st.container(width="stretch")
        _examples(shown, among)
    try:
        result = word_sum(space, text, among=among)
    except Refusal as refusal:
        link()
        notice(refusal)
        return

    is_lone_word = list(result.weights.values()) == [1]
    top = NEIGHBOURS if is_lone_word else ANSWERS
    found = result.ranking.top(top)
    asked = list(result.weights)
    answers = [row for row, _ in found]
    lines = [
        ListLine(space.labels[row], f"{cosine:.2f}", cosine, Pick(row=row)) for row, cosine in found
    ]
    with heading:
        say("is near" if is_lone_word else f"≈ {space.labels[answers[0]]}", "answer")
    if is_lone_word:
        link(lines, main=asked, near=answers)
    else:
        link(lines, main=answers[:1], near=asked, linked=False)
    report().add_table("The sum", result.best(top))
    repeat("The sum", "{}.arithmetic({}, {}, among={})", space, text, top, among)
    if list(result.weights.values()) == [1, -1, 1]:
        call = step("word sum", "{}.explain_arithmetic({}, among={})", space, text, among)
        show_figure(result, call, "The sum as arrows", "small_figure")
    say("Cosines with the map's other words.", "quiet")


def _pick(shown: ShownMap, pick: Pick) -> None:
    if pick.row is not None:
        address.put(KEY, shown.space.labels[pick.row])
        pick = Pick()
    keep_pick(shown, pick)


def _lit_rows(shown: ShownMap) -> Sequence[int]:
    pick = Pick()
    with explained():
        pick = kept_pick(shown)
    if pick.cluster is not None and shown.clusters is not None:
        return list(shown.clusters.result.members(pick.cluster + 1))
    return pick.rows


def _examples(shown: ShownMap, among: int) -> None:
    sums = {}
    for a, b, c, answer in cached(solved_examples, shown.space):
        if shown.space.index[answer] < among:
            text = f"{b} - {a} + {c}"
            sums[plain(text)] = text

    def chosen() -> None:
        address.put(KEY, sums[st.session_state["sums"]])

    st.menu_button("Examples", list(sums), key="sums", on_click=chosen)
