"""The summary of themes or categories, as it will be handed in."""

import streamlit as st

from lexiscope.engine.analysis.summaries.cross_tables import proposed_column
from lexiscope.engine.flows.sorted_rows import SortedRows
from lexiscope.engine.flows.summaries.html_file import QUOTE_STYLE, groups_html
from lexiscope.engine.flows.summaries.summary import (
    MOST_QUOTES,
    QUOTES,
    Summary,
    summarise,
    summary_bytes,
)
from lexiscope.engine.reports.snippet import Variable
from lexiscope.pages.shared import choices
from lexiscope.pages.shared.computing import cached, compute
from lexiscope.pages.shared.downloads import format_buttons
from lexiscope.pages.shared.reporting import repeat, report, step
from lexiscope.pages.shared.results import show_figure, show_sentence
from lexiscope.pages.shared.text import say

FORMATS = {"html": "Summary as HTML", "xlsx": "Summary for Excel"}


def summary_view(result: SortedRows, call: Variable) -> None:
    """`call` is the Python that gives `result`."""
    corpus = result.corpus
    sorting = result.sorting
    controls = st.container(horizontal=True, vertical_alignment="bottom")
    with controls:
        by = ""
        if names := corpus.metadata.column_names:
            options = {"": "Nothing"} | {name: name for name in names}
            proposed = cached(proposed_column, corpus, set(sorting.labels))
            by = choices.select("Cross-table by", "cross", options, proposed, width=240)
        quotes = choices.number("Quotes each", "quotes", 0, MOST_QUOTES, QUOTES, width=140)
    summary = compute("Summarising", summarise, corpus, sorting, by, quotes)
    if summary is None:
        return
    with controls:
        format_buttons(FORMATS, f"{summary.title} summary", summary_bytes, summary)
    _show(summary, step("summary", "{}.summarise({options})", call, **summary.settings))


def _show(summary: Summary, call: Variable) -> None:
    show_sentence(summary, call)
    show_figure(summary, call, f"Texts in each {summary.noun}")
    if summary.cross:
        reading = f"By {summary.cross.title}: counts, shaded by their share of the column."
        say(f"{reading} {summary.cross.note}".strip())
        show_figure(summary, call, "Cross-table", "cross_figure")
    st.html(f"<style>{QUOTE_STYLE}</style><div>{groups_html(summary)}</div>")
    report().add_table("Typical quotes", summary.quotes)
    repeat("Typical quotes", "{}.quotes", call)
    say(" ".join(summary.remarks), "quiet")
