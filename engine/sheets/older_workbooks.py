"""The values of an XLS, XLSB or ODS workbook as an XLSX, each in its own sheet and place."""

import datetime
import io
from typing import Any

from lexiscope.engine.corpus.formats.workbooks import workbook_sheets
from lexiscope.engine.tables import write_cell

NUMBER_FORMATS = {
    datetime.datetime: "yyyy-mm-dd hh:mm:ss",
    datetime.date: "yyyy-mm-dd",
    datetime.time: "hh:mm:ss",
    datetime.timedelta: "[h]:mm:ss",
}
COLUMN_WIDTH = 19  # which fits a date with its time
LONGEST_NAME = 31
NOT_IN_NAMES = str.maketrans(dict.fromkeys("[]:*?/\\'", " "))


def values_as_xlsx(data: bytes) -> tuple[bytes, dict[str, str]]:
    """The workbook, and the name in it of each sheet, since Excel allows fewer names."""
    import xlsxwriter
    from python_calamine import CalamineWorkbook

    original = CalamineWorkbook.from_filelike(io.BytesIO(data))
    names: dict[str, str] = {}
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        styles = {}
        for shown in workbook_sheets(data):
            names[shown.name] = _allowed_name(shown.name, list(names.values()))
            sheet = book.add_worksheet(names[shown.name])
            if shown.hidden:
                sheet.hide()
            source: Any = original.get_sheet_by_name(shown.name, load_merged_cells=False)
            top, left = source.start or (0, 0)
            sheet.set_column(left, left + max(0, source.width - 1), COLUMN_WIDTH)
            texts = dict(shown.grid)
            for row, values in enumerate(source.to_python(preserve_errors=True), top):
                for column, value in enumerate(values, left):
                    code = _number_format(value, texts.get(row + 1, []))
                    if code not in styles:
                        styles[code] = book.add_format({"num_format": code})
                    _write(sheet, row, column, value, styles[code])
        visible = [sheet for sheet in book.worksheets() if not sheet.hidden]
        if visible:
            visible[0].activate()  # or the first would be shown, hidden or not
    return file.getvalue(), names


def _allowed_name(name: str, taken: list[str]) -> str:
    allowed = name.translate(NOT_IN_NAMES)[:LONGEST_NAME]
    if allowed.strip() and allowed.lower() not in map(str.lower, taken):
        return allowed
    return f"{allowed[: LONGEST_NAME - 7]} ({len(taken) + 1})"


def _number_format(value: Any, shown: Any) -> str:
    """`shown` is the text of the value's row. A code keeps its zeros, and a long id its digits."""
    if isinstance(value, bool) or not isinstance(value, int | float) or value % 1:
        return NUMBER_FORMATS.get(type(value), "General")
    digits = str(int(value))
    for text in shown:
        if text != digits and text.lstrip("0") == digits:
            return "0" * len(text)
    return "0" if len(digits) > 11 else "General"


def _write(sheet: Any, row: int, column: int, value: Any, style: Any) -> None:
    if type(value) in NUMBER_FORMATS:
        sheet.write_datetime(row, column, value, style)
    elif isinstance(value, str | int | float):
        write_cell(sheet, row, column, value, style)
    else:
        write_cell(sheet, row, column, value.value)  # an error such as #N/A
