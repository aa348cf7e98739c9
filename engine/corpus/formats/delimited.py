"""CSV and its relatives. Where a mark may be only punctuation, the lines stay whole."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from lexiscope.engine.corpus.columns import SAMPLE_ROWS
from lexiscope.engine.corpus.formats import headers
from lexiscope.engine.corpus.formats.headers import Row
from lexiscope.engine.corpus.formats.rows import Numbered, Rows, grid_rows, has_text
from lexiscope.engine.corpus.options import NO_SEPARATOR, SEPARATORS, Reading, separator_name
from lexiscope.engine.errors import Refusal

UNUSED_MARK = "\x1f"  # the separator of a table with one column
DECLARED = re.compile(rb'(?i)"?sep=([!#-~\t])"?\n')  # Excel's first line
MOST = 0.9

csv.field_size_limit(2**31 - 1)


class StrayQuote(Refusal):
    pass


def delimited_rows(text: bytes, reading: Reading, notes: list[str]) -> Rows:
    separator = reading.separator or _separator(text, reading, notes)
    mark = UNUSED_MARK if separator == NO_SEPARATOR else separator
    quoted = mark != "\t" or not _has_bare_quotes(text)
    remarks: list[str] = []
    try:
        rows = grid_rows(_records(text, mark, quoted, remarks), reading, remarks)
    except StrayQuote:
        if mark not in ("\t", UNUSED_MARK):
            raise
        # Such files are often written with no quoting, so that a quotation mark is just text.
        quoted = False
        remarks = []
        rows = grid_rows(_records(text, mark, quoted, remarks), reading, remarks)
    notes += remarks
    return replace(rows, dialect=rows.dialect | {"separator": separator, "quoted": quoted})


def records_again(text: bytes, separator: str, quoted: bool) -> Iterator[Numbered]:
    """Every row of a text that `delimited_rows` has read, with its titles and blank rows."""
    return _records(text, UNUSED_MARK if separator == NO_SEPARATOR else separator, quoted, [])


def _separator(text: bytes, reading: Reading, notes: list[str]) -> str:
    if declared := DECLARED.match(text):
        return declared[1].decode()
    samples = {mark: _sample(text, mark, reading) for mark in SEPARATORS.values()}
    fits = {}
    for mark, rows in samples.items():
        if rows and (fit := _fit(rows, mark, reading, text)):
            fits[mark] = fit
    if fits:
        return max(fits, key=fits.__getitem__)
    for mark, rows in samples.items():
        if len(rows) > 1 and sum(len(row) > 1 for row in rows) > len(rows) / 2:
            notes.append(
                "was read as one column, with each line whole. If it has several, "
                f"set the separator to {separator_name(mark)}."
            )
            break
    return NO_SEPARATOR


def _sample(text: bytes, mark: str, reading: Reading, padded: bool = False) -> list[Row]:
    """The first rows, from the header on if the user has said where that is."""
    skipped = max(0, (reading.header_row or 0) - 1)
    reader = csv.reader(_lines(text), delimiter=mark, skipinitialspace=padded)
    rows = islice(reader, skipped, None)
    return list(islice(filter(has_text, rows), SAMPLE_ROWS))


def _fit(rows: list[Row], mark: str, reading: Reading, text: bytes) -> tuple[float, ...] | None:
    """How well a mark gives the rows one shape; None if it may be only punctuation."""
    wanted = reading.text_column
    start = headers.table_start(rows, wanted) if reading.header_row is None else 0
    titles, table = rows[:start], rows[start:]
    width = len(table[0])
    if width < 2:
        return None
    split = [row for row in table if len(row) > 1]
    mostly_split = len(split) > len(table) / 2
    votes = headers.header_votes(table, wanted)
    named = headers.is_header(votes) and headers.names_text(table[0], wanted)
    numeric = headers.has_numeric_column(split[1:])

    if mark == "\t":
        fits = mostly_split or (named and not titles)
    elif sum(map(headers.is_spaced, split)) > len(split) / 2:
        table = _sample(text, mark, reading, padded=True)[start:]
        fits = _share_as_wide(table, width) > MOST and (named or numeric)
    elif not titles:
        fits = named or len(split) > MOST * len(table) or (numeric and mostly_split)
    elif numeric or named:
        fits = mostly_split and len(table) > 1
    else:  # the title may be a question, over answers such as `Price;Speed`
        has_header = headers.is_header(votes) and len(table) > 1
        fits = _share_as_wide(table, width) > MOST and has_header and not _share_values(table)
    if not fits:
        return None
    within = sum(1 < len(row) <= width for row in table) / len(table)
    return within > MOST, named, _share_as_wide(table, width), -start


def _share_as_wide(rows: list[Row], width: int) -> float:
    return sum(len(row) == width for row in rows) / max(1, len(rows))


def _share_values(rows: list[Row]) -> bool:
    """Whether the first two columns draw on one list, as the ticks of one question do."""
    first = {row[0] for row in rows}
    return any(row[1] in first for row in rows if len(row) > 1)


def _lines(text: bytes) -> Iterator[str]:
    return io.TextIOWrapper(io.BytesIO(text), "utf-8", newline="")


def _has_bare_quotes(text: bytes) -> bool:
    """Whether every line is a whole row of tabs, although one leaves a quotation mark open."""
    lines = [(line.count(b"\t"), line.count(b'"')) for line in io.BytesIO(text) if line.strip()]
    widths = {tabs for tabs, _ in lines}
    return len(widths) == 1 and any(quotes % 2 for _, quotes in lines)


def _records(text: bytes, mark: str, quoted: bool, notes: list[str]) -> Iterator[Numbered]:
    """Each row with its number. A cell of several lines is still in one row."""
    dialect: dict[str, Any] = {"quoting": csv.QUOTE_NONE}
    if quoted:
        dialect = {"strict": True, "skipinitialspace": is_padded(text, mark)}
    reader = csv.reader(_lines(text), delimiter=mark, **dialect)
    number = 0
    last_line = 0
    mended: list[int] = []
    doubtful: list[int] = []
    try:
        for row in reader:
            number += 1
            if reader.line_num > last_line + 1 and (fused := _fused_rows(row, mark)):
                if _count_upwards(fused):
                    mended.append(number)
                    yield from enumerate(fused[:-1], number)
                    number += len(fused) - 1
                    row = fused[-1]
                else:
                    doubtful.append(number)
            yield number, row
            last_line = reader.line_num
    except csv.Error as problem:
        raise StrayQuote(
            f"has a stray quotation mark in the row at line {last_line + 1:,}, if its separator is "
            f"{separator_name(mark)}. Choose another separator, or mend the row."
        ) from problem
    if mended:
        notes.append(
            f"leaves a quotation mark open in {len(mended):,} row(s), from row {mended[0]:,} of "
            "the file. The numbered lines after it were read as rows of their own."
        )
    if doubtful:
        notes.append(
            f"has {len(doubtful):,} cell(s) whose lines look like rows, from row {doubtful[0]:,} "
            "of the file. If they are rows, mend the quotation mark that is left open there."
        )


def is_padded(text: bytes, mark: str) -> bool:
    """Whether a space follows the separators as a rule, and not only in a title or a few cells."""
    rows = islice(csv.reader(_lines(text), delimiter=mark), SAMPLE_ROWS)
    spaced = [headers.is_spaced(row) for row in rows if len(row) > 1]
    return mark != " " and sum(spaced) > len(spaced) / 2


def _fused_rows(row: list[str], mark: str) -> list[list[str]]:
    """The rows that an open quotation mark may have swallowed, if each line has a row's shape."""
    if len(row) < 2:
        return []
    written = mark.join(f'"{cell}"' if "\n" in cell else cell for cell in row)
    lines = [line.split(mark) for line in written.split("\n")]
    for line in lines:
        if len(line) != len(row) or headers.is_spaced(line):
            return []
    return lines


def _count_upwards(rows: list[list[str]]) -> bool:
    ids = [row[0] for row in rows]
    if not all(id.isdecimal() and len(id) < 20 for id in ids):
        return False
    return all(int(id) == number for number, id in enumerate(ids, int(ids[0])))
