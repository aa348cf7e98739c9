"""Figures and tables, each with its downloads and its place in the report."""

import html
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any

import streamlit as st

from lexiscope.engine.flows.result import Result
from lexiscope.engine.reports.report import table_html
from lexiscope.engine.reports.snippet import Variable
from lexiscope.pages.shared.downloads import element_key, table_downloads
from lexiscope.pages.shared.reporting import repeat, report
from lexiscope.pages.shared.text import say

if TYPE_CHECKING:
    import pandas as pd
    import plotly.graph_objects as go

SHORT_TABLE = 15


@cache
def component(script: str) -> Callable[..., Any]:
    """A component drawn by `draw(component)` in the module `pages/static/<script>.js`."""
    loader = f"""export default function (component) {{
  const loading = import(new URL("scripts/{script}.js", location.href));
  const drawn = loading.then((module) => module.draw(component));
  return () => drawn.then((cleanup) => cleanup?.());
}}"""
    return st.components.v2.component(f"lexiscope_{script}", js=loader, isolate_styles=False)


def chart(figure: "go.Figure", name: str) -> None:
    """A figure that downloads as PNG, SVG and HTML. `name` is unique on the page."""
    spec = figure.to_json(validate=False)
    report().add_figure(name, spec)
    data = {"figure": spec, "name": name}
    component("chart")(
        data=data, key=element_key("chart", name), height=figure.layout.height or 420
    )


def table(frame: "pd.DataFrame", name: str, height: int = 400) -> None:
    """A table that downloads as CSV and Excel. A short one is set in large type."""
    report().add_table(name, frame)
    with st.container(gap=None):
        if len(frame) <= SHORT_TABLE:
            st.html(
                f'<div class="lx-table" aria-label="{html.escape(name)}">{table_html(frame)}</div>'
            )
        else:
            decimals = st.column_config.NumberColumn(format="%.3f")
            formats = dict.fromkeys(frame.select_dtypes("floating"), decimals)
            st.dataframe(frame, hide_index=True, height=height, column_config=formats)
        table_downloads(lambda: frame, name)


def show_figure(result: Result, call: Variable, name: str, part: str = "figure") -> None:
    """A result's figure, or its attribute `part`. `call` is the Python that gives the result."""
    chart(getattr(result, part), name)
    repeat(name, f"{{}}.{part}", call)


def show_table(
    result: Result, call: Variable, name: str, part: str = "table", height: int = 400
) -> None:
    table(getattr(result, part), name, height)
    repeat(name, f"{{}}.{part}", call)


def table_to_download(result: Result, call: Variable, name: str) -> None:
    """A result's table, which is not on the screen but is in the downloads and the report."""
    frame = result.table
    report().add_table(name, frame)
    repeat(name, "{}.table", call)
    table_downloads(lambda: frame, name)


def show_sentence(
    result: Result, call: Variable, part: str = "summary", style: str = "reading"
) -> None:
    say(getattr(result, part), style)
    repeat(f"{call.name} {part}", f"{{}}.{part}", call)
