"""The sheets of an OpenDocument workbook, which stores the text that each cell shows."""

import zipfile
from collections.abc import Iterable, Iterator

from lxml import etree

from lexiscope.engine.corpus.formats.rows import MAX_CELLS, MAX_COLUMNS, Numbered, Sheet
from lexiscope.engine.corpus.formats.xml_tree import Element, attribute, name_of
from lexiscope.engine.errors import Refusal

TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
CELLS = (f"{TABLE}table-cell", f"{TABLE}covered-table-cell")
GAPS = {"s": " ", "tab": "\t", "line-break": "\n"}
MOST_CHARACTERS = 1_000_000_000  # of a sheet, once its repeated rows are written out
TOO_LARGE = (
    f"has a sheet past the limit of {MAX_COLUMNS:,} columns or {MAX_CELLS:,} cells. "
    "Clear the stray cells or save as CSV."
)


def ods_sheets(archive: zipfile.ZipFile) -> list[Sheet]:
    """The file is read a row at a time, as its XML is many times the size of its text."""
    sheets = []
    hidden_styles = set()
    with archive.open("content.xml") as content:
        tags = ("{*}table-properties", f"{TABLE}table", f"{TABLE}table-row")
        events = etree.iterparse(content, ("start", "end"), tag=tags, resolve_entities=False)
        for event, element in events:
            if name_of(element) == "table-properties" and attribute(element, "display") == "false":
                hidden_styles.add(attribute(element.getparent(), "name"))
            elif name_of(element) == "table" and event == "start":
                is_hidden = attribute(element, "style-name") in hidden_styles
                name = attribute(element, "name")
                sheets.append(Sheet(name, _grid(_rows_of(element, events)), is_hidden))
    return sheets


def _rows_of(table: Element, events: Iterator[tuple[str, Element]]) -> Iterator[Element]:
    for event, element in events:
        if element is table:
            return
        if event == "end" and element.tag == f"{TABLE}table-row":
            yield element
            element.clear()


def _grid(rows: Iterable[Element]) -> list[Numbered]:
    grid: list[tuple[int, dict[int, str]]] = []
    merged: dict[int, tuple[int, str]] = {}  # by column: the last row of a tall cell, its text
    number = 1
    width = 0
    characters = 0
    for row in rows:
        repeats = _count(row, "number-rows-repeated")
        cells = _cells(row, number, merged)
        if cells:
            cells |= {column: text for column, (last, text) in merged.items() if last >= number}
            width = max(width, max(cells) + 1)
            characters += repeats * sum(map(len, cells.values()))
            if width * (number + repeats) > MAX_CELLS or characters > MOST_CHARACTERS:
                raise Refusal(TOO_LARGE)
            grid += [(number + repeat, cells) for repeat in range(repeats)]
        number += repeats
    left = min((min(cells) for _, cells in grid), default=0)
    return [(n, [cells.get(column, "") for column in range(left, width)]) for n, cells in grid]


def _cells(row: Element, number: int, merged: dict[int, tuple[int, str]]) -> dict[int, str]:
    """The filled cells by column. Those that span several rows are added to `merged`."""
    cells: dict[int, str] = {}
    column = 0
    for cell in row.iterchildren(*CELLS):
        repeats = _count(cell, "number-columns-repeated")
        text = "\n".join(map(_text, cell.iterchildren("{*}p"))) or attribute(cell, "value")
        if text.strip():
            if column + repeats > MAX_COLUMNS:
                raise Refusal(TOO_LARGE)
            cells |= dict.fromkeys(range(column, column + repeats), text)
            if (span := _count(cell, "number-rows-spanned")) > 1:
                merged[column] = number + span - 1, text
        column += repeats
    return cells


def _text(element: Element) -> str:
    inner = (GAPS.get(name_of(child), _text(child)) + (child.tail or "") for child in element)
    return (element.text or "") + "".join(inner)


def _count(element: Element, name: str) -> int:
    count = element.get(TABLE + name, "")[:12]
    return int(count) if count.isdecimal() else 1
