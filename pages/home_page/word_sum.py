"""Home's sum of words, marked on the map beside it."""

import streamlit as st

from lexiscope.engine.analysis.analogies.arithmetic import LONGEST, parse_sum
from lexiscope.engine.analysis.analogies.solving import add_words, solved_examples
from lexiscope.engine.analysis.clusters.names import members
from lexiscope.engine.errors import Refusal
from lexiscope.engine.figures.directions import pair_arrows
from lexiscope.pages.shared.computing import cached
from lexiscope.pages.shared.maps.view import Event, View, line, link
from lexiscope.pages.shared.results import chart
from lexiscope.pages.shared.text import notice, plain, say
from lexiscope.pages.shared.word_boxes import KEPT

KEY, FIRST = "add", "king - man + woman"


@st.fragment
def sum_panel(view: View, name: str) -> None:
    """A lone word is a sum too: its answers are its neighbours."""
    space, state = view.space, st.session_state

    def pick(event: Event) -> None:
        state["lit"] = event.get("cluster"), event.get("rows", [])
        if "row" in event:
            state[KEY] = space.labels[event["row"]]

    text = st.text_input("Add and subtract words", FIRST, key=KEY, max_chars=LONGEST, **KEPT)
    cluster, lit = state.pop("lit", (None, []))
    if cluster is not None and view.clusters:
        lit = members(view.clusters)[cluster]
    with st.container(
        horizontal=True, horizontal_alignment="distribute", vertical_alignment="center"
    ):
        heading = st.container(width="stretch")
        sums = {
            plain(f"{b} - {a} + {c}"): f"{b} - {a} + {c}"
            for a, b, c, _ in cached(solved_examples, space)
        }
        st.menu_button(
            "Examples",
            list(sums),
            key="sums",
            on_click=lambda: state.update({KEY: sums[state["sums"]]}),
        )
    try:
        weights = parse_sum(space, text)
    except Refusal as refusal:
        link(name, pick, chosen=lit)
        notice(refusal)
        return
    rows, alone = list(weights), list(weights.values()) == [1]
    found = add_words(space, rows, list(weights.values())).top(12 if alone else 5)
    answers = [row for row, _ in found]
    with heading:
        say("is near" if alone else f"≈ {space.labels[answers[0]]}", "answer")
    lines = [line(space.labels[row], f"{cosine:.2f}", cosine, row=row) for row, cosine in found]
    link(name, pick, lines, *((rows, answers) if alone else (answers[:1], rows)), lit, alone)
    if list(weights.values()) == [1, -1, 1]:
        pairs = [(rows[1], rows[0]), (rows[2], answers[0])]
        chart(pair_arrows(space, pairs, 190, 280, 19), "The sum as arrows")
    say("Cosines with the sum; its own words are left out.", "quiet")
