"""Lexiscope's entry point: `streamlit run app.py`."""

import streamlit as st
from starlette.middleware import Middleware

from lexiscope.pages.server.gate import Gate
from lexiscope.pages.server.services import lifespan, routes
from lexiscope.pages.shared.frame.layout import frame
from lexiscope.pages.shared.text import explain_error
from lexiscope.pages.shared.widget_values import whole_page

PAGES = {
    "home": "Home",
    "corpus": "Corpus",
    "compare": "Compare spaces",
    "train": "Train",
    "inside": "Inside word2vec",
    "language": "Language models",
    "map": "Map",
    "analogies": "Analogies",
    "evaluate": "Evaluate",
    "groups": "Groups and time",
    "documents": "Documents",
    "lessons": "Lessons",
}


def main() -> None:
    pages = [
        st.Page(f"pages/{name}.py", title=title, default=name == "home")
        for name, title in PAGES.items()
    ]
    page = st.navigation(pages, position="top")
    with whole_page(), frame(page):
        page.run()


app = st.App(
    main,
    lifespan=lifespan,
    routes=routes(),
    middleware=[Middleware(Gate)],
    on_script_error=explain_error,
)
