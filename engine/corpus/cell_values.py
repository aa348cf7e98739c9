"""A workbook is read as the text that it shows, and handed back with the values under that text."""

import re
from itertools import zip_longest
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lexiscope.engine.corpus.arrays import strings
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.corpus.formats.rows import Sheet
from lexiscope.engine.corpus.formats.workbooks import unformatted_sheets, workbook_sheets
from lexiscope.engine.corpus.sheets import original_rows

FORMATTED = ("xlsx", "xlsm")
PADDED = re.compile(r"0\d[\d -]*")  # a code such as 00501, whose zeros are part of it


def has_formats(dialect: dict[str, Any]) -> bool:
    return dialect.get("format") in FORMATTED


def rows_to_hand_back(corpus: Corpus) -> tuple[pa.Table, NDArray[np.intp]]:
    """`original_rows`, with the cells' values if the corpus has kept its file."""
    table, rows = original_rows(corpus)
    if corpus.file_bytes is None or corpus.sheet_rows is None or not has_formats(corpus.dialect):
        return table, rows
    data = corpus.file_bytes.tobytes()
    return _with_cell_values(table, corpus.sheet_rows, corpus.dialect, data), rows


def _with_cell_values(
    table: pa.Table, numbers: NDArray[np.int64], dialect: dict[str, Any], data: bytes
) -> pa.Table:
    """`31/1/24` becomes `2024-01-31` and `$1,234.57` becomes `1234.567`, which Excel takes as such.

    The table is the rows `numbers` of the file `data`.
    """
    values = _columns(unformatted_sheets(data), dialect["sheet"], numbers)
    columns = [tuple(column.to_pylist()) for column in table.columns]
    if set(columns) <= set(values):
        return table
    shown = _columns(workbook_sheets(data), dialect["sheet"], numbers)
    unmatched = dict(enumerate(shown))
    for place, cells in enumerate(columns):
        source = next((at for at, texts in unmatched.items() if texts == cells), None)
        if source is None:
            continue
        del unmatched[source]
        kept = [
            text if value.isdigit() and PADDED.fullmatch(text) else value
            for text, value in zip(cells, values[source], strict=True)
        ]
        table = table.set_column(place, table.column_names[place], strings(kept))
    return table


def _columns(sheets: list[Sheet], name: str, numbers: NDArray[np.int64]) -> list[tuple[str, ...]]:
    grid = next(dict(sheet.grid) for sheet in sheets if sheet.name == name)
    rows = [grid.get(number, []) for number in numbers.tolist()]
    return list(zip_longest(*rows, fillvalue=""))
