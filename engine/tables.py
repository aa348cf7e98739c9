"""Any table as a CSV or Excel file in which text stays text, never a formula."""

from __future__ import annotations

import io
import math
import os
import re
from collections.abc import Callable, Container
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lexiscope.engine.costs import Cost, cost_of, costs
from lexiscope.engine.errors import Refusal
from lexiscope.engine.files import atomic_write
from lexiscope.engine.progress import Progress, quiet

if TYPE_CHECKING:
    import pandas as pd

FORMULA = re.compile(r"[\t\r]|\s*[=+\-@]")
PLAIN_NUMBER = re.compile(r"[+-]?\d*[.,]?\d+([eE][+-]?\d+)?")
SHOWN_NUMBER = re.compile(r"-?\d{1,11}(\.\d+)?")  # Excel shows longer ones as 1.2E+11
DIGIT = re.compile(r"\d")
EXCEL_ROWS = 1_048_575
EXCEL_COLUMNS = 16_384
EXCEL_CELL = 32_767
FIRST_EXCEL_YEAR = 1901  # Excel counts a leap day that 1900 did not have
OTHER_FORMATS = (".xls", ".xlsm", ".xlsb", ".ods", ".json", ".jsonl", ".parquet")
CELL_COSTS = {"csv": Cost(1e-6, 60), "xlsx": Cost(6e-6, 200)}
CHARACTER_COST = Cost(3e-8, 6)


def _writing_cost(frame: pd.DataFrame, suffix: str) -> Cost:
    sample = frame.iloc[:: len(frame) // 100 + 1]
    characters = sample.memory_usage(deep=True).sum() * len(frame) / max(len(sample), 1)
    cell = CELL_COSTS[suffix]
    return Cost(
        seconds=frame.size * cell.seconds + characters * CHARACTER_COST.seconds,
        bytes=frame.size * cell.bytes + characters * CHARACTER_COST.bytes,
    )


@costs(_writing_cost)
def table_bytes(frame: pd.DataFrame, suffix: str, progress: Progress = quiet) -> bytes:
    """`suffix` is csv or xlsx."""
    if suffix == "xlsx":
        return xlsx_bytes(frame, progress=progress)
    return csv_bytes(frame)


def _making_cost(make: Callable[..., Any], args: Any, kwargs: Any, *_: Any) -> Cost:
    """The table's size is not known yet, so it is taken for a large one."""
    making = cost_of(make, *args, **kwargs) or Cost(0)
    return Cost(making.seconds + 15, making.bytes)


@costs(_making_cost)
def made_table_bytes(
    make: Callable[..., pd.DataFrame],
    args: tuple[Any, ...],
    kwargs: dict[str, Any],
    suffix: str,
    progress: Progress = quiet,
) -> bytes:
    """The file of a table that is slow to make."""
    return table_bytes(make(*args, **kwargs), suffix, progress)


def csv_bytes(frame: pd.DataFrame) -> bytes:
    """UTF-8, with the byte order mark that Excel needs if there is anything beyond ASCII."""
    frame = _with_labels(frame)
    for position, kind in enumerate(frame.dtypes):
        if kind.kind == "O":
            frame.isetitem(position, frame.iloc[:, position].astype(object).map(inert))
    header = [inert(str(name)) for name in frame.columns]
    text = frame.to_csv(index=False, header=header, lineterminator="\r\n")
    return text.encode("ascii" if text.isascii() else "utf-8-sig", "replace")


def xlsx_bytes(
    frame: pd.DataFrame,
    typed: bool = False,
    progress: Progress = quiet,
    untyped: Container[str] = (),
) -> bytes:
    """One sheet. A table that Excel would cut short is refused.

    With `typed`, a column of text becomes numbers or dates if Excel will show every cell the same,
    unless it is among `untyped`.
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
            progress(0.5 * column / frame.shape[1], "Filling the sheet")
            values = cells.astype(object).where(cells.notna(), None).tolist()
            widest = max(len(str(value)) for value in [name, *values[:200]])
            sheet.set_column(column, column, min(60, widest + 2))
            if typed and name not in untyped:
                values = _typed(values)
            for row, value in enumerate([str(name), *values]):
                write_cell(sheet, row, column, value)
        progress(0.5, "Packing the file")
    return file.getvalue()


def write_table(frame: pd.DataFrame, path: Path) -> None:
    """Save as Excel if the name ends in .xlsx, and otherwise as CSV."""
    suffix = writable_suffix(path)
    data = xlsx_bytes(frame) if suffix == ".xlsx" else csv_bytes(frame)
    with atomic_write(path) as file:
        file.write(data)


def writable_suffix(path: Path) -> str:
    suffix = path.suffix.lower()
    if suffix in OTHER_FORMATS:
        raise Refusal(f"Lexiscope does not write {suffix} files. End the name in .xlsx or .csv.")
    return suffix


def output_path(path: Any) -> Path:
    if not isinstance(path, str | os.PathLike) or not Path(path).name:
        raise Refusal(f"path must be the name of a file, not {path!r}.")
    return Path(path).expanduser()


def _with_labels(frame: pd.DataFrame) -> pd.DataFrame:
    """A copy in which an index that is more than row numbers has become columns."""
    numbered = frame.index.name is None and frame.index.dtype.kind in "iu"
    return frame.reset_index(drop=numbered or frame.index.empty, allow_duplicates=True)


def inert(value: Any) -> Any:
    """A leading apostrophe makes a spreadsheet show a cell instead of running it."""
    if isinstance(value, str) and FORMULA.match(value) and not PLAIN_NUMBER.fullmatch(value):
        return "'" + value
    return value


def _typed(values: list[Any]) -> list[Any]:
    """`12.5` and `2024-01-31` are a number and a date; `007`, `1.10` and long ids are not.

    A cell with no digit, such as `n/a`, stays text among them.
    """
    if not all(isinstance(value, str) for value in values if value):
        return values
    texts = {value for value in values if value and DIGIT.search(value)}
    if all(map(_is_number, texts)):
        return [float(value) if value in texts else value for value in values]
    if all(map(_is_date, texts)):
        return [date.fromisoformat(value) if value in texts else value for value in values]
    return values


def _is_number(text: str) -> bool:
    return bool(SHOWN_NUMBER.fullmatch(text)) and f"{float(text):.15g}" == text


def _is_date(text: str) -> bool:
    try:
        day = date.fromisoformat(text)
    except ValueError:
        return False
    return day.isoformat() == text and day.year >= FIRST_EXCEL_YEAR


def write_cell(sheet: Any, row: int, column: int, value: Any, style: Any = None) -> None:
    """Into a sheet of XlsxWriter's, where text is never taken for anything else."""
    if isinstance(value, date) or (isinstance(value, int | float) and math.isfinite(value)):
        sheet.write(row, column, value, style)
    elif value not in (None, ""):
        text = str(value)
        check_cell_length(text, row)
        if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter takes this for markup
            styles = [style] if style else []
            sheet.write_rich_string(row, column, text[0], text[1], text[2:], *styles)
        else:
            sheet.write_string(row, column, text, style)


def check_cell_length(text: str, row: int) -> None:
    if len(text) > EXCEL_CELL:
        raise Refusal(
            f"Row {row:,} has a cell of {len(text):,} characters and Excel holds "
            f"{EXCEL_CELL:,}. Use CSV."
        )
