"""A student's side of a lesson that is set as homework."""

from html import escape

import streamlit as st

from lexiscope.engine.hall import homework
from lexiscope.engine.lessons.course import Place
from lexiscope.engine.lessons.exhibit import Fact
from lexiscope.pages.hall.voting import STAGE, own_vote
from lexiscope.pages.server.welcome import is_shared
from lexiscope.pages.shared.text import explained, plain
from lexiscope.pages.shared.visitor import is_owner, person


def _is_homework(lesson: str) -> bool:
    return is_shared() and not is_owner() and homework.homework().get(lesson, False)


def homework_banner(place: Place) -> None:
    """Ask for a name, and say what the lecturer will see."""
    if not is_shared() or is_owner():
        return
    with explained():
        is_open = homework.homework().get(place.lesson)
        if is_open is None:
            return
        if not is_open:
            _note("This homework is closed. You can practise, but nothing more is handed in.")
            return
        name = homework.name_of(person().name, place.lesson)
        if name:
            with st.popover(plain(f"Homework of {name}"), type="tertiary"):
                _note(homework.WHAT_IS_SEEN)
                _ask_for_name(place.lesson, name)
            return
        _note(
            "This lesson is homework. Your first answers are kept from now on, and handed in once "
            f"you give your name. {homework.WHAT_IS_SEEN}"
        )
        _ask_for_name(place.lesson, "")


def _ask_for_name(lesson: str, given: str) -> None:
    form = st.form("homework-name", border=False)
    with form.container(horizontal=True, vertical_alignment="bottom"):
        name = st.text_input("Your name", given, max_chars=homework.LONGEST_NAME, width=300)
        if st.form_submit_button("Hand in under this name"):
            homework.give_name(person().name, lesson, name)
            st.rerun()


def hand_in(place: Place, question: str, guess: str | None, fact: Fact) -> None:
    """Called as the answer is revealed. A vote in the hall stands in for a prediction."""
    if not _is_homework(place.lesson):
        return
    choices = st.session_state[STAGE].choices
    homework.hand_in(person().name, place, question, guess or own_vote(), fact, choices)
    first = homework.first_answers(person().name, place.lesson).get(place.step)
    _note(f"Kept as your first answer: {first}" if first else "Kept: revealed without answering.")


def _note(text: str) -> None:
    st.html(f'<p class="lx-quiet">{escape(text)}</p>')
