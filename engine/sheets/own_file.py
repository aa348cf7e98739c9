"""Giving a corpus's file back with columns added, as nearly as it was as its format allows."""

from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import numpy as np

from lexiscope.engine.corpus.cell_values import has_formats, rows_to_hand_back
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.costs import Cost, costs
from lexiscope.engine.errors import Refusal
from lexiscope.engine.files import atomic_write
from lexiscope.engine.progress import Progress, quiet
from lexiscope.engine.sheets.added_columns import Columns, cells_of, free_names
from lexiscope.engine.tables import OTHER_FORMATS, table_bytes

if TYPE_CHECKING:
    import pandas as pd


def offered_suffixes(corpus: Corpus) -> list[str]:
    """A suffix for a workbook and one for delimited text; the more faithful comes first."""
    if corpus.dialect.get("format") == "delimited":
        return ["csv", "xlsx"]
    return ["xlsx", "csv"]


def output_suffix(corpus: Corpus, path: Path) -> str:
    """What kind of file a name asks for. One that cannot be written is refused."""
    suffix = path.suffix.lower()
    if suffix in OTHER_FORMATS:
        raise Refusal(f"Lexiscope does not write {suffix} files. End the name in .xlsx or .csv.")
    return "xlsx" if suffix == ".xlsx" else "csv"


def _file_cost(corpus: Corpus, columns: Columns, suffix: str) -> Cost:
    cells = len(corpus) * (corpus.documents.num_columns + len(columns))
    if suffix == "xlsx" or has_formats(corpus.dialect):
        return Cost(6e-6 * cells, 400 * cells)
    return Cost(1e-6 * cells, 6 * corpus.texts.nbytes + 60 * cells)


@costs(_file_cost)
def write_own_file(
    corpus: Corpus, columns: Columns, suffix: str, file: BinaryIO, progress: Progress = quiet
) -> list[str]:
    """Write the file, and say what could not be kept."""
    notes: list[str] = []
    file.write(table_bytes(own_table(corpus, columns, notes), suffix, True, progress))
    return notes


def save_own_file(corpus: Corpus, columns: Columns, path: Path) -> list[str]:
    suffix = output_suffix(corpus, path)
    with atomic_write(path) as file:
        return write_own_file(corpus, columns, suffix, file)


def own_table(corpus: Corpus, columns: Columns, notes: list[str] | None = None) -> "pd.DataFrame":
    """The sheet's rows and columns, and then `columns`, which are blank in a row with no text."""
    table, rows = rows_to_hand_back(corpus)
    frame = table.to_pandas()
    names = free_names(table.column_names, columns, [] if notes is None else notes)
    for name, values in zip(names, columns.values(), strict=True):
        if isinstance(values, np.ndarray) and values.dtype.kind == "f":
            cells = np.full(len(table), np.nan)
            cells[rows] = values
        else:
            cells = np.full(len(table), "", object)
            cells[rows] = cells_of(values)
        frame[name] = cells
    return frame
