"""Choosing the reader for a file of tables, and the sheet to take from it."""

from dataclasses import replace

from lexiscope.engine.corpus.columns import find_name
from lexiscope.engine.corpus.formats.headers import names_text
from lexiscope.engine.corpus.formats.rows import Rows, Sheet, grid_rows
from lexiscope.engine.corpus.formats.text import decode
from lexiscope.engine.corpus.options import ALL_SHEETS, Reading
from lexiscope.engine.corpus.sources import Upload
from lexiscope.engine.errors import Refusal

WORKBOOKS = {".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"}
DELIMITED = {".csv", ".tsv", ".tab"}
JSON = {".json", ".jsonl", ".ndjson"}
TABLE_SUFFIXES = WORKBOOKS | DELIMITED | JSON | {".parquet"}
PLAIN_SUFFIXES = {"", ".txt", ".dat", ".psv"}  # which hold a table only if there is a sign of one
LISTED_SHEETS = 5


def read_tables(file: Upload, reading: Reading, notes: list[str]) -> list[Rows]:
    """A file's table, or several if all sheets are chosen. Notes follow the file's name."""
    from lexiscope.engine.corpus.formats import records
    from lexiscope.engine.corpus.formats.delimited import delimited_rows
    from lexiscope.engine.corpus.formats.html_tables import html_sheets
    from lexiscope.engine.corpus.formats.workbooks import DAMAGED, SIGNATURES, workbook_sheets

    data = file.data
    if not data:
        raise Refusal("is empty. Choose a file with text in it.")
    dialect = {}
    if file.suffix == ".parquet":
        dialect["format"] = "parquet"
        tables = [Rows.in_order(records.as_text(records.read_parquet(data)))]
    elif data.startswith(SIGNATURES):
        dialect["format"] = file.suffix.removeprefix(".")
        tables = _chosen_sheets(workbook_sheets(data), reading, notes)
    else:
        text, dialect["encoding"] = decode(data, notes, reading.encoding)
        if not text or text.isspace():
            tables = []
        elif file.suffix in JSON:
            dialect["format"] = "json"
            tables = [records.json_rows(text, reading, notes)]
        elif file.suffix in WORKBOOKS and text[:1000].lstrip().startswith(b"<"):
            dialect["format"] = "html"
            tables = _chosen_sheets(html_sheets(text), reading, notes)
        elif file.suffix in WORKBOOKS - {".xls"}:  # only that name is also given to CSV and TSV
            raise Refusal(DAMAGED)
        else:
            dialect["format"] = "delimited"
            dialect["line_end"] = _line_end(data, dialect["encoding"])
            tables = [delimited_rows(text, reading, notes)]
    filled = [rows for rows in tables if len(rows.table)]
    if not filled:
        raise Refusal("has no text or rows in it. Choose a file that has.")
    return [
        replace(rows, name=file.name, data=data, dialect=dialect | rows.dialect) for rows in filled
    ]


def starts_as_table(text: bytes, reading: Reading) -> bool:
    """Whether plain text opens with a row of tabs that names a column of text."""
    first_row = text[:2000].decode(errors="ignore").partition("\n")[0].split("\t")
    return len(first_row) > 1 and names_text(first_row, reading.text_column)


def _line_end(data: bytes, encoding: str) -> str:
    start = data[:100_000].decode(encoding, "ignore")
    first_line, found, _ = start.partition("\n")
    if not found and "\r" in start:
        return "\r"
    return "\r\n" if first_line.endswith("\r") else "\n"


def _chosen_sheets(sheets: list[Sheet], reading: Reading, notes: list[str]) -> list[Rows]:
    """The named sheet, or all that are visible, or else the largest that has the text column."""
    sheets = [sheet for sheet in sheets if sheet.grid]
    names = [sheet.name for sheet in sheets]
    candidates = [sheet for sheet in sheets if not sheet.hidden] or sheets
    if reading.sheet not in (None, ALL_SHEETS):
        name = find_name(names, reading.sheet)
        if name is None:
            listed = ", ".join(names[:30])
            raise Refusal(f"has no sheet “{reading.sheet}” with anything in it. It has: {listed}.")
        candidates = [sheets[names.index(name)]]
    elif reading.sheet is None and candidates:
        candidates = [max(candidates, key=lambda sheet: _rank(sheet, reading.text_column))]

    tables = []
    for sheet in candidates:
        remarks: list[str] = []
        rows = grid_rows(sheet.grid, reading, remarks)
        tables.append(replace(rows, sheets=names, dialect=rows.dialect | {"sheet": sheet.name}))
        if len(sheets) > 1:
            remarks = [f"(sheet {sheet.name}) {remark}" for remark in remarks]
        notes += remarks
    read = {sheet.name for sheet in candidates}
    if others := [sheet for sheet in sheets if sheet.name not in read]:
        notes.append(
            f"has {len(others)} other sheet(s), left out of the analysis: {_listed(others)}."
        )
    return tables


def _rank(sheet: Sheet, wanted: str | None) -> tuple[bool, int]:
    has_column = any(find_name(row, wanted) is not None for _, row in sheet.grid[:30])
    return has_column, sum(len(cell) for _, row in sheet.grid for cell in row)


def _listed(sheets: list[Sheet]) -> str:
    named = []
    for sheet in sheets[:LISTED_SHEETS]:
        kind = "hidden sheet" if sheet.hidden else "sheet"
        named.append(f"{kind} {sheet.name} ({len(sheet.grid):,} rows)")
    if len(sheets) > LISTED_SHEETS:
        named.append("…")
    return ", ".join(named)
