"""Choosing the reader for a file."""

import zipfile
from dataclasses import dataclass

import pyarrow as pa

from lexiscope.engine.corpus.columns import names_text
from lexiscope.engine.corpus.formats import grids, prose, records
from lexiscope.engine.corpus.formats.text import to_utf8
from lexiscope.engine.corpus.sources import ZIPPED_DOCUMENTS, Upload
from lexiscope.engine.corpus.units import natural_unit
from lexiscope.engine.errors import Refusal

SHEETS = {".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"}
DELIMITED = {".csv", ".tsv", ".tab"}
JSON = {".json", ".jsonl", ".ndjson"}
MARKUP = dict.fromkeys((".html", ".htm", ".xhtml"), prose.html_text)
MARKUP |= dict.fromkeys((".md", ".markdown"), prose.markdown_text)
UNREAD = (ZIPPED_DOCUMENTS - SHEETS - {".docx"}) | {".doc", ".ppt", ".rtf", ".xml", ".svg"}


@dataclass(frozen=True)
class Prose:
    """UTF-8 text, and the unit that suits it."""

    name: str
    text: bytes
    unit: str


@dataclass(frozen=True)
class Rows:
    name: str
    table: pa.Table
    sheet: str = ""


Part = Prose | Rows


def read_parts(file: Upload, header: grids.Header, notes: list[str]) -> list[Part]:
    """What a file holds. Refusals and notes are worded to follow the file's name."""
    if not file.data:
        raise Refusal("is empty. Choose a file with text in it.")
    if file.suffix in UNREAD:
        raise Refusal("is in a format that cannot be read. Save it as .docx, PDF, CSV or text.")
    if file.suffix in SHEETS:
        sheets = grids.sheet_tables(file.data, header, notes)
        if sheets:
            return [Rows(file.name, table, sheet) for sheet, table in sheets.items()]
    else:
        content = _content(file, header, notes)
        if isinstance(content, pa.Table) and len(content):
            return [Rows(file.name, content)]
        if isinstance(content, str) and content.strip():
            return [Prose(file.name, content.encode(errors="replace"), "paragraph")]
        if isinstance(content, bytes) and content and not content.isspace():
            return [Prose(file.name, content, natural_unit(content))]
    raise Refusal("has no text or rows in it. Choose a file that has.")


def _content(file: Upload, header: grids.Header, notes: list[str]) -> pa.Table | str | bytes:
    """A table, text taken out of a document, or the bytes of plain text."""
    if file.suffix == ".pdf" or file.data.startswith(b"%PDF-"):
        return prose.pdf_text(file.data, notes)
    if file.suffix == ".parquet":
        return records.parquet_table(file.data)
    if file.suffix == ".docx":
        try:
            return prose.docx_text(file.data, notes)
        except zipfile.BadZipFile as problem:
            raise Refusal("is damaged or has a password. Save a plain copy.") from problem
    text = to_utf8(file.data, notes)
    if not text or text.isspace():
        return text
    if file.suffix in MARKUP:
        return MARKUP[file.suffix](text.decode())
    if file.suffix in JSON:
        return records.json_table(text, header, notes)
    first_row = text[:2000].decode(errors="ignore").partition("\n")[0].split("\t")
    if file.suffix in DELIMITED or (len(first_row) > 1 and names_text(first_row, header.column)):
        return grids.delimited_table(text, header, notes)
    return text
