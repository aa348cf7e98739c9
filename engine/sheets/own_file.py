"""Giving a corpus's file back with columns added, as nearly as it was as its format allows."""

from pathlib import Path
from typing import BinaryIO

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.corpus.formats.workbooks import SIGNATURES
from lexiscope.engine.corpus.options import NO_HEADER, NO_SEPARATOR
from lexiscope.engine.corpus.sheets import LARGEST_KEPT_FILE
from lexiscope.engine.costs import Cost, costs
from lexiscope.engine.files import atomic_write
from lexiscope.engine.progress import Progress, quiet
from lexiscope.engine.sheets.added_columns import Columns, added_cells
from lexiscope.engine.sheets.delimited import with_cells_added
from lexiscope.engine.sheets.new_table import new_delimited, new_workbook, own_table
from lexiscope.engine.sheets.older_workbooks import values_as_xlsx
from lexiscope.engine.sheets.workbook import Workbook, is_xlsx
from lexiscope.engine.sheets.worksheet import UnusualWorkbook
from lexiscope.engine.tables import writable_suffix

__all__ = ["offered_suffixes", "output_suffix", "own_table", "save_own_file", "write_own_file"]

SEPARATORS = {"csv": ",", "tsv": "\t"}
NOT_KEPT = "Its titles, blank rows, formats, formulas and other sheets are not in it."


def offered_suffixes(corpus: Corpus) -> list[str]:
    """A suffix for a workbook and one for delimited text; the more faithful comes first."""
    kind = corpus.dialect.get("format")
    if kind == "delimited":
        return [_delimited_suffix(corpus), "xlsx"]
    if kind == "xlsm" and corpus.file_bytes is not None:
        return ["xlsm", "csv"]
    return ["xlsx", "csv"]


def output_suffix(corpus: Corpus, path: Path) -> str:
    """What kind of file a name asks for. One that cannot be written is refused."""
    if path.suffix.lower() == ".xlsm" and "xlsm" in offered_suffixes(corpus):
        return "xlsm"
    suffix = writable_suffix(path).removeprefix(".")
    return suffix if suffix in ("xlsx", *SEPARATORS) else _delimited_suffix(corpus)


def _file_cost(corpus: Corpus, columns: Columns, suffix: str) -> Cost:
    cells = len(corpus) * (corpus.documents.num_columns + len(columns))
    size = corpus.texts.nbytes
    if _is_workbook(corpus):
        assert corpus.file_bytes is not None
        size = 10 * len(corpus.file_bytes)  # unpacked, with its other sheets
    return Cost(3e-6 * cells + 4e-8 * size, 300 * cells + 6 * size)


@costs(_file_cost)
def write_own_file(
    corpus: Corpus, columns: Columns, suffix: str, file: BinaryIO, progress: Progress = quiet
) -> list[str]:
    """Write the file as csv, tsv, xlsx or xlsm, and say what could not be kept."""
    progress(0, "Adding the columns")
    notes: list[str] = []
    if suffix in SEPARATORS:
        file.write(_delimited(corpus, columns, suffix, notes))
        return notes
    if not _is_workbook(corpus):
        notes += _new_table_notes(corpus)
    else:
        try:
            workbook = _own_workbook(corpus, columns, notes, keep_macros=suffix == "xlsm")
        except UnusualWorkbook:
            notes = [f"The workbook has an unusual layout, so this is a new table. {NOT_KEPT}"]
        else:
            workbook.write(file)
            return notes + workbook.notes
    file.write(new_workbook(corpus, columns, notes, progress))
    return notes


def save_own_file(corpus: Corpus, columns: Columns, path: Path) -> list[str]:
    suffix = output_suffix(corpus, path)
    with atomic_write(path) as file:
        return write_own_file(corpus, columns, suffix, file)


def _own_workbook(
    corpus: Corpus, columns: Columns, notes: list[str], keep_macros: bool
) -> Workbook:
    assert corpus.file_bytes is not None
    data = corpus.file_bytes.tobytes()
    sheet = corpus.dialect["sheet"]
    added = added_cells(corpus, columns, notes)
    if not is_xlsx(data):
        data, names = values_as_xlsx(data)
        sheet = names[sheet]
        notes.append(
            f"Lexiscope does not write {corpus.dialect['format'].upper()}, so this XLSX has the "
            "values of every sheet, without formats, formulas or charts. To keep those, save "
            "your file as .xlsx and add that."
        )
    return Workbook(data, sheet, added, keep_macros)


def _delimited(corpus: Corpus, columns: Columns, suffix: str, notes: list[str]) -> bytes:
    dialect = corpus.dialect
    if dialect.get("format") != "delimited" or suffix != _delimited_suffix(corpus):
        notes += _new_table_notes(corpus)
        return new_delimited(corpus, columns, notes, SEPARATORS[suffix])
    if corpus.file_bytes is not None:
        added = added_cells(corpus, columns, notes)
        return with_cells_added(corpus.file_bytes.tobytes(), dialect, added, notes)
    notes += _new_table_notes(corpus)
    separator = "," if dialect["separator"] == NO_SEPARATOR else dialect["separator"]
    return new_delimited(
        corpus, columns, notes, separator, dialect["line_end"], dialect["encoding"]
    )


def _new_table_notes(corpus: Corpus) -> list[str]:
    """Why the file is a new table and what it lacks, unless it lacks nothing."""
    dialect = corpus.dialect
    kind = dialect.get("format")
    if corpus.sheet is None:
        if not corpus.reading:
            return []
        return ["The texts are not the rows of one table, so this is a new one: a row for each."]
    if kind is None or corpus.sheet_rows is None:
        return [f"This corpus was saved without its file, so this is a new table. {NOT_KEPT}"]
    if kind in ("json", "parquet"):
        return ["This is a new table of the file's records, with a column for each field."]
    if corpus.file_bytes is None:
        size = f"{LARGEST_KEPT_FILE / 1e6:g} MB"
        return [f"A file over {size} is not kept, so this is a new table of its cells. {NOT_KEPT}"]
    if kind != "delimited":
        return [f"This is a new table of the values in sheet {dialect['sheet']}. {NOT_KEPT}"]
    header_rows = 0 if dialect["header_row"] == NO_HEADER else 1
    if corpus.sheet_rows[-1] > len(corpus.sheet_rows) + header_rows:
        return ["This is a new table, without the file's titles, further headers and blank rows."]
    return []


def _is_workbook(corpus: Corpus) -> bool:
    if corpus.file_bytes is None or "sheet" not in corpus.dialect:
        return False
    return corpus.file_bytes[:8].tobytes().startswith(SIGNATURES)


def _delimited_suffix(corpus: Corpus) -> str:
    """A file with tabs is a TSV, unless it called itself a CSV."""
    names = " ".join(corpus.reading.get("files", [])).lower()
    has_tabs = corpus.dialect.get("separator") == "\t"
    return "tsv" if has_tabs and ".csv" not in names else "csv"
