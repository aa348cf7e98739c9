"""The sheets of a workbook as plain tables."""

from dataclasses import dataclass

import pyarrow as pa

from lexiscope.engine.corpus.formats.rows import grid_rows
from lexiscope.engine.corpus.formats.workbooks import workbook_sheets
from lexiscope.engine.corpus.options import Reading


@dataclass(frozen=True)
class Header:
    present: bool | None = None


def sheet_tables(data: bytes, header: Header, notes: list[str]) -> dict[str, pa.Table]:
    sheets = [sheet for sheet in workbook_sheets(data) if sheet.grid and not sheet.hidden]
    reading = Reading(header=header.present)
    return {sheet.name: grid_rows(sheet.grid, reading, notes).table for sheet in sheets}
