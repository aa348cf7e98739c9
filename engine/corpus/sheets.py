"""The spreadsheet behind a corpus, kept so that it can be given back with every row and column."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lexiscope.engine.corpus.arrays import bytes_of, starts, strings, to_arrow, to_numpy
from lexiscope.engine.corpus.corpus import Corpus


def filled_rows(texts: pa.Array) -> NDArray[np.intp]:
    """The rows that hold more than spaces. Each of them is a document."""
    return np.flatnonzero(to_numpy(pc.binary_length(pc.utf8_trim_whitespace(texts))))


def hollowed(table: pa.Table, column: str) -> pa.Table:
    """The table with a null in place of each document's text, which the corpus holds already."""
    texts = strings(table[column])
    blank = np.ones(len(texts), bool)
    blank[filled_rows(texts)] = False
    data, offsets = bytes_of(strings(texts.take(to_arrow(np.flatnonzero(blank)))))
    buffers = np.packbits(blank, bitorder="little"), offsets[starts(blank)], data
    hollow = pa.Array.from_buffers(texts.type, len(texts), list(map(pa.py_buffer, buffers)))
    return table.set_column(table.column_names.index(column), column, hollow)


def original_rows(corpus: Corpus) -> tuple[pa.Table, NDArray[np.intp]]:
    """The table as it was read, and the row of each document."""
    if (sheet := corpus.sheet) is None:
        return corpus.documents, np.arange(len(corpus))
    at = next(at for at, column in enumerate(sheet.columns) if column.null_count)
    hollow = sheet.column(at).combine_chunks()
    whole = pc.replace_with_mask(hollow, hollow.is_null(), strings(corpus.texts))
    return sheet.set_column(at, sheet.column_names[at], whole), np.flatnonzero(hollow.is_null())


def row_numbers(corpus: Corpus) -> NDArray[np.int64]:
    """Each document's row in its file, as a spreadsheet numbers it; failing that, from 1 on."""
    rows = original_rows(corpus)[1]
    if corpus.sheet_rows is None:
        return rows.astype(np.int64) + 1
    return corpus.sheet_rows[rows]
