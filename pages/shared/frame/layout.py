"""What surrounds every page: its header, news of jobs, and the Workspace menu."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from lexiscope.engine.paths import ROOT
from lexiscope.pages.hall.menu import hall_button
from lexiscope.pages.server.welcome import is_shared
from lexiscope.pages.shared import address
from lexiscope.pages.shared.address import presenting
from lexiscope.pages.shared.downloads import forget_made_file, show_made_file
from lexiscope.pages.shared.frame.news import jobs_menu, show_news
from lexiscope.pages.shared.frame.presenting import keep_presenting, presenter
from lexiscope.pages.shared.frame.workspace_menu import workspace_menu
from lexiscope.pages.shared.frame.workspace_news import show_workspace_news
from lexiscope.pages.shared.notices import forget_notices, show_notices
from lexiscope.pages.shared.reporting import begin_report, page_report, recording
from lexiscope.pages.shared.text import explained, notice
from lexiscope.pages.shared.visitor import HOW_TO_OWN, needs_key, person
from lexiscope.pages.shared.word_links import concordance_menu

STYLES = ROOT / "pages" / "static"
SHOWS_ITS_OWN_JOBS = ("train",)


@contextmanager
def frame(page: StreamlitPage) -> Iterator[None]:
    st.set_page_config(f"{page.title} · Lexiscope", STYLES / "icon.svg", "wide")
    st.session_state["gated"] = True
    is_new_page = st.session_state.get("framed page") != page.url_path
    if is_new_page:
        forget_notices()
        forget_made_file()
    st.session_state["framed page"] = page.url_path
    address.arrive(page.url_path)
    keep_presenting(is_new_page=is_new_page)
    begin_report(f"Lexiscope: {page.title}")
    person().was_here()
    sheets = ["app.css", "present.css"] if presenting() else ["app.css"]
    if is_shared():
        sheets.append("hall.css")
    st.html(f"<style>{''.join((STYLES / sheet).read_text('utf-8') for sheet in sheets)}</style>")
    with st.container(horizontal=True, vertical_alignment="center", key="header"):
        st.title("Lexiscope" if page.title == "Home" else page.title, anchor=False)
        with st.container(width="content"):
            jobs_menu()
        st.session_state["pickers"] = st.container(horizontal=True, width="content")
        word_menu = st.container(width="content")
        with explained():
            workspace_menu(page)
        hall_button(presenting())
        presenter(presenting())
    with st.container(key="news"), explained():
        if needs_key():
            notice(f"This browser is a visitor, with a workspace of its own. {HOW_TO_OWN}", "note")
        show_news(with_trainings=page.url_path not in SHOWS_ITS_OWN_JOBS)
        show_workspace_news()
        show_made_file()
        show_notices()
    with recording(), explained():
        yield
    with word_menu:
        concordance_menu(page_report())
    address.write()
