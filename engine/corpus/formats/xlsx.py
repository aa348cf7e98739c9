"""What calamine does not tell of an .xlsx file: its cells' number formats, and a sheet's size."""

import posixpath
import re
import zipfile
from collections.abc import Iterator
from functools import cache
from xml.etree import ElementTree

from lexiscope.engine.corpus.formats.rows import MAX_CELLS
from lexiscope.engine.errors import Refusal

# ECMA-376, 18.8.30. Dates 14 and 22 follow the reader's country, so they are left to show as ISO.
BUILT_IN = {
    "1": "0",
    "2": "0.00",
    "3": "#,##0",
    "4": "#,##0.00",
    "9": "0%",
    "10": "0.00%",
    "11": "0.00E+00",
    "14": "yyyy-mm-dd",
    "15": "d-mmm-yy",
    "16": "d-mmm",
    "17": "mmm-yy",
    "18": "h:mm AM/PM",
    "19": "h:mm:ss AM/PM",
    "20": "h:mm",
    "21": "h:mm:ss",
    "22": "yyyy-mm-dd hh:mm",
    "37": "#,##0;(#,##0)",
    "38": "#,##0;(#,##0)",
    "39": "#,##0.00;(#,##0.00)",
    "40": "#,##0.00;(#,##0.00)",
    "45": "mm:ss",
    "46": "[h]:mm:ss",
    "48": "##0.0E+0",
}
WORKBOOK = "xl/workbook.xml"
CELL = rb'<(?:\w+:)?c(?=[^>]* r="([A-Z]{1,3})(\d{1,9})")'
FILLED_CELL = re.compile(CELL + rb"[^>]*(?<!/)>\s*<(?!/)")
DIMENSION = re.compile(rb'dimension ref="\w+:([A-Z]{1,3})(\d{1,9})"')

Formats = dict[tuple[int, int], str]  # by row and column, from 0


class Package:
    """The XML parts of a workbook. One of another kind has none, and so tells nothing."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        links = self._elements("xl/_rels/workbook.xml.rels", "{*}Relationship")
        targets = {link.get("Id"): link.get("Target", "") for link in links}
        self.sheet_paths: dict[str, str] = {}  # in the workbook's order
        for sheet in self._elements(WORKBOOK, "{*}sheets/{*}sheet"):
            link = next((value for key, value in sheet.items() if key.endswith("}id")), None)
            path = posixpath.join("xl", targets.get(link, ""))
            self.sheet_paths[sheet.get("name", "")] = path.lstrip("/")

        codes = dict(BUILT_IN)
        for custom in self._elements("xl/styles.xml", "{*}numFmts/{*}numFmt"):
            codes[custom.get("numFmtId", "")] = custom.get("formatCode", "")
        self._styles = {}
        for number, style in enumerate(self._elements("xl/styles.xml", "{*}cellXfs/{*}xf")):
            code = codes.get(style.get("numFmtId", ""), "General")
            if code.lower() != "general":
                self._styles[str(number).encode()] = code

    def check_size(self, sheet: str) -> None:
        """A sheet is laid out whole in memory, so one stray value far away could exhaust it."""
        stated = DIMENSION.search(self._read(self.sheet_paths.get(sheet, ""), 4000))
        if stated and column_number(stated[1]) * int(stated[2]) <= MAX_CELLS:
            return
        last_column = b"A"
        last_row = 0
        for cell in FILLED_CELL.finditer(self._read(self.sheet_paths.get(sheet, ""))):
            last_column = max(last_column, cell[1], key=column_number)
            last_row = max(last_row, int(cell[2]))
        if column_number(last_column) * last_row > MAX_CELLS:
            raise Refusal(
                f"has a sheet that reaches cell {last_column.decode()}{last_row}, past "
                f"the limit of {MAX_CELLS:,} cells. Clear the stray cells or save as CSV."
            )

    def formats(self, sheet: str) -> Formats:
        """The number format of each cell that has one."""
        if not self._styles:
            return {}
        styled = re.compile(CELL + rb'[^>]* s="(\d+)"(?! t="s")[^>]*(?<!/)>')
        formats = {}
        for cell in styled.finditer(self._read(self.sheet_paths.get(sheet, ""))):
            if cell[3] in self._styles:
                formats[int(cell[2]) - 1, column_number(cell[1]) - 1] = self._styles[cell[3]]
        return formats

    def _read(self, path: str, size: int = -1) -> bytes:
        if path not in self._archive.NameToInfo:
            return b""
        with self._archive.open(path) as part:
            return part.read(size)

    def _elements(self, path: str, query: str) -> Iterator[ElementTree.Element]:
        xml = self._read(path)
        if b"<!DOCTYPE" in xml:
            raise Refusal("declares XML entities, which no spreadsheet does. Save a plain copy.")
        if xml:
            yield from ElementTree.fromstring(xml).iterfind(query)


@cache
def column_number(letters: bytes) -> int:
    number = 0
    for letter in letters:
        number = 26 * number + letter - ord("A") + 1
    return number
