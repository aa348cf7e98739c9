"""One step of a lesson: a few sentences, a live figure with its inputs, and a question."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from lexiscope.engine.errors import Refusal
from lexiscope.engine.lessons.answers import is_right, written
from lexiscope.engine.lessons.catalogue import WIDE
from lexiscope.engine.lessons.course import Course, Place
from lexiscope.engine.lessons.lesson import Inputs, Question, Step
from lexiscope.pages.documents_page.running import PageRunner
from lexiscope.pages.hall.handing_in import hand_in
from lexiscope.pages.hall.voting import (
    cast_vote,
    lead,
    show_tally,
    show_to_phones,
    show_turnout,
    show_unmarked_tally,
)
from lexiscope.pages.lessons_page.exhibits import show_exhibit
from lexiscope.pages.lessons_page.inputs import offer_typed_text, step_inputs
from lexiscope.pages.lessons_page.places import UNSEEN_ANSWER, go, step_bar
from lexiscope.pages.lessons_page.workers import in_workers
from lexiscope.pages.shared import address
from lexiscope.pages.shared.choices import HIDDEN_LABEL
from lexiscope.pages.shared.reporting import report
from lexiscope.pages.shared.stale_values import unless_stale
from lexiscope.pages.shared.text import explained, notice, plain, say


def show_step(course: Course, place: Place) -> None:
    step = course.step(place)
    step_bar(course, place)
    address.drop_defaults()
    if step.exhibit is None:
        report().add_sentence(f"{step.title}. {step.text}")
        lead(course, place, {})
        _show_slide(step)
        return
    inputs: DeltaGenerator
    wide = step.exhibit in WIDE
    with st.container(key="lesson-wide" if wide else "lesson"):
        words, beside = st.columns([1, 1] if wide else [5, 9], gap="medium")
        words.container(key="lesson-text").markdown(step.text)
        if wide:
            asking, figure = beside, st.container()
            inputs = words.popover("Edit", type="tertiary", icon=":material/edit:")
            inputs = inputs.container(key="lesson-inputs")
        else:
            inputs = beside.container(
                horizontal=True, vertical_alignment="bottom", key="lesson-inputs"
            )
            asking, figure = words, beside.container(gap=None)
    report().add_sentence(f"{step.title}. {step.text}")
    with inputs:
        edited = step_inputs(step, place)
    lead(course, place, edited)
    runner = PageRunner()
    with figure, explained(), in_workers(runner):
        show_exhibit(step.exhibit, step.values(edited), f"{place.lesson}-{place.step}")
    if step.question:
        with asking.container(key="lesson-question"), explained(), in_workers(runner):
            _ask(step, step.question, edited, place)
        with asking:
            offer_typed_text(step, place, edited)


def _show_slide(step: Step) -> None:
    """A step without an exhibit: its text, alone or beside its picture."""
    with st.container(key="lesson" if step.picture else "lesson-alone"):
        if step.picture is None:
            st.container(key="lesson-text").markdown(step.text)
            return
        words, beside = st.columns([5, 9], gap="medium")
        words.container(key="lesson-text").markdown(step.text)
        beside.html(step.picture.html(step.title))
        show_to_phones(step.picture)


def _ask(step: Step, question: Question, edited: Inputs, place: Place) -> None:
    if place.revealed and question.is_overruled(edited):
        say(f"With your own inputs, what is “{question.fact}”?", "question")
        notice(f"Answer: {written(step.outcome(edited).facts[question.fact])}", "note")
        return
    say(step.asked(question, edited), "question")
    if not place.revealed:
        choices = step.choices(question, edited)
        _take_prediction(place, choices)
        show_turnout(choices)
        return
    st.session_state.pop(UNSEEN_ANSWER, None)
    fact = step.answer(question, edited)
    if isinstance(fact, Refusal):
        show_unmarked_tally()
        raise fact
    guess = _guesses().get(place)
    if not guess:
        notice(f"Answer: {written(fact)}", "note")
    elif is_right(guess, fact, question.choices):
        notice(f"Right: {written(fact)}", "good")
    else:
        notice(f"You said {guess}. Answer: {written(fact)}")
    show_tally(fact)
    hand_in(place, step.asked(question, edited), guess, fact)
    # The explanation was written for the lesson's own inputs.
    if question.why and step.is_as_written(question, edited):
        st.markdown(question.why)


def _guesses() -> dict[Place, str | None]:
    """This tab's predictions, by the place of their answers."""
    found: dict[Place, str | None] = st.session_state.setdefault("guesses", {})
    return found


def _take_prediction(place: Place, choices: list[str]) -> None:
    """A choice reveals the answer. Typed text waits for Reveal, as leaving its box is no answer."""
    answer_place = place._replace(revealed=True)
    key = f"guess-{place.lesson}-{place.step}"

    def keep() -> None:
        _guesses()[answer_place] = st.session_state[key]
        cast_vote(st.session_state[key])

    def reveal() -> None:
        keep()
        st.session_state[UNSEEN_ANSWER] = answer_place
        go(answer_place)

    label = "Your prediction"
    st.session_state.pop(UNSEEN_ANSWER, None)
    if choices:
        picked = unless_stale(key, reveal)
        st.pills(label, choices, format_func=plain, key=key, on_change=picked, **HIDDEN_LABEL)
        _guesses().pop(answer_place, None)
    else:
        _guesses()[answer_place] = st.text_input(
            label, placeholder=label, key=key, on_change=keep, **HIDDEN_LABEL
        )
