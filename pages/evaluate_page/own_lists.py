"""A person's own analogies and rated pairs: adding them, and choosing which to score on."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from lexiscope.engine.analysis.evaluation.own_lists import FORMS
from lexiscope.engine.analysis.evaluation.question_sets import QuestionSet
from lexiscope.engine.corpus.sources import Source, Upload
from lexiscope.engine.errors import Refusal
from lexiscope.engine.fingerprint import fingerprint
from lexiscope.engine.flows.question_lists import remove_list, save_lists, saved_lists
from lexiscope.engine.reports.snippet import Variable
from lexiscope.pages.shared import address, choices
from lexiscope.pages.shared.adding.uploads import drop_zone, staged, unstage
from lexiscope.pages.shared.reporting import step
from lexiscope.pages.shared.text import hint, notice, plain
from lexiscope.pages.shared.visitor import workspace

UPLOADS = "word lists"
LABEL = "My lists"


def lists_by_id() -> dict[str, QuestionSet]:
    return {fingerprint(questions): questions for questions in saved_lists(workspace())}


def in_python(questions: QuestionSet) -> Variable:
    return step("my list", "lx.word_lists()[{}]", questions.name)


def lists_menu() -> DeltaGenerator:
    """A menu in which lists are added and removed. Gives the place at its top."""
    with st.popover(LABEL):
        top = st.container()
        removing = st.container(horizontal=True)
        _adding()
    for id, questions in lists_by_id().items():
        label = f"Remove {plain(questions.name)}"
        removing.button(label, key=f"remove-{id}", on_click=_remove, args=(id, questions))
    return top


def choose_lists() -> list[QuestionSet]:
    """The menu, with a choice of lists. All are scored on until some are chosen."""
    top = lists_menu()
    saved = lists_by_id()
    titles = {id: questions.name for id, questions in saved.items()}
    try:
        with top:
            chosen = choices.multiselect(
                LABEL, "lists", titles, list(saved), strict=True, placeholder="None is scored on"
            )
    except Refusal:
        st.button("Go on without the list", on_click=address.forget, args=("lists",))
        raise
    return [saved[id] for id in chosen]


def _adding() -> None:
    hint(f"Give each row {FORMS}. A row that starts with a colon names a section.")
    drop_zone(UPLOADS, "A text file, CSV or spreadsheet", then=_add_staged)
    with st.form("typed list", border=False):
        text = st.text_area("Or type a list", placeholder="man king woman queen")
        name = st.text_input("Name of the list", "My list", 40)
        if st.form_submit_button("Add the list"):
            name = name.strip().replace("/", " ") or "My list"
            _add([Upload(f"{name}.txt", text.encode())])
    for note in st.session_state.pop("list notes", []):
        notice(note, "note")


def _add_staged() -> None:
    files = staged(UPLOADS)
    try:
        _add(files.sources if files else [])
    finally:
        unstage(UPLOADS)


def _add(sources: list[Source]) -> None:
    before = lists_by_id()
    st.session_state["list notes"] = save_lists(workspace(), sources)
    added = [id for id in lists_by_id() if id not in before]
    if address.get_all("lists"):
        _choose([*address.get_all("lists"), *added])


def _remove(id: str, questions: QuestionSet) -> None:
    remove_list(workspace(), questions)
    if address.get("quality") == id:
        address.forget("quality")
    _choose([other for other in address.get_all("lists") if other != id])


def _choose(ids: list[str]) -> None:
    address.put("lists", *([id for id in ids if id] or [""]))
