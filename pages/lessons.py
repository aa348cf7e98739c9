"""Lessons: teach it, or learn it alone."""

import streamlit as st

from lexiscope.engine.errors import Refusal
from lexiscope.engine.lessons.course import Course
from lexiscope.engine.lessons.lesson import all_lessons
from lexiscope.engine.paths import ROOT
from lexiscope.pages.hall.handing_in import homework_banner
from lexiscope.pages.hall.voting import held_back
from lexiscope.pages.lessons_page.backstage import offer_handouts, show_notes
from lexiscope.pages.lessons_page.places import current_place, pick_lesson
from lexiscope.pages.lessons_page.step import show_step
from lexiscope.pages.shared import address
from lexiscope.pages.shared.text import notice
from lexiscope.pages.shared.visitor import is_owner

lessons, problems = all_lessons()
if not lessons:
    raise Refusal("There are no lessons. Put some in the workspace's lessons folder.")
course = Course(lessons)
place = held_back(current_place(course))
is_backstage = is_owner() and not address.presenting()  # nobody else sees this screen
st.html(ROOT / "pages" / "static" / "lessons.css")
pick_lesson(course, place.lesson)
with st.container(key="problems"):
    for problem in problems if is_backstage else ():
        notice(problem)
    homework_banner(place)
show_step(course, place)
if is_backstage:
    show_notes(course.step(place))
    offer_handouts(lessons[place.lesson])
course.prepare_after(place)
