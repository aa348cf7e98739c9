"""The lecturer's side of homework. Names are only in the sheet, never on the screen."""

from functools import partial
from urllib.parse import quote

import streamlit as st

from lexiscope.engine.hall import homework
from lexiscope.engine.lessons.lesson import all_lessons
from lexiscope.pages.hall.joining import class_link
from lexiscope.pages.shared import address
from lexiscope.pages.shared.downloads import table_downloads
from lexiscope.pages.shared.text import explained


def show() -> None:
    lessons, _ = all_lessons()
    already_set = homework.homework()
    # A lesson whose file has gone still has its results.
    titles = {key: key for key in already_set if key not in lessons}
    titles |= {key: lesson.numbered_title for key, lesson in lessons.items()}
    keys = list(titles)
    here = address.get("lesson")
    first = keys.index(here) if here in keys else 0
    lesson = st.selectbox("Lesson to set", keys, first, titles.__getitem__, key="hall-homework")
    if already_set:
        st.text(f"Set so far: {'; '.join(titles[key] for key in already_set)}")
    if lesson not in already_set:
        st.caption(f"Students are told: {homework.WHAT_IS_SEEN}")
        _switch("Set as homework", lesson, is_open=True)
        return
    is_open = already_set[lesson]
    _students_so_far(lesson, "Open" if is_open else "Closed")
    st.code(class_link(f"lessons?lesson={quote(lesson)}", st.context.url), language=None)
    with st.container(horizontal=True, vertical_alignment="center"):
        _switch("Close it" if is_open else "Open it again", lesson, is_open=not is_open)
        with st.popover("Delete the results", type="tertiary"):
            st.write("This deletes the names and answers for good, and ends the homework.")
            st.button("Delete for good", on_click=homework.delete_homework, args=(lesson,))
        table_downloads(partial(homework.results, lesson), f"Homework {lesson}")
    st.caption("The results are in this sheet alone. An export of the workspace leaves them out.")


@st.fragment(run_every=2)
def _students_so_far(lesson: str, state: str) -> None:
    with explained():
        st.text(f"{state}. Students who have given a name: {homework.student_count(lesson):,}")


def _switch(label: str, lesson: str, *, is_open: bool) -> None:
    st.button(label, on_click=homework.set_homework, args=(lesson,), kwargs={"is_open": is_open})
