"""The guesses about a table of vectors, each in a box where it can be changed."""

from dataclasses import replace
from typing import Any

import streamlit as st

from lexiscope.engine.corpus.formats.tables import DELIMITED, WORKBOOKS
from lexiscope.engine.corpus.formats.text import ENCODINGS
from lexiscope.engine.corpus.sources import Source, Upload
from lexiscope.engine.spaces.vector_files.loaded import KINDS, Loaded, Outline, VectorChoices
from lexiscope.pages.shared.adding.reading_form import (
    OUTDATES,
    SEPARATOR_TITLES,
    Form,
    dates_control,
)
from lexiscope.pages.shared.adding.uploads import Staged

RANGE_ENDS = {"first_column", "last_column"}


class ColumnsForm:
    def __init__(self, files: Staged) -> None:
        self._layout = Form(files)
        self._reading = replace(self._layout.reading(None), detect_language=False)
        # Another sheet or header gives other columns, so each has its own choices among them.
        layout = [self._layout.chosen.get(name) for name in OUTDATES]
        self._columns = Form(files, f"columns-{layout}")
        self._found_key = f"found-{files.id}-{layout}"

    def choices(self, first: int | None) -> VectorChoices:
        chosen = self._columns.chosen
        found: Outline | None = st.session_state.get(self._found_key)
        vector_column = None
        if found and chosen.keys() & RANGE_ENDS:
            vector_column = chosen.get("first_column", found.vector_columns[0])
            if vector_column in found.number_columns:
                vector_column += f":{chosen.get('last_column', _last_column(found))}"
        text_column = chosen.get("text_column")
        return VectorChoices(first, text_column, vector_column, chosen.get("kind"), self._reading)

    def draw(self, loaded: Loaded | None, sources: list[Source]) -> None:
        """What was last found is remembered, so that a refused choice can be taken back."""
        if loaded is not None:
            is_new = self._found_key not in st.session_state
            st.session_state[self._found_key] = loaded.outline
            if is_new and self._columns.chosen.keys() & RANGE_ENDS:
                st.rerun()  # after a refresh, the chosen range needs the columns to be known
        found = st.session_state.get(self._found_key)
        if found is not None:
            self._column_boxes(found)
            if found.unclear_dates:
                dates_control(self._layout)
        suffixes = {Upload.of(source).suffix for source in sources}
        if found is not None and found.dialect:
            self._layout_boxes(found.dialect, found.sheets)
        elif found is None and suffixes & DELIMITED:
            self._layout_boxes(dict.fromkeys(("separator", "header_row", "encoding")), [])
        elif found is None and suffixes & WORKBOOKS:
            self._layout_boxes({"header_row": None}, [])

    def _column_boxes(self, found: Outline) -> None:
        def select(label: str, key: str, options: list[str], default: str | None) -> str:
            titles = {option: option for option in options}
            return str(self._columns.select(label, key, titles, default, width=180))

        if found.text_columns or found.vector_columns:
            select("The rows are", "kind", list(KINDS), found.kind)
        if found.text_columns:
            select("Words or texts", "text_column", found.text_columns, found.text_column)
        if found.vector_columns:
            offered = found.list_columns + found.number_columns
            first = select("Vectors", "first_column", offered, found.vector_columns[0])
            if first in found.number_columns:
                select("Up to column", "last_column", found.number_columns, _last_column(found))

    def _layout_boxes(self, dialect: dict[str, Any], sheets: list[str]) -> None:
        form = self._layout
        with st.popover("Layout"):
            if len(sheets) > 1:
                form.select("Sheet", "sheet", {name: name for name in sheets}, dialect["sheet"])
            if "separator" in dialect:
                form.select("Separator", "separator", SEPARATOR_TITLES, dialect["separator"])
            form.number(
                "Header row (0 for none)", "header_row", dialect.get("header_row"), min_value=0
            )
            if "encoding" in dialect:
                form.select("Encoding", "encoding", ENCODINGS, dialect["encoding"])


def _last_column(found: Outline) -> str:
    if found.vector_columns[-1] in found.number_columns:
        return found.vector_columns[-1]
    return found.number_columns[-1]
