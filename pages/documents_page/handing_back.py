"""The buttons that give the user's file back with a result's columns added."""

import streamlit as st

from lexiscope.engine.flows.sorted_rows import SortedRows
from lexiscope.engine.sheets.own_file import offered_suffixes, write_own_file
from lexiscope.pages.shared.downloads import element_key, format_buttons

LABELS = {"xlsx": "Excel", "xlsm": "Excel", "csv": "CSV", "tsv": "TSV"}
WIDTH = 185


def own_file_downloads(result: SortedRows, name: str) -> None:
    """Excel and CSV. The one that is more like the user's file comes first, and stands out."""
    columns = result.columns
    labels = {suffix: LABELS[suffix] for suffix in offered_suffixes(result.corpus)}
    hint = f"Your file, with these columns added: {', '.join(columns)}"
    with st.container(width=WIDTH, key=element_key("result", name)):
        format_buttons(
            labels, name, write_own_file, result.corpus, columns, type="primary", help=hint
        )
