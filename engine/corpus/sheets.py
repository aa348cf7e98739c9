"""The spreadsheet behind a corpus, kept so that it can be given back with every row and column."""

from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lexiscope.engine.corpus.arrays import bytes_of, starts, strings, to_arrow, to_numpy
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.corpus.formats.rows import Rows

LARGEST_KEPT_FILE = 50_000_000


def filled_rows(texts: pa.Array) -> NDArray[np.intp]:
    """The rows that hold more than spaces. Each of them is a document."""
    return np.flatnonzero(to_numpy(pc.binary_length(pc.utf8_trim_whitespace(texts))))


def sheet_fields(rows: Rows, column: str) -> dict[str, Any]:
    """The fields of a corpus whose documents are the rows of one table."""
    is_kept = len(rows.data) <= LARGEST_KEPT_FILE
    return {
        "sheet": _without_texts(rows.table, column),
        "dialect": rows.dialect,
        "sheet_rows": rows.numbers,
        "file_bytes": np.frombuffer(rows.data, np.uint8) if is_kept else None,
    }


def original_rows(corpus: Corpus) -> tuple[pa.Table, NDArray[np.intp]]:
    """The table as it was read, and the row of each document."""
    sheet = corpus.sheet
    if sheet is None:
        return corpus.documents, np.arange(len(corpus))
    place = _text_place(sheet)
    cells = sheet.column(place).combine_chunks()
    whole = pc.replace_with_mask(cells, cells.is_null(), strings(corpus.texts))
    return sheet.set_column(place, sheet.column_names[place], whole), _document_rows(sheet)


def row_numbers(corpus: Corpus) -> NDArray[np.int64]:
    """Each document's row in its file, as a spreadsheet numbers it; failing that, from 1 on."""
    if corpus.sheet is None:
        return np.arange(1, len(corpus) + 1, dtype=np.int64)
    rows = _document_rows(corpus.sheet)
    if corpus.sheet_rows is None:
        return rows.astype(np.int64) + 1
    return corpus.sheet_rows[rows]


def _without_texts(table: pa.Table, column: str) -> pa.Table:
    """The table with a null in place of each document's text, which the corpus holds already."""
    texts = strings(table[column])
    blank = np.ones(len(texts), bool)
    blank[filled_rows(texts)] = False
    data, offsets = bytes_of(strings(texts.take(to_arrow(np.flatnonzero(blank)))))
    buffers = np.packbits(blank, bitorder="little"), offsets[starts(blank)], data
    cells = pa.Array.from_buffers(texts.type, len(texts), list(map(pa.py_buffer, buffers)))
    return table.set_column(table.column_names.index(column), column, cells)


def _text_place(sheet: pa.Table) -> int:
    return next(place for place, column in enumerate(sheet.columns) if column.null_count)


def _document_rows(sheet: pa.Table) -> NDArray[np.intp]:
    is_document = sheet.column(_text_place(sheet)).combine_chunks().is_null()
    return np.flatnonzero(to_numpy(is_document.cast(pa.uint8())))
