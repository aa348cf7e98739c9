"""Every row of a theme, any of which can be moved."""

import streamlit as st

from lexiscope.engine.fingerprint import fingerprint
from lexiscope.engine.flows.themes.result import Themes
from lexiscope.engine.reports.snippet import Variable
from lexiscope.pages.documents_page.themes.changes import ask, pick_part, pick_target, version
from lexiscope.pages.shared import choices
from lexiscope.pages.shared.downloads import table_downloads
from lexiscope.pages.shared.reporting import repeat, report
from lexiscope.pages.shared.text import say

NAME = "Rows of the theme"


def rows_view(themes: Themes, call: Variable) -> None:
    controls = st.container(horizontal=True, vertical_alignment="center")
    with controls:
        part = pick_part(themes, width=330)
        holding = choices.text(
            "Holding", "holding", placeholder="Only rows with…", width=180, **choices.HIDDEN_LABEL
        )
    rows = themes.rows(part.path, holding)
    report().add_table(NAME, rows)
    repeat(NAME, "{}.rows({}, {})", call, part.path, holding)
    grid = st.dataframe(
        rows,
        hide_index=True,
        height=370,
        column_config={"text": st.column_config.TextColumn(width=560)},
        on_select="rerun",
        selection_mode="multi-row",
        key=f"theme-rows-{fingerprint(version(themes), part.path, holding)}",
    )
    ticked = rows["row"].iloc[grid.selection.rows].tolist()
    with controls:
        to = pick_target(
            themes, "Move to", part, placeholder="Move to…", width=300, **choices.HIDDEN_LABEL
        )
        st.button(
            f"Move {len(ticked):,} ticked",
            disabled=not ticked or to is None,
            on_click=ask,
            args=(themes, "move", ticked, to),
        )
    say("The most typical come first. Tick rows at the left edge to move them.", "quiet")
    table_downloads(lambda: rows, NAME)
