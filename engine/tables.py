"""Any table as a CSV or Excel file in which text stays text, never a formula."""

from __future__ import annotations

import io
import math
import re
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lexiscope.engine.errors import Refusal
from lexiscope.engine.files import atomic_write

if TYPE_CHECKING:
    import pandas as pd

FORMULA = re.compile(r"[\t\r]|\s*[=+\-@]")
PLAIN_NUMBER = re.compile(r"[+-]?\d*[.,]?\d+([eE][+-]?\d+)?")
SHOWN_NUMBER = re.compile(r"-?\d{1,11}(\.\d+)?")  # Excel shows longer ones as 1.2E+11
EXCEL_ROWS, EXCEL_COLUMNS, EXCEL_CELL = 1_048_575, 16_384, 32_767


def csv_bytes(frame: pd.DataFrame) -> bytes:
    """UTF-8, with the byte order mark that Excel needs if there is anything beyond ASCII."""
    frame = _with_labels(frame)
    for position, kind in enumerate(frame.dtypes):
        if kind.kind == "O":
            frame.isetitem(position, frame.iloc[:, position].astype(object).map(_inert))
    header = [_inert(str(name)) for name in frame.columns]
    text = frame.to_csv(index=False, header=header, lineterminator="\r\n")
    return text.encode("ascii" if text.isascii() else "utf-8-sig", "replace")


def xlsx_bytes(frame: pd.DataFrame, typed: bool = False) -> bytes:
    """One sheet. A table that Excel would cut short is refused.

    With `typed`, a column of text becomes numbers or dates if Excel will show every cell the same.
    """
    import xlsxwriter

    frame = _with_labels(frame)
    if len(frame) > EXCEL_ROWS or frame.shape[1] > EXCEL_COLUMNS:
        raise Refusal(
            f"An Excel sheet holds {EXCEL_ROWS:,} rows and {EXCEL_COLUMNS:,} columns. Use CSV."
        )
    file = io.BytesIO()
    with xlsxwriter.Workbook(
        file, {"in_memory": True, "default_date_format": "yyyy-mm-dd"}
    ) as book:
        sheet = book.add_worksheet()
        sheet.freeze_panes(1, 0)
        for column, (name, cells) in enumerate(frame.items()):
            values = cells.astype(object).where(cells.notna(), None).tolist()
            widest = max(len(str(value)) for value in [name, *values[:200]])
            sheet.set_column(column, column, min(60, widest + 2))
            for row, value in enumerate([str(name), *(_typed(values) if typed else values)]):
                _write_cell(sheet, row, column, value)
    return file.getvalue()


def write_table(frame: pd.DataFrame, path: Path, typed: bool = False) -> None:
    """Save as Excel if the name ends in .xlsx, and otherwise as CSV."""
    data = xlsx_bytes(frame, typed) if path.suffix.lower() == ".xlsx" else csv_bytes(frame)
    with atomic_write(path) as file:
        file.write(data)


def _with_labels(frame: pd.DataFrame) -> pd.DataFrame:
    """A copy in which an index that is more than row numbers has become columns."""
    numbered = frame.index.name is None and frame.index.dtype.kind in "iu"
    return frame.reset_index(drop=numbered or frame.index.empty, allow_duplicates=True)


def _inert(value: Any) -> Any:
    """A leading apostrophe makes a spreadsheet show a cell instead of running it."""
    if isinstance(value, str) and FORMULA.match(value) and not PLAIN_NUMBER.fullmatch(value):
        return "'" + value
    return value


def _typed(values: list[Any]) -> list[Any]:
    """`12.5` and `2024-01-31` are a number and a date; `007`, `1.10` and long ids are not."""
    texts = {value for value in values if value}
    if all(isinstance(text, str) for text in texts):
        with suppress(ValueError):
            if all(
                SHOWN_NUMBER.fullmatch(text) and f"{float(text):.15g}" == text for text in texts
            ):
                return [float(value) if value else None for value in values]
            if all(str(date.fromisoformat(text)) == text > "1901" for text in texts):
                return [date.fromisoformat(value) if value else None for value in values]
    return values


def _write_cell(sheet: Any, row: int, column: int, value: Any) -> None:
    if isinstance(value, date) or (isinstance(value, int | float) and math.isfinite(value)):
        sheet.write(row, column, value)
    elif value not in (None, ""):
        text = str(value)
        if len(text) > EXCEL_CELL:
            raise Refusal(
                f"Row {row:,} has a cell of {len(text):,} characters and Excel holds "
                f"{EXCEL_CELL:,}. Use CSV."
            )
        if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter takes this for markup
            sheet.write_rich_string(row, column, text[0], text[1], text[2:])
        else:
            sheet.write_string(row, column, text)
