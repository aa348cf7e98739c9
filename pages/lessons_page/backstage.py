"""What only the lecturer sees, outside Present: the speaker's notes, and the handouts."""

import streamlit as st

from lexiscope.engine.lessons.handout import handout, handout_with_notes
from lexiscope.engine.lessons.lesson import Lesson, Step
from lexiscope.pages.shared.downloads import download_button, file_stem


def show_notes(step: Step) -> None:
    if step.notes:
        st.container(key="lesson-notes").markdown(f"**Speaker's notes**\n\n{step.notes}")


def offer_handouts(lesson: Lesson) -> None:
    """A handout has the answers, so the lecturer decides when the class gets it."""
    stem = file_stem(lesson.title)
    with st.container(horizontal=True, key="lesson-handouts"):
        download_button("Handout", f"{stem}.html", handout, lesson, key="handout", type="tertiary")
        if any(step.notes for step in lesson.steps):
            download_button(
                "Handout with notes",
                f"{stem}-notes.html",
                handout_with_notes,
                lesson,
                key="handout-notes",
                type="tertiary",
            )
