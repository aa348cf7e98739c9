"""Rows of cells as a table in which every cell is text, with a count of whatever is left out."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import chain, islice, zip_longest
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lexiscope.engine.corpus.arrays import strings
from lexiscope.engine.corpus.columns import SAMPLE_ROWS, unique_names
from lexiscope.engine.corpus.formats import headers
from lexiscope.engine.corpus.formats.headers import Row
from lexiscope.engine.corpus.options import NO_HEADER, Reading
from lexiscope.engine.errors import Refusal

MAX_COLUMNS = 16_384
MAX_CELLS = 100_000_000  # of one sheet, counting the empty ones up to its last filled cell
BATCH_ROWS = 20_000

Numbered = tuple[int, Row]  # a row, after its number in the file


@dataclass(frozen=True)
class Sheet:
    name: str
    grid: list[Numbered]  # its rows that hold anything
    hidden: bool = False


@dataclass(frozen=True)
class Rows:
    """A table, the file's own number for each of its rows, and how the file is laid out.

    `dialect` has those of format, sheet, separator, quoted, line_end, encoding and header_row that
    apply. `sheets` names every sheet of its workbook, and `data` is the file.
    """

    table: pa.Table
    numbers: NDArray[np.int64]
    dialect: dict[str, Any] = field(default_factory=dict)
    sheets: list[str] = field(default_factory=list)
    name: str = ""
    data: bytes = field(default=b"", repr=False)

    @staticmethod
    def in_order(table: pa.Table) -> "Rows":
        return Rows(table, np.arange(1, len(table) + 1, dtype=np.int64))

    @property
    def sheet(self) -> str:
        return str(self.dialect.get("sheet", ""))

    @property
    def encoding(self) -> str:
        return str(self.dialect.get("encoding", ""))

    @property
    def title(self) -> str:
        return f"{self.name} (sheet {self.sheet})" if self.sheet else self.name


def has_text(row: Row) -> bool:
    return bool("".join(row).strip())


def grid_rows(grid: Iterable[Numbered], reading: Reading, notes: list[str]) -> Rows:
    """The table in a grid, without blank rows and the titles above it."""
    filled = (numbered for numbered in grid if has_text(numbered[1]))
    sample = list(islice(filled, SAMPLE_ROWS + (reading.header_row or 0)))
    if not sample:
        return Rows.in_order(pa.table({}))
    start, has_header = _layout(sample, reading, notes)
    titles = [row for _, row in sample[:start] if not row[0].lower().startswith("sep=")]
    if titles:
        first = _quoted(titles[0])
        above = f"{len(titles):,} row(s) above its table, from {first}"
        notes.insert(0, f"has {above}: left out of the analysis.")

    body = sample[start:]
    header_row = NO_HEADER
    names: Row = [""] * max(len(row) for _, row in body)
    if has_header:
        header_row, names = body.pop(0)
        if extra := headers.extra_header_rows(names, [row for _, row in body]):
            more = f"{extra} more row(s) of headers under row {header_row}"
            notes.append(f"has {more}: left out of the analysis.")
            body = body[extra:]
    table, numbers = _table(names, chain(body, filled))
    return Rows(table, numbers, {"header_row": header_row})


def _layout(sample: list[Numbered], reading: Reading, notes: list[str]) -> tuple[int, bool]:
    """Where in the sample the table starts, and whether it starts with a header."""
    numbers = [number for number, _ in sample]
    if reading.header_row == NO_HEADER:
        return 0, False
    if reading.header_row is not None:
        if reading.header_row not in numbers:
            raise Refusal(f"has nothing in row {reading.header_row:,}. Choose another header row.")
        return numbers.index(reading.header_row), True

    rows = [row for _, row in sample]
    after_blank = (np.flatnonzero(np.diff(numbers) > 1) + 1).tolist()
    start = headers.table_start(rows, reading.text_column, after_blank)
    if reading.header:
        return start, True
    votes = headers.header_votes(rows[start:], reading.text_column)
    has_header = headers.is_header(votes)
    which = f"row {numbers[start]} ({_quoted(rows[start])})"
    if not has_header:
        notes.append(
            f"seems to have no header, so {which} was read as data. "
            f"If it names the columns, set the header row to {numbers[start]}."
        )
    elif not headers.is_sure(votes):
        notes.append(
            f"has its column names from {which}. If that is data, set the header row to 0."
        )
    return start, has_header


def _table(names: Row, body: Iterable[Numbered]) -> tuple[pa.Table, NDArray[np.int64]]:
    if len(names) > MAX_COLUMNS:
        raise Refusal(f"has more than {MAX_COLUMNS:,} columns, which is the limit. Remove some.")
    columns: list[list[pa.Array]] = [[] for _ in names]
    numbers: list[int] = []
    body = iter(body)
    while batch := list(islice(body, BATCH_ROWS)):
        rows = [row for _, row in batch]
        if max(map(len, rows)) > len(names):
            _check_widths(batch, len(names), len(numbers))
        for column, cells in zip(columns, zip_longest(names, *rows, fillvalue=""), strict=False):
            column.append(strings(cells[1:]))
        numbers += [number for number, _ in batch]

    kept = {}
    for name, unique, chunks in zip(names, unique_names(names), columns, strict=True):
        if name.strip() or any(chunk.buffers()[2].size for chunk in chunks):
            kept[unique] = pa.chunked_array(chunks, pa.large_string())
    return pa.table(kept), np.array(numbers, np.int64)


def _check_widths(batch: list[Numbered], width: int, rows_before: int) -> None:
    for place, (number, row) in enumerate(batch, rows_before + 1):
        if has_text(row[width:]):
            raise Refusal(
                f"has {len(row)} cells in row {place:,} of its table (row {number:,} of the file) "
                f"and only {width} column(s). Choose another separator or header row, or put "
                "quotation marks round any text that holds the separator."
            )


def _quoted(row: Row) -> str:
    text = ", ".join(cell.strip() for cell in row if cell.strip())
    return f"“{text}”" if len(text) <= 40 else f"“{text[:40]}…”"
