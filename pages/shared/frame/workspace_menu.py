"""The Workspace menu: rename, publish and delete; saved views; the report; export and import."""

import tempfile
from functools import partial
from html import escape
from pathlib import Path
from urllib.parse import urlencode

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from lexiscope.engine.files import atomic_write
from lexiscope.engine.jobs.job import make_order
from lexiscope.engine.paths import ROOT
from lexiscope.engine.spaces.methods import title_of
from lexiscope.engine.workspace.checks import VIEWS
from lexiscope.engine.workspace.people import IDLE_DAYS, MEGABYTE, is_public, published
from lexiscope.engine.workspace.store import SHELVES, Entry
from lexiscope.engine.workspace.transfer import import_workspace
from lexiscope.pages.server.services import queue
from lexiscope.pages.shared.computing import watch
from lexiscope.pages.shared.downloads import file_stem
from lexiscope.pages.shared.reporting import page_report
from lexiscope.pages.shared.text import explained, notice, say
from lexiscope.pages.shared.visitor import is_owner, person, upload_megabytes, workspace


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
    stored, views, transfer = st.tabs(
        ["Corpora and models", "Views and report", "Export and import"]
    )
    with stored, explained():
        _shelves()
    with views, explained():
        _views(page)
    with transfer, explained():
        _transfer()


def _shelves() -> None:
    entries = [entry for shelf in SHELVES for entry in person().entries(shelf)]
    if not entries:
        say("Nothing is saved yet. Add text on the Corpus page, or make a model on Train.")
    public = {entry.id: entry for shelf in SHELVES for entry in published().entries(shelf)}
    for entry in entries:
        with st.container(horizontal=True, vertical_alignment="center"):
            _item(entry, public.get(entry.id))


def _item(entry: Entry, public: Entry | None) -> None:
    mine, key = not is_public(entry.folder), f"item-{entry.id}"

    def rename() -> None:
        workspace().rename(entry, st.session_state[key])
        if public and is_owner():
            published().rename(public, st.session_state[key])

    def publish() -> None:
        if public:
            published().delete(public)
        else:
            published().keep(entry, entry.name)

    st.session_state[key] = entry.name
    st.text_input(
        "Name",
        key=key,
        on_change=rename,
        disabled=not mine,
        label_visibility="collapsed",
        width=300,
    )
    what = title_of(entry.method) or "Corpus"
    say(f"{what}, {entry.size:,} {entry.kind or 'words'}", "quiet")
    if is_owner():
        st.button(
            "Withdraw" if public else "Publish",
            key=f"publish-{key}",
            on_click=publish,
            help="A class sees what is published, and cannot change it.",
        )
    if mine:
        with st.popover("Delete", key=f"ask-{key}"):
            st.button(
                "Delete for good", key=f"delete-{key}", on_click=workspace().delete, args=(entry,)
            )


def _views(page: StreamlitPage) -> None:
    views = workspace().note(VIEWS, {})
    with st.form("save view", border=False, clear_on_submit=True):
        row = st.container(horizontal=True, vertical_alignment="bottom")
        name = row.text_input("Name this view", placeholder=page.title, max_chars=80)
        if row.form_submit_button("Save view"):
            query = {key: st.query_params.get_all(key) for key in st.query_params}
            views[name.strip() or page.title] = {"page": page.url_path or "home", "query": query}
            workspace().set_note(VIEWS, views)
    pages = {path.stem for path in ROOT.glob("pages/*.py")}
    for name, view in views.items():
        if view["page"] in pages:
            row = st.container(horizontal=True, vertical_alignment="center")
            address = f"./{view['page']}?{urlencode(view['query'], doseq=True)}"
            row.html(f'<a href="{escape(address)}">{escape(name)}</a>')
            others = {other: kept for other, kept in views.items() if other != name}
            row.button(
                "Forget", key=f"forget-{name}", on_click=workspace().set_note, args=(VIEWS, others)
            )
    shown = page_report()
    st.download_button(
        "Download this page as a report",
        partial(shown.to_html, person()),
        f"{file_stem(shown.title)}.html",
        on_click="ignore",
        icon=":material/download:",
    )
    say("One HTML file with the figures, tables, settings and commands. It opens offline.", "quiet")


def _transfer() -> None:
    st.link_button("Export the workspace", "./lexiscope-workspace.zip", icon=":material/download:")
    label = "Add an exported workspace to this one"
    upload = st.file_uploader(label, "zip", max_upload_size=upload_megabytes())
    if upload:
        person().check_room(upload.size)
        path = Path(tempfile.mkdtemp(dir=workspace().folder("drafts")), "workspace.zip")
        with atomic_write(path) as file:
            file.write(upload.getbuffer())
        st.session_state["importing"] = path
        st.rerun()


def show_import() -> None:
    """Follow an import that the menu began. A worker does it, as the file is untrusted."""
    path = st.session_state.get("importing")
    if path is None:
        return
    ticket = queue().submit(
        person(),
        "Importing",
        make_order(person(), import_workspace, (person(), path), {}),
        None,
        False,
    )
    if ticket.active:
        watch([ticket])
        return
    del st.session_state["importing"]
    workspace().discard(path.parent)
    if ticket.entry:
        notice(f"Imported: {', '.join(ticket.entry.load()) or 'views and notes'}.", "good")
    else:
        notice(ticket.problem)
