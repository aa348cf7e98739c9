"""Where the reader is in the lessons. The place is kept in the address."""

from html import escape

import streamlit as st

from lexiscope.engine.errors import Refusal
from lexiscope.engine.lessons.course import Course, Place
from lexiscope.engine.lessons.parsing import number_in
from lexiscope.pages.shared import address
from lexiscope.pages.shared.stale_values import came_with_a_poll, unless_stale
from lexiscope.pages.shared.visitor import workspace

LAST_PLACE = "lesson"
UNSEEN_ANSWER = "unseen answer"  # the place that a picked choice has revealed, until it is drawn


def current_place(course: Course) -> Place:
    """The place in the address; without one, the lesson that this person last had open."""
    lesson = address.get("lesson") or str(workspace().chosen(LAST_PLACE))
    step = int(number_in(address.get("step", "1")) or 1)
    place = course.nearest(Place(lesson, step, address.get("answer") == "1"))
    if address.get("lesson") and place.lesson != lesson:
        pick_lesson(course, None)
        raise Refusal("The lesson in this address is not here. Choose another.")
    _pin(place)
    return place


def go(place: Place) -> None:
    if workspace().chosen(LAST_PLACE) != place.lesson:
        workspace().choose(LAST_PLACE, place.lesson)
    _pin(place)


def _pin(place: Place) -> None:
    address.put_all(lesson=place.lesson, step=str(place.step), answer=f"{place.revealed:d}")


def pick_lesson(course: Course, lesson: str | None) -> None:
    """Draw the list of lessons in the page's header."""
    titles = {key: each.numbered_title for key, each in course.lessons.items()}
    list_key = f"pick-lesson-{lesson}"  # a quick click still carries the last lesson's choices

    def picked() -> None:
        if st.session_state[list_key] != lesson:
            go(Place(st.session_state[list_key]))

    st.session_state[list_key] = lesson
    st.session_state.get("pickers", st).selectbox(
        "Lesson",
        list(titles),
        format_func=titles.__getitem__,
        key=list_key,
        on_change=unless_stale(list_key, picked),
        label_visibility="collapsed",
        icon=":material/school:",
        width=400,
    )


def step_bar(course: Course, place: Place) -> None:
    """The step's title, its lesson's other steps, and the buttons that a clicker presses."""
    lesson = course.lessons[place.lesson]
    steps_key = f"pick-step-{place.lesson}"

    def move(by: int) -> None:
        if came_with_a_poll():
            return
        here = current_place(course)
        # Reveal, pressed just after picking a choice, must not pass over the answer.
        if st.session_state.pop(UNSEEN_ANSWER, None) == here and by > 0:
            return
        go(course.moved(here, by))

    def jump() -> None:
        # A press made before the last one was drawn comes with the number of the step before.
        if st.session_state.get("lesson-back") or st.session_state.get("lesson-next"):
            return
        if st.session_state[steps_key] != place.step:
            go(Place(place.lesson, st.session_state[steps_key]))

    with st.container(horizontal=True, vertical_alignment="center", key="lesson-bar"):
        st.html(
            f'<div class="lx-step" data-place="{escape(" ".join(map(str, place)))}">'
            f"<small>{escape(lesson.title)}</small><h2>{escape(course.step(place).title)}</h2></div>"
        )
        st.session_state[steps_key] = place.step
        st.segmented_control(
            "Step",
            range(1, len(lesson.steps) + 1),
            required=True,
            key=steps_key,
            on_change=unless_stale(steps_key, jump),
            label_visibility="collapsed",
        )
        before = course.moved(place, -1)
        after = course.moved(place, 1)
        onward = "Reveal" if after.revealed and after != place else "Next"
        st.button(
            "Back",
            "lesson-back",
            on_click=move,
            args=(-1,),
            disabled=before == place,
            size="medium",
        )
        st.button(
            onward,
            "lesson-next",
            on_click=move,
            args=(1,),
            disabled=after == place,
            type="primary",
            size="medium",
        )
