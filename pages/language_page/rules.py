"""An expert system whose rules can be edited, chained step by step."""

import streamlit as st

from lexiscope.engine.analysis.expert.rules import LAWN, LAWN_FACTS, facts_in, goals_of, parse_rules
from lexiscope.engine.flows import expert
from lexiscope.pages.shared import address, choices
from lexiscope.pages.shared.reporting import step
from lexiscope.pages.shared.results import show_figure, show_sentence, table_to_download
from lexiscope.pages.shared.text import explained, say

DIRECTIONS = {"backward": "Backward", "forward": "Forward"}


def rules_view() -> None:
    picture, editor = st.columns([2, 1])
    with editor:
        rules = choices.text(
            "Rules",
            "rules",
            LAWN,
            area=True,
            height=250,
            max_chars=choices.LONGEST_TEXT,
            on_change=_to_the_end,
        )
        preset = "; ".join(LAWN_FACTS) if _is_about_the_lawn(rules) else ""
        true = choices.text("True", "true", preset, area=True, height=110, on_change=_to_the_end)
        false = choices.text("False", "false", placeholder="a fact; another", on_change=_to_the_end)
        with st.container(horizontal=True):
            st.button("Forget the facts", on_click=_forget_facts)
            st.button("Reset", on_click=address.forget, args=("rules", "true", "false", "step"))
    with picture, explained():
        _reasoning(rules, facts_in(true), facts_in(false))


def _is_about_the_lawn(rules: str) -> bool:
    return any(fact in rules for fact in LAWN_FACTS)


def _reasoning(rules: str, true: list[str], false: list[str]) -> None:
    goals = goals_of(parse_rules(rules))
    with st.container(horizontal=True, vertical_alignment="center"):
        direction = choices.segments(
            "Chaining", "chaining", DIRECTIONS, on_change=_to_the_end, **choices.HIDDEN_LABEL
        )
        goal = choices.select(
            "Goal",
            "goal",
            goals,
            on_change=_to_the_end,
            icon=":material/flag:",
            width=200,
            **choices.HIDDEN_LABEL,
        )
        forward = direction == "forward"
        whole = expert.chain(rules, true, false, goal, forward)
        shown = _stepper(len(whole.steps))
    result = whole.after(shown)
    template = "lx.chain({}, {}, {}, {options}).after({})"
    call = step("chain", template, rules, true, false, shown, goal=goal, forward=forward)
    show_figure(result, call, "Chain of rules")
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.container(width="content"):
            show_sentence(result, call)
        if result.question:
            st.button("Yes", type="primary", on_click=_tell, args=("true", true, result.question))
            st.button("No", on_click=_tell, args=("false", false, result.question))
    if result.unused:
        say(f"No rule mentions: {'; '.join(result.unused)}.", "quiet")
    table_to_download(result, call, "Steps")


def _stepper(last: int) -> int:
    shown = choices.slider("Step", "step", 0, last, last, width=170, **choices.HIDDEN_LABEL)
    st.button("Back", disabled=shown == 0, on_click=address.put, args=("step", str(shown - 1)))
    if shown == last:
        st.button("Replay", on_click=address.put, args=("step", "0"), key="onward")
    else:
        st.button("Next", on_click=address.put, args=("step", str(shown + 1)), key="onward")
    return shown


def _to_the_end() -> None:
    address.forget("step")


def _tell(key: str, facts: list[str], fact: str) -> None:
    address.put(key, "; ".join([*facts, fact]))
    _to_the_end()


def _forget_facts() -> None:
    address.put_all(true="", false="")
    _to_the_end()
