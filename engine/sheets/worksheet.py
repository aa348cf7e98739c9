"""Adding cells to one worksheet's XML. Every byte that need not change stays as it is."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from html import escape

from lexiscope.engine.corpus.formats.xlsx import column_number
from lexiscope.engine.errors import Refusal
from lexiscope.engine.sheets.added_columns import Added, Cell
from lexiscope.engine.sheets.xml_text import Area, attribute, letters, tags, with_attribute
from lexiscope.engine.tables import EXCEL_COLUMNS, check_cell_length

ROW = re.compile(rb"(<(?:\w+:)?row\b[^>]*?)(?:/>|>(.*?)</(?:\w+:)?row\s*>)", re.DOTALL)
CELL = re.compile(rb"(<(?:\w+:)?c\b[^>]*?)(?:/>|>(.*?)</(?:\w+:)?c\s*>)", re.DOTALL)
CONTENT = re.compile(rb"<(?:\w+:)?(?:v\b[^>/]*>[^<]|f\b|is\b)")
SPANS = re.compile(rb"\sspans=([\"']).*?\1")
ASIDE = re.compile(rb"<!--.*?-->|<!\[CDATA\[(.*?)\]\]>", re.DOTALL)
# What XML cannot hold is written as _x0007_, so text of that shape must be escaped too.
UNWRITABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
NARROWEST = 12
WIDEST = 45


class UnusualWorkbook(Exception):
    """The workbook can be read, but is not laid out in a way that can be added to."""


@dataclass(frozen=True)
class _Row:
    """`last_cell` is the column of its last cell, and `last_filled` of the last with content."""

    number: int
    match: re.Match[bytes]
    last_cell: int
    last_filled: int


class Worksheet:
    """`head` and `tail` are the XML before and after the rows. Columns count from 1."""

    def __init__(self, xml: bytes) -> None:
        if b"<!" in xml:
            xml = ASIDE.sub(_plain_text, xml)
        opening = re.search(rb"<(\w+:)?sheetData\s*>", xml)
        if opening is None:
            raise UnusualWorkbook
        self._prefix = (opening[1] or b"").decode()
        end = xml.rindex(f"</{self._prefix}sheetData".encode())
        self.head = xml[: opening.start()]
        self.tail = xml[end:]
        self._rows = list(self._scan(xml, opening.end(), end))

    def free_area(self, added: Added, taken: Sequence[Area]) -> Area:
        """Where the cells go: beside the table, clear of its cells and of the areas `taken`."""
        if not added.rows.keys() <= {row.number for row in self._rows}:
            raise UnusualWorkbook
        top = added.first_row
        bottom = added.last_row
        used = max(row.last_filled for row in self._rows if top <= row.number <= bottom)
        area = Area(used + 1, top, used + len(added.names), bottom)
        for other in sorted(taken, key=lambda other: other.left):
            if other.overlaps(area):
                area = Area(other.right + 1, top, other.right + len(added.names), bottom)
        if area.right > EXCEL_COLUMNS:
            raise Refusal("The sheet has no room for more columns at its right. Use CSV.")
        return area

    def make_room(self, added: Added, area: Area) -> None:
        """State the sheet's new extent, and show the added columns at a width that fits them."""
        for tag in tags(self.head, "dimension"):
            extent = Area.of(attribute(tag, "ref"))
            if extent.right < area.right:
                self.head = self.head.replace(tag, with_attribute(tag, "ref", extent.to(area)))

        columns: list[tuple[int, bytes]] = []
        for tag in tags(self.head, "col"):
            tag = tag.removesuffix(b">").removesuffix(b"/") + b"/>"
            first = int(attribute(tag, "min"))
            last = int(attribute(tag, "max"))
            if first < area.left:
                columns.append((first, with_attribute(tag, "max", min(last, area.left - 1))))
            if last > area.right:
                start = max(first, area.right + 1)
                columns.append((start, with_attribute(tag, "min", start)))
        for column, cells in enumerate(zip(*added.rows.values(), strict=True), area.left):
            width = min(WIDEST, max(NARROWEST, 4 + max(len(str(cell)) for cell in set(cells))))
            sizes = f'min="{column}" max="{column}" width="{width}" customWidth="1"'
            columns.append((column, f"<{self._prefix}col {sizes}/>".encode()))
        listed = b"".join(tag for _, tag in sorted(columns))
        name = f"{self._prefix}cols".encode()
        self.head = re.sub(rb"(?s)<%s\s*(/>|>.*</%s\s*>)" % (name, name), b"", self.head)
        self.head += b"<%s>%s</%s>" % (name, listed, name)

    def pieces(self, added: Added, area: Area) -> Iterator[bytes]:
        """The XML with the cells added."""
        yield self.head + f"<{self._prefix}sheetData>".encode()
        closing = f"</{self._prefix}row>".encode()
        places = [letters(column) for column in range(area.left, area.right + 1)]
        for row in self._rows:
            if row.number not in added.rows:
                yield row.match[0]
                continue
            content = row.match[2] or b""
            style = _last_style(content) if row.number == added.header_row else ""
            cells = self._cells(dict(zip(places, added.rows[row.number], strict=True)), row, style)
            after = b""
            if row.last_cell >= area.left:
                content, after = _around(content, area)
            yield b"".join([SPANS.sub(b"", row.match[1]), b">", content, cells, after, closing])
        yield self.tail

    def _cells(self, values: Mapping[str, Cell], row: _Row, style: str) -> bytes:
        """Text is written in the cell itself, where nothing can take it for a formula."""
        x = self._prefix
        written = ""
        for place, value in values.items():
            opening = f'<{x}c r="{place}{row.number}"{style}'
            if not isinstance(value, str):
                written += f"{opening}><{x}v>{value}</{x}v></{x}c>"
            elif value:
                check_cell_length(value, row.number)
                text = f'<{x}t xml:space="preserve">{cell_text(value)}</{x}t>'
                written += f'{opening} t="inlineStr"><{x}is>{text}</{x}is></{x}c>'
        return written.encode()

    def _scan(self, xml: bytes, start: int, end: int) -> Iterator[_Row]:
        cell_opening = f"<{self._prefix}c ".encode()
        number = 0
        for match in ROW.finditer(xml, start, end):
            number = int(attribute(match[1], "r") or number + 1)
            yield _Row(number, match, *_last_columns(match[2] or b"", cell_opening))


