"""Delimited text and spreadsheets as tables in which every cell is text, as it was typed."""

import csv
import datetime
import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice, zip_longest
from typing import Any

import pyarrow as pa

from lexiscope.engine.corpus.arrays import strings
from lexiscope.engine.corpus.columns import Row, is_header, names_text, table_start, unique_names
from lexiscope.engine.errors import Refusal

DELIMITERS = "\t;,|"
ONE_COLUMN = "\x1f"  # a delimiter that text does not hold
SAMPLE_ROWS = 200
MAX_COLUMNS = 16_384
MAX_CELLS = 100_000_000  # of one sheet, counting the empty ones up to its last used cell

csv.field_size_limit(2**31 - 1)


@dataclass(frozen=True)
class Header:
    """What the user has said about the header: a column that it names, and whether there is one."""

    column: str | None = None
    present: bool | None = None


def delimited_table(text: bytes, header: Header, notes: list[str]) -> pa.Table:
    fits = {mark: fit for mark in DELIMITERS if (fit := _fit(text, mark, header.column))}
    delimiter = max(fits, key=fits.__getitem__, default=ONE_COLUMN)
    padded = re.match(rb"[^\n]*?" + re.escape(delimiter).encode() + b" ", text) is not None
    try:
        if delimiter != "\t" or not _has_bare_quotes(text):
            return grid_table(
                _rows(text, delimiter, strict=True, skipinitialspace=padded), header, notes
            )
    except csv.Error as problem:
        if delimiter not in ("\t", ONE_COLUMN):
            raise Refusal(str(problem)) from problem
    # Such files are often written with no quoting, so that a quotation mark is just text.
    return grid_table(_rows(text, delimiter, quoting=csv.QUOTE_NONE), header, notes)


def sheet_tables(data: bytes, header: Header, notes: list[str]) -> dict[str, pa.Table]:
    """Each visible sheet that holds anything, by its name."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    _check_sheet_sizes(data)
    tables = {}
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for sheet in book.sheets_metadata:
            if sheet.visible == SheetVisibleEnum.Visible:
                cells = book.get_sheet_by_name(sheet.name, load_merged_cells=False)
                grid = cells.to_python(preserve_errors=True)
                rows = ([cell_text(cell) for cell in row] for row in grid)
                remarks: list[str] = []
                tables[sheet.name] = grid_table(rows, header, remarks)
                which = f"(sheet {sheet.name}) " * (len(book.sheet_names) > 1)
                notes += [which + remark for remark in remarks]
    except CalamineError as problem:
        raise Refusal("is damaged or has a password. Save a plain copy as .xlsx.") from problem
    return {name: table for name, table in tables.items() if len(table)}


def cell_text(value: Any) -> str:
    """A typed cell as a spreadsheet shows it: `7` and not `7.0`, a date without midnight."""
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    return str(getattr(value, "value", value))  # an error such as #N/A has its text in `value`


def _has_bare_quotes(text: bytes) -> bool:
    """Whether every line is a whole row of tabs, although one leaves a quotation mark open."""
    shapes = {
        (line.count(b"\t"), line.count(b'"') % 2) for line in io.BytesIO(text) if line.strip()
    }
    return len({tabs for tabs, _ in shapes}) == 1 and any(unclosed for _, unclosed in shapes)


def _has_text(row: Row) -> bool:
    return any(map(str.strip, row))


def _rows(text: bytes, delimiter: str, **dialect: Any) -> Iterator[Row]:
    lines = io.TextIOWrapper(io.BytesIO(text), "utf-8", newline="")
    reader = csv.reader(lines, delimiter=delimiter, **dialect)
    line = 1
    try:
        for row in reader:
            if _has_text(row):
                yield row
            line = reader.line_num + 1
    except csv.Error as problem:
        raise csv.Error(
            f"has a stray quotation mark in the row at line {line:,}. "
            "Mend it, or save the file again from a spreadsheet."
        ) from problem


def _fit(text: bytes, delimiter: str, wanted: str | None) -> tuple[float, ...] | None:
    """How well a delimiter gives the first rows one shape; None if it is only punctuation."""
    rows = list(islice(_rows(text, delimiter), SAMPLE_ROWS))
    if not rows:
        return None
    rows, titles = rows[(start := table_start(rows, wanted)) :], rows[:start]
    width = len(rows[0])
    named = names_text(rows[0], wanted)
    if width < 2 or any(len(title) == 1 and names_text(title, wanted) for title in titles):
        return None
    within = sum(1 < len(row) <= width for row in rows) / len(rows)
    split = [row for row in rows if len(row) > 1]
    like_commas = (
        delimiter != "\t" and sum(row[1].startswith(" ") for row in split) > len(split) / 2
    )
    like_names = (
        not titles
        and all(len(cell.split()) <= 3 for cell in rows[0])
        and len(split) > 0.9 * len(rows)
    )
    if not (named or like_names) and (like_commas or len(split) <= len(rows) / 2):
        return None
    return named, within, -start, sum(len(row) == width for row in rows)


def grid_table(rows: Iterable[Row], header: Header, notes: list[str]) -> pa.Table:
    """Rows of cells as a table, without the blank rows and the titles above it."""
    rows = filter(_has_text, rows)
    sample = list(islice(rows, SAMPLE_ROWS))
    if not sample:
        return pa.table({})
    start = 0 if header.present is False else table_start(sample, header.column)
    titles, sample = sample[:start], sample[start:]
    present = is_header(sample, header.column) if header.present is None else header.present
    names = list(sample.pop(0)) if present else [""] * max(map(len, sample))
    if len(names) > MAX_COLUMNS:
        raise Refusal(f"has more than {MAX_COLUMNS:,} columns, which is the limit. Remove some.")

    columns: list[list[pa.Array]] = [[] for _ in names]
    rows, done = chain(sample, rows), 0
    while batch := list(islice(rows, 20_000)):
        for number, row in enumerate(batch, done + 1):
            if len(row) > len(names) and _has_text(row[len(names) :]):
                raise Refusal(
                    f"has {len(row)} cells in row {number:,} and only {len(names)} columns. "
                    "Put quotation marks round any text that holds the separator."
                )
        for column, cells in zip(columns, zip_longest(names, *batch, fillvalue=""), strict=False):
            column.append(strings(cells[1:]))
        done += len(batch)

    if titles:
        notes.append(
            f"has {len(titles)} row(s) above its table, from “{titles[0][0][:40]}”: left out."
        )
    if not present and header.present is None:
        notes.append("seems to have no header, so its first row was read as data.")
    arrays = [pa.chunked_array(column, pa.large_string()) for column in columns]
    return pa.table(
        {
            unique: array
            for name, unique, array in zip(names, unique_names(names), arrays, strict=True)
            if name.strip() or any(chunk.buffers()[2].size for chunk in array.chunks)
        }
    )


def _check_sheet_sizes(data: bytes) -> None:
    """A sheet is laid out whole in memory, so one stray cell far away could exhaust it."""
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(io.BytesIO(data)) as book:
        for name in book.namelist():
            with book.open(name) as part:
                used = re.search(rb'<dimension ref="\w+:([A-Z]+)(\d+)"', part.read(4000))
            if used:
                width = sum(26**place * (c - 64) for place, c in enumerate(reversed(used[1])))
                if width * int(used[2]) > MAX_CELLS:
                    raise Refusal(
                        f"has a sheet that reaches cell {used[1].decode()}{used[2].decode()}, past "
                        f"the limit of {MAX_CELLS:,} cells. Clear the stray cells or save as CSV."
                    )
