"""What surrounds every page: its header, news of jobs, and the Workspace menu."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from lexiscope.engine.paths import ROOT
from lexiscope.pages.server.services import queue
from lexiscope.pages.shared import address
from lexiscope.pages.shared.address import presenting
from lexiscope.pages.shared.computing import saving_jobs, watch
from lexiscope.pages.shared.frame.presenting import presenter
from lexiscope.pages.shared.frame.workspace_menu import show_import, workspace_menu
from lexiscope.pages.shared.pickers import choose
from lexiscope.pages.shared.reporting import begin_report, recording
from lexiscope.pages.shared.text import explained, notice, plain
from lexiscope.pages.shared.visitor import person

STYLES = ROOT / "pages" / "static"
SHOWS_ITS_OWN_JOBS = ("train",)


@contextmanager
def frame(page: StreamlitPage) -> Iterator[None]:
    st.set_page_config(f"{page.title} · Lexiscope", STYLES / "icon.svg", "wide")
    st.session_state["gated"] = True
    address.arrive(page.url_path)
    begin_report(f"Lexiscope: {page.title}")
    person().was_here()
    sheets = ["app.css", "present.css"] if presenting() else ["app.css"]
    st.html(f"<style>{''.join((STYLES / sheet).read_text('utf-8') for sheet in sheets)}</style>")
    with st.container(horizontal=True, vertical_alignment="center", key="header"):
        st.title("Lexiscope" if page.title == "Home" else page.title, anchor=False)
        st.session_state["pickers"] = st.container(horizontal=True, width="content")
        with explained():
            workspace_menu(page)
        presenter(presenting())
    with st.container(key="news"), explained():
        _news(page)
    with recording(), explained():
        yield
    address.write()


def _news(page: StreamlitPage) -> None:
    show_import()
    for label in queue().interrupted(person()):
        notice(f"{label}: the app was stopped before this finished. Start it again.")
    for ticket in saving_jobs():
        if ticket.active:
            if page.url_path not in SHOWS_ITS_OWN_JOBS:
                watch([ticket])
            continue
        queue().dismiss(ticket)
        if ticket.entry:
            choose("corpus" if ticket.entry.shelf == "corpora" else "space", ticket.entry.id)
            st.toast(f"Saved: {plain(ticket.entry.name)}", icon=":material/check:")
        else:
            notice(f"{ticket.label}: {ticket.problem}")