def cell_text(text: str) -> str:
    coded = UNWRITABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)
    return escape(coded)


def _plain_text(aside: re.Match[bytes]) -> bytes:
    """Nothing for a comment, and ordinary text for CDATA, since either may look like tags."""
    return escape((aside[1] or b"").decode()).encode()


def _last_columns(content: bytes, cell_opening: bytes) -> tuple[int, int]:
    """As a rule the last cell is filled and names its place, so the others need not be read."""
    last = CELL.match(content, max(0, content.rfind(cell_opening)))
    if last and last.end() == len(content) and _is_filled(last) and (column := _column(last)):
        return column, column
    last_cell = 0
    last_filled = 0
    for last_cell, cell in _numbered_cells(content):
        if _is_filled(cell):
            last_filled = last_cell
    return last_cell, last_filled


def _numbered_cells(content: bytes) -> Iterator[tuple[int, re.Match[bytes]]]:
    column = 0
    for cell in CELL.finditer(content):
        column = _column(cell) or column + 1
        yield column, cell


def _column(cell: re.Match[bytes]) -> int:
    """0 if the cell does not say."""
    return column_number(attribute(cell[1], "r").rstrip("0123456789").encode())


def _is_filled(cell: re.Match[bytes]) -> bool:
    return bool(cell[2] and CONTENT.search(cell[2]))


def _last_style(content: bytes) -> str:
    filled = [cell for cell in CELL.finditer(content) if _is_filled(cell)]
    style = attribute(filled[-1][1], "s") if filled else ""
    return f' s="{style}"' if style.isdecimal() else ""


def _around(content: bytes, area: Area) -> tuple[bytes, bytes]:
    """A row's cells on either side of the area. Those in it are empty, and make way."""
    before = []
    after = []
    for column, cell in _numbered_cells(content):
        if column < area.left:
            before.append(cell[0])
        elif column > area.right and _column(cell):
            after.append(cell[0])
    return b"".join(before), b"".join(after)
