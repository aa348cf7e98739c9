"""Buttons that take a result away."""

import json
import re
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import streamlit as st

from lexiscope.engine.tables import csv_bytes, xlsx_bytes

if TYPE_CHECKING:
    import pandas as pd


def table_downloads(make: Callable[[], "pd.DataFrame"], name: str, result: bool = False) -> None:
    """Download buttons for a table that is only made when one is pressed.

    A `result` is the user's own sheet: its buttons stand out, and its numbers stay numbers.
    """
    writers = ("CSV", "csv", csv_bytes), ("Excel", "xlsx", partial(xlsx_bytes, typed=result))
    key = element_key("result" if result else "downloads", name)
    with st.container(horizontal=True, horizontal_alignment="right", key=key):
        for label, suffix, write in writers:
            st.download_button(
                label,
                lambda write=write: write(make()),  # type: ignore[misc]
                f"{file_stem(name)}.{suffix}",
                key=element_key(suffix, name),
                on_click="ignore",
                type="primary" if result else "tertiary",
                icon=":material/download:",
            )


def file_stem(name: str) -> str:
    return re.sub(r"\W+", "-", name.lower()).strip("-")[:60] or "lexiscope"


def element_key(kind: str, name: str) -> str:
    return f"{kind}-{json.dumps(name)[1:-1]}".replace("_", "-")
