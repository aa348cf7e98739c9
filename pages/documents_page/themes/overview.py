"""Every theme's size, beside one theme's quotes and subthemes."""

from html import escape

import streamlit as st

from lexiscope.engine.flows.themes.applied import AppliedThemes
from lexiscope.engine.flows.themes.arrangement import Part
from lexiscope.engine.flows.themes.result import Themes
from lexiscope.engine.flows.themes.vectors import is_fitted
from lexiscope.engine.reports.snippet import Variable
from lexiscope.pages.documents_page.themes.changes import change_buttons, pick_part
from lexiscope.pages.shared.model_offers import offer_better_model
from lexiscope.pages.shared.reporting import repeat, report
from lexiscope.pages.shared.results import show_figure, show_sentence
from lexiscope.pages.shared.text import say

QUOTE_STYLE = (
    "margin: 0 0 0.5rem; padding-left: 0.7rem; border-left: 3px solid #8a8f9880; "
    "max-height: 8.2rem; overflow-y: auto; overflow-wrap: anywhere"
)


def overview_view(themes: Themes, call: Variable) -> None:
    sizes, inside = st.columns(2, gap="medium")
    with sizes:
        show_sentence(themes, call)
        show_figure(themes, call, "Sizes of the themes")
        report().add_table("Themes and subthemes", themes.outline)
        repeat("Themes and subthemes", "{}.outline", call)
    with inside:
        part = pick_part(themes)
        change_buttons(themes, part)
        _quotes(themes, part, call)
        now = themes.arrangement
        if len(part.members) > 1:
            listed = [f"{each.name} ({now.size(each):,})" for each in now.subthemes(part)]
            say(f"Subthemes: {' · '.join(listed)}", "quiet")
        if part.is_other:
            say("Other holds texts that are like too few of the rest, or have no known word.")
        elif part.is_unthemed:
            say(
                "These are near no saved example, as up to 1 in 20 ordinary rows are. Split or "
                "Add a theme draws a new theme from them."
            )
        if is_fitted(themes.space) and not isinstance(themes, AppliedThemes):
            offer_better_model(themes.corpus)


def _quotes(themes: Themes, part: Part, call: Variable) -> None:
    quotes = themes.quotes(part.path)
    report().add_table("Typical quotes", quotes)
    repeat("Typical quotes", "{}.quotes({})", call, part.path)
    blocks = [
        f'<p dir="auto" tabindex="0" style="{QUOTE_STYLE}">{escape(text)} '
        f'<small class="lx-quiet">Row {row:,}</small></p>'
        for row, text in zip(quotes["row"], quotes["text"], strict=True)
    ]
    st.html(f"<div>{''.join(blocks)}</div>")
