"""The buttons that give the user's file back with a result's columns added."""

import streamlit as st

from lexiscope.engine.flows.sorted_rows import SortedRows
from lexiscope.engine.sheets.own_file import offered_suffixes, write_own_file
from lexiscope.pages.shared.downloads import download_button, element_key, file_stem


def own_file_downloads(result: SortedRows, name: str) -> None:
    """Excel and CSV. The one that is more like the user's file comes first, and stands out."""
    columns = result.columns
    suffixes = offered_suffixes(result.corpus)
    with st.container(horizontal=True, width="content", key=element_key("result", name)):
        for suffix in suffixes:
            download_button(
                "Excel" if suffix.startswith("xls") else suffix.upper(),
                f"{file_stem(name)}.{suffix}",
                write_own_file,
                result.corpus,
                columns,
                suffix,
                key=element_key(suffix, name),
                type="primary" if suffix == suffixes[0] else "secondary",
                help=f"Your file, with these columns added: {', '.join(columns)}",
            )
