"""The Workspace menu: rename, publish and delete; saved views; the report; export and import."""

import tempfile
from collections.abc import Callable
from functools import partial
from html import escape
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from lexiscope.engine.costs import Cost, costs
from lexiscope.engine.errors import Refusal
from lexiscope.engine.files import atomic_write
from lexiscope.engine.reports.report import Report
from lexiscope.engine.spaces.methods import title_of
from lexiscope.engine.workspace import damage, items
from lexiscope.engine.workspace.decisions.views import HOME, SavedView
from lexiscope.engine.workspace.entries import SHELVES, Entry
from lexiscope.engine.workspace.exporting import export_workspace
from lexiscope.engine.workspace.merging import add_decision
from lexiscope.engine.workspace.names import LONGEST_NAME, tidy_name
from lexiscope.engine.workspace.people import IDLE_DAYS, MEGABYTE, Person
from lexiscope.engine.workspace.unplaced import unplaced_in
from lexiscope.pages.shared import address
from lexiscope.pages.shared.downloads import download_button, file_stem
from lexiscope.pages.shared.frame.workspace_news import IMPORTING
from lexiscope.pages.shared.reporting import page_report
from lexiscope.pages.shared.text import explained, notice, say
from lexiscope.pages.shared.visitor import HOW_TO_OWN, is_owner, person, upload_megabytes, workspace
from lexiscope.pages.shared.widget_values import draw_at

PROBLEM = "workspace problem"


def workspace_menu(page: StreamlitPage) -> None:
    if st.button("Workspace", icon=":material/folder:"):
        _dialog(page)


@st.dialog("Workspace", width="large", on_dismiss="rerun")
def _dialog(page: StreamlitPage) -> None:
    if not is_owner():
        say(
            "Your work is private to this browser: up to "
            f"{person().limits.disk_bytes / MEGABYTE:.0f} MB, "
            f"deleted after {IDLE_DAYS} days away. Export it to keep it.",
            "quiet",
        )
        say(HOW_TO_OWN, "quiet")
    if problem := st.session_state.pop(PROBLEM, None):
        notice(problem)
    stored, views, transfer = st.tabs(
        ["Corpora and models", "Views and report", "Export and import"]
    )
    with stored, explained():
        _shelves()
    with views, explained():
        _views(page)
        _report()
    with transfer, explained():
        _transfer()


def _attempt(action: Callable[..., Any], *args: Any) -> None:
    """A button's action. A refusal is shown in the dialog, which a callback cannot draw in."""
    try:
        action(*args)
    except Refusal as refusal:
        st.session_state[PROBLEM] = str(refusal)


def _action_button(
    label: str, key: str, action: Callable[..., Any], *args: Any, **look: Any
) -> None:
    st.button(label, key=key, on_click=_attempt, args=(action, *args), **look)


def _shelves() -> None:
    entries = [entry for shelf in SHELVES for entry in person().entries(shelf)]
    if not entries:
        say("Nothing is saved yet. Add text on the Corpus page, or make a model on Train.")
    for entry in entries:
        with st.container(horizontal=True, vertical_alignment="center"):
            _item(entry)
    for damaged in damage.damage_for(person()):
        with st.container(horizontal=True, vertical_alignment="center"):
            notice(f"Damaged: {damaged.title}.")
            key = f"remove-{damaged.title}-{damaged.path.stem}"
            _action_button("Remove", key, damage.remove, workspace(), damaged)
    for waiting in unplaced_in(workspace()):
        with st.container(horizontal=True, vertical_alignment="center"):
            notice(f"From the earlier version. {waiting.sentence}", "note")
            _action_button("Forget", f"forget-{waiting.id}", workspace().withdraw, waiting.decision)


def _item(entry: Entry) -> None:
    key = f"item-{entry.id}"
    may_change = items.may_change(person(), entry)
    box = partial(st.text_input, disabled=not may_change, label_visibility="collapsed", width=300)
    draw_at(box, "Name", key, entry.name, partial(_attempt, items.rename, person(), entry))
    what = title_of(entry.method) or "Corpus"
    say(f"{what}, {entry.size:,} {entry.kind or 'words'}", "quiet")
    if items.published_copy(person(), entry):
        _action_button("Withdraw", f"publish-{key}", items.withdraw, person(), entry)
    elif is_owner():
        hint = "A class sees what is published, and cannot change it."
        _action_button("Publish", f"publish-{key}", items.publish, person(), entry, help=hint)
    if may_change:
        question = st.popover("Delete", key=f"ask-{key}", on_change="rerun")
        if question.open:
            with question:
                for sentence in items.consequences_of_deleting(person(), entry):
                    notice(sentence, "note")
                _action_button("Delete for good", f"delete-{key}", items.delete, person(), entry)


def _views(page: StreamlitPage) -> None:
    with st.form("save view", border=False, clear_on_submit=True):
        row = st.container(horizontal=True, vertical_alignment="bottom")
        name = row.text_input("Name this view", placeholder=page.title, max_chars=LONGEST_NAME)
        if row.form_submit_button("Save view"):
            _save_view(page, tidy_name(name.strip() or page.title))
    for view in sorted(workspace().decisions(SavedView), key=lambda view: view.name.casefold()):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.html(f'<a href="{escape(view.address)}">{escape(view.name)}</a>')
            _action_button("Forget", f"forget-{view.name}", workspace().withdraw, view)


def _save_view(page: StreamlitPage, name: str) -> None:
    keys = sorted({*st.query_params, *address.pins()})
    query = {key: address.get_all(key) for key in keys if address.get_all(key)}
    saved = add_decision(workspace(), SavedView(name, page.url_path or HOME, query))
    if saved.name != name:
        notice(f"Another view is called “{name}”, so this one is “{saved.name}”.", "note")


def _report() -> None:
    shown = page_report()
    label = "Download this page as a report"
    file_name = f"{file_stem(shown.title)}.html"
    download_button(label, file_name, _report_file, shown, person(), key="page-report")
    say("One HTML file with the figures, tables, settings and commands. It opens offline.", "quiet")


@costs(lambda report, reader: Cost(0.1))  # it holds no more than is on the screen
def _report_file(report: Report, reader: Person) -> bytes:
    return report.to_html(reader).encode()


def _transfer() -> None:
    download_button(
        "Export the workspace", "lexiscope-workspace.zip", export_workspace, person(), key="export"
    )
    label = "Add an exported workspace to this one"
    upload = st.file_uploader(label, "zip", max_upload_size=upload_megabytes())
    if upload:
        person().check_room(upload.size)
        path = Path(tempfile.mkdtemp(dir=workspace().folder("drafts")), "workspace.zip")
        with atomic_write(path) as file:
            file.write(upload.getbuffer())
        st.session_state[IMPORTING] = path
        st.rerun()
