"""The report of the page that is being drawn."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import streamlit as st

from lexiscope.engine.reports.report import Report
from lexiscope.engine.reports.snippet import Variable


def begin_report(title: str) -> Report:
    """A new report, which stays empty until `recording`."""
    st.session_state["report"] = Report(title)
    st.session_state["recording"] = False
    return page_report()


@contextmanager
def recording() -> Iterator[None]:
    """What is shown in here goes into the page's report. Menus and news do not."""
    st.session_state["recording"] = True
    yield
    st.session_state["recording"] = False


def page_report() -> Report:
    current: Report = st.session_state.setdefault("report", Report(""))
    return current


def report() -> Report:
    """Where to note what is being shown."""
    if st.session_state.get("recording"):
        return page_report()
    return Report("")


def step(name: str, template: str, /, *values: Any, **options: Any) -> Variable:
    """A line of the report's Python that several results are taken from. See `Snippet`."""
    return report().snippet.step(name, template, *values, **options)


def repeat(name: str, template: str, /, *values: Any, **options: Any) -> None:
    """The Python that gives again the table or figure shown as `name`, or else a shown sentence."""
    report().snippet.result(name, template, *values, **options)
