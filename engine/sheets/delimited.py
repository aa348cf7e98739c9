"""A CSV with cells added at the end of its lines, written as the file writes its own."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from lexiscope.engine.corpus.formats.delimited import is_padded, records_again
from lexiscope.engine.corpus.formats.headers import Row
from lexiscope.engine.corpus.formats.rows import has_text
from lexiscope.engine.corpus.formats.text import ENCODINGS, decode
from lexiscope.engine.corpus.options import NO_SEPARATOR
from lexiscope.engine.sheets.added_columns import Added, Cell
from lexiscope.engine.tables import PLAIN_NUMBER, inert

MARK = "\ufeff"
BYTE_ORDERS = {
    "utf-32": {codecs.BOM_UTF32_BE: "utf-32-be", b"": "utf-32-le"},
    "utf-16": {codecs.BOM_UTF16_BE: "utf-16-be", b"": "utf-16-le"},
    "utf-8-sig": {b"": "utf-8"},
}
SAMPLE_ROWS = 100
# What a spreadsheet would run, as against `- too slow`, `@name` or the idiom `="00501"`.
RUNS = re.compile(r'\s*(=(?!"[^"]*"$)|[-+@](.*[A-Za-z]\(|[^|]*\|.*!))', re.DOTALL)
LONGEST_FORMULA = 8192
COMMA_DECIMAL = re.compile(r"-?\d+,\d+")
POINT_DECIMAL = re.compile(r"-?\d+\.\d+")


@dataclass(frozen=True)
class Style:
    """How cells are written. `quoting` is none, minimal, text or all."""

    separator: str = ","
    quoting: str = "minimal"
    gap: str = ""  # after each separator
    decimal: str = "."

    def joined(self, cells: Iterable[Cell]) -> str:
        return (self.separator + self.gap).join(map(self._written, cells))

    def _written(self, cell: Cell) -> str:
        is_text = isinstance(cell, str)
        text = cell if isinstance(cell, str) else str(cell).replace(".", self.decimal)
        if self.quoting == "none":
            return " ".join(text.replace(self.separator, " ").splitlines())
        is_wanted = self.quoting == "all" or (self.quoting == "text" and is_text)
        if is_wanted or self.needs_quotes(text):
            return '"' + text.replace('"', '""') + '"'
        return text

    def needs_quotes(self, text: str) -> bool:
        return self.separator in text or '"' in text or "\n" in text or "\r" in text


@dataclass(frozen=True)
class _Record:
    """A row as it was read, as it is written, and what ends its line."""

    number: int
    cells: Row
    written: str
    line_end: str


def with_cells_added(
    data: bytes, dialect: Mapping[str, Any], added: Added, notes: list[str]
) -> bytes:
    encoding = _exact_encoding(data, dialect["encoding"])
    original = data.decode(encoding, _errors(encoding))
    text, _ = decode(data, [], dialect["encoding"])
    body = original.removeprefix(MARK)

    def is_in_table(number: int, cells: Row) -> bool:
        return added.first_row <= number <= added.last_row and has_text(cells)

    # The file is read anew for each purpose, since all its records would take ten times its size.
    rows = records_again(text, dialect["separator"], dialect["quoted"])
    width = max(len(cells) for number, cells in rows if is_in_table(number, cells))
    table = (each for each in _records(body, text, dialect) if is_in_table(each.number, each.cells))
    sample = list(islice(table, SAMPLE_ROWS))
    del table
    is_one_column = dialect["separator"] == NO_SEPARATOR
    header_style = _style(sample[:1], text, dialect)
    body_style = _style(sample[1:] or sample, text, dialect)

    lines = [MARK] if original.startswith(MARK) else []
    guarded = []
    blank = ("",) * len(added.names)
    for record in _records(body, text, dialect):
        style = header_style if record.number == added.header_row else body_style
        line = record.written
        cells = [f"'{cell}" if _would_run(cell) else cell for cell in record.cells]
        if cells != record.cells:
            guarded.append(record.number)
        if cells != record.cells or is_one_column or _leaves_quote_open(record):
            line = style.joined(cells)
        is_full_width = len(cells) == width > 1 and not cells[0].lower().startswith("sep=")
        if is_full_width or is_in_table(record.number, record.cells):
            extra = map(inert, added.rows.get(record.number, blank))
            line += style.separator * (width - len(cells) + 1) + style.gap + style.joined(extra)
        lines.append(line + record.line_end)
    notes += guard_notes(guarded)
    whole = "".join(lines)
    if data.isascii() and encoding == "utf-8" and not whole.isascii():
        notes.append("The added cells go beyond ASCII, so the file is marked as UTF-8 for Excel.")
        encoding = "utf-8-sig"
    return encoded(whole, encoding, notes)


def encoded(text: str, encoding: str, notes: list[str]) -> bytes:
    try:
        return text.encode(encoding, _errors(encoding))
    except UnicodeEncodeError as problem:
        name = ENCODINGS.get(encoding, encoding)
        letter = ascii(text[problem.start]) if encoding.startswith("utf") else text[problem.start]
        notes.append(f"{name} cannot hold the added “{letter}”, so the file is in UTF-8.")
        return text.removeprefix(MARK).encode("utf-8-sig", "replace")


def guard_notes(rows: Sequence[int]) -> list[str]:
    if not rows:
        return []
    return [
        f"{len(rows):,} row(s), from row {rows[0]:,}, have text that a spreadsheet would run as a "
        "formula. It now starts with an apostrophe; an .xlsx needs none."
    ]


def _exact_encoding(data: bytes, encoding: str) -> str:
    """One that keeps the file's byte order, and leaves its mark in the text."""
    for start, exact in BYTE_ORDERS.get(encoding, {}).items():
        if data.startswith(start):
            return exact
    return encoding


