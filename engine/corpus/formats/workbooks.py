"""The sheets of Excel and OpenDocument workbooks, as grids of the text that they show."""

import io
import zipfile
from typing import Any

from lexiscope.engine.corpus.formats.rows import Numbered, Sheet, has_text
from lexiscope.engine.corpus.formats.shown import shown
from lexiscope.engine.corpus.formats.xlsx import Formats, Package
from lexiscope.engine.corpus.sources import DAMAGE, ZIP_START
from lexiscope.engine.errors import Refusal

DAMAGED = "is damaged or has a password. Save a plain copy as .xlsx."
SIGNATURES = (*ZIP_START, b"\xd0\xcf\x11\xe0")


def workbook_sheets(data: bytes) -> list[Sheet]:
    from python_calamine import CalamineError

    try:
        if not data.startswith(ZIP_START):
            return _excel_sheets(data, None)
        archive = zipfile.ZipFile(io.BytesIO(data))
        if "content.xml" in archive.namelist():
            from lexiscope.engine.corpus.formats.ods import ods_sheets

            return ods_sheets(archive)
        return _excel_sheets(data, Package(archive))
    except (CalamineError, SyntaxError, *DAMAGE) as problem:  # bad XML is a SyntaxError
        raise Refusal(DAMAGED) from problem


def unformatted_sheets(data: bytes) -> list[Sheet]:
    """A workbook that `workbook_sheets` has read, with plain numbers and ISO dates."""
    return _excel_sheets(data, None)


def _excel_sheets(data: bytes, package: Package | None) -> list[Sheet]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    sheets = []
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    for about in book.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        formats: Formats = {}
        if package:
            package.check_size(about.name)
            formats = package.formats(about.name)
        grid = _grid(book.get_sheet_by_name(about.name, load_merged_cells=True), formats)
        sheets.append(Sheet(about.name, grid, about.visible != SheetVisibleEnum.Visible))
    return sheets


def _grid(sheet: Any, formats: Formats) -> list[Numbered]:
    top, left = sheet.start or (0, 0)
    rows = {}
    for row, values in enumerate(sheet.to_python(preserve_errors=True), top):
        cells = [
            value if isinstance(value, str) else shown(value, formats.get((row, column), ""))
            for column, value in enumerate(values, left)
        ]
        if has_text(cells):
            rows[row] = cells
    for (first, column), (last, _) in sheet.merged_cell_ranges:
        if first in rows and 0 <= column - left < len(rows[first]):
            _fill_down(rows, first, min(last, top + sheet.height), column - left)
    return [(row + 1, cells) for row, cells in rows.items()]


def _fill_down(rows: dict[int, list[str]], first: int, last: int, column: int) -> None:
    """A merged cell belongs to every row that it spans, but makes no row of a blank one."""
    for row in range(first + 1, last + 1):
        if row in rows:
            rows[row][column] = rows[first][column]
