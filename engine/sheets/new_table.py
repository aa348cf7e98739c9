"""A corpus's rows as a new table, for when its file cannot come back as it was."""

from typing import TYPE_CHECKING

import numpy as np

from lexiscope.engine.corpus.cell_values import rows_to_hand_back
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.progress import Progress
from lexiscope.engine.sheets.added_columns import (
    Columns,
    cells_of,
    filler_of,
    free_names,
    values_of,
)
from lexiscope.engine.sheets.delimited import Style, encoded, guard_notes
from lexiscope.engine.tables import check_cell_length, inert, xlsx_bytes

if TYPE_CHECKING:
    import pandas as pd


def own_table(corpus: Corpus, columns: Columns, notes: list[str] | None = None) -> "pd.DataFrame":
    """The sheet's rows and columns, and then `columns`."""
    table, rows = rows_to_hand_back(corpus)
    frame = table.to_pandas()
    names = free_names(table.column_names, columns, [] if notes is None else notes)
    for name, column in zip(names, columns.values(), strict=True):
        values = values_of(column)
        filler = filler_of(column)
        if isinstance(values, np.ndarray) and values.dtype.kind == "f":
            cells = np.full(len(table), np.nan if filler == "" else filler, float)
            cells[rows] = values
        else:
            cells = np.full(len(table), filler, object)
            cells[rows] = cells_of(values)
        frame[name] = cells
    return frame


def new_workbook(corpus: Corpus, columns: Columns, notes: list[str], progress: Progress) -> bytes:
    """The sheet's own numbers and dates become such; an added code such as `2` stays text."""
    frame = own_table(corpus, columns, notes)
    own = frame.shape[1] - len(columns)
    for name in frame.columns[:own]:
        cells = frame[name].tolist()
        longest = max(cells, key=len)
        check_cell_length(longest, _row_numbers(corpus, frame)[cells.index(longest)])
    return xlsx_bytes(frame, typed=True, progress=progress, untyped=frame.columns[own:])


def new_delimited(
    corpus: Corpus,
    columns: Columns,
    notes: list[str],
    separator: str,
    line_end: str = "\r\n",
    encoding: str | None = None,
) -> bytes:
    """Without an encoding it is UTF-8, with the mark that Excel needs beyond ASCII."""
    frame = own_table(corpus, columns, notes)
    style = Style(separator)
    lines = [style.joined(map(inert, frame.columns))]
    guarded = []
    rows = zip(*(cells_of(cells.tolist()) for _, cells in frame.items()), strict=True)
    for number, row in zip(_row_numbers(corpus, frame), rows, strict=True):
        safe = tuple(map(inert, row))
        if safe != row:
            guarded.append(number)
        lines.append(style.joined(safe))
    notes += guard_notes(guarded)
    text = line_end.join([*lines, ""])
    return encoded(text, encoding or ("ascii" if text.isascii() else "utf-8-sig"), notes)


def _row_numbers(corpus: Corpus, frame: "pd.DataFrame") -> list[int]:
    if corpus.sheet_rows is None:
        return list(range(1, len(frame) + 1))
    return list(corpus.sheet_rows.tolist())