def _errors(encoding: str) -> str:
    """A byte that the encoding lacks comes back as it was, where a codec can do that."""
    return "replace" if encoding.startswith(("utf-16", "utf-32")) else "surrogateescape"


def _records(original: str, text: bytes, dialect: Mapping[str, Any]) -> Iterator[_Record]:
    """`text` is `original` as the reader saw it. A row has a line more for each break in it."""
    lines = io.StringIO(original, newline="")
    for number, cells in records_again(text, dialect["separator"], dialect["quoted"]):
        whole = "".join(islice(lines, 1 + "".join(cells).count("\n")))
        written = whole.removesuffix("\n").removesuffix("\r")
        yield _Record(number, cells, written, whole[len(written) :])


def _style(sample: list[_Record], text: bytes, dialect: Mapping[str, Any]) -> Style:
    separator = dialect["separator"]
    if separator == NO_SEPARATOR:
        return Style()
    cells = [cell.strip() for record in sample for cell in record.cells]
    style = Style(separator)
    if any(map(COMMA_DECIMAL.fullmatch, cells)) and not any(map(POINT_DECIMAL.fullmatch, cells)):
        style = replace(style, decimal="." if separator == "," else ",")
    if not dialect["quoted"]:
        return replace(style, quoting="none")
    if is_padded(text, separator):
        style = replace(style, gap=" ")
    return replace(style, quoting=_quoting(sample, style))


def _quoting(sample: list[_Record], style: Style) -> str:
    """Told from the cells that could do without quotation marks."""
    texts: list[bool] = []
    numbers: list[bool] = []
    for record in sample:
        for cell in record.cells:
            if cell and not style.needs_quotes(cell):
                kind = numbers if PLAIN_NUMBER.fullmatch(cell) else texts
                kind.append(f'"{cell}"' in record.written)
    if not any(texts + numbers) or sum(texts) < len(texts) / 2:
        return "minimal"
    return "all" if all(numbers) else "text"


def _would_run(cell: str) -> bool:
    return bool(RUNS.match(cell, 0, LONGEST_FORMULA))


def _leaves_quote_open(record: _Record) -> bool:
    """The reader took such a row as whole, and any other reader must, to find the added cells."""
    return record.written.count('"') % 2 == 1 and any(cell[:1] == '"' for cell in record.cells)
