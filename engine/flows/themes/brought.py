"""Vectors that a user brings for a sheet: in its own columns, or in a file beside it."""

import os
from pathlib import Path

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.corpus.sheets import original_rows
from lexiscope.engine.corpus.sources import Upload
from lexiscope.engine.errors import Refusal
from lexiscope.engine.spaces.documents.brought import brought_space
from lexiscope.engine.spaces.documents.rows import document_space
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.spaces.vector_files import cells, columns, kinds
from lexiscope.engine.spaces.vector_files.loaded import GUESSED
from lexiscope.engine.spaces.vector_files.refusals import about
from lexiscope.engine.spaces.vector_files.tables import rows_in

LEAST_DIMENSIONS = 8  # a shorter list is likelier to be coordinates or scores


def embedding_column(corpus: Corpus) -> str | None:
    """The sheet's column of embeddings: its widest one of long lists with fractions."""
    table = corpus.metadata
    widths = {
        column.name: column.width
        for column in columns.numeric_columns(table).values()
        if column.is_list and column.has_fractions and column.width >= LEAST_DIMENSIONS
    }
    return max(widths, key=widths.__getitem__, default=None)


def sheet_vectors(corpus: Corpus) -> Space | None:
    """The embeddings that the sheet came with, if any. A row without a whole one has no place."""
    column = embedding_column(corpus)
    if column is None:
        return None
    vectors = cells.from_lists(corpus.metadata[column])
    vectors[~np.isfinite(vectors).all(axis=1)] = 0
    notes = [f"The vectors are from column “{column}”."]
    return document_space(corpus, vectors, notes, lacking="vector")


def vectors_for(value: str | os.PathLike[str], corpus: Corpus) -> Space:
    """`value` is a column of lists, a range of columns such as d0:d299, or a .npy or a table.

    A file has a row for each text, or for each row of the sheet, those without a text included.
    """
    value = os.fspath(value)
    table = corpus.metadata
    names = {name.casefold() for name in table.column_names}
    if value.partition(":")[0].casefold() in names or value.casefold() in names:
        chosen = columns.chosen_vector_columns(table, columns.numeric_columns(table), value)
        return brought_space(corpus, _from_columns(table, chosen))
    if not os.path.isfile(value):  # noqa: PTH113
        listed = ", ".join(table.column_names[:30]) or "none"
        raise Refusal(
            f"“{value}” is neither a file nor a column beside the text (those are: {listed})."
        )
    vectors = _from_file(Upload.of(Path(value)))
    sheet, rows = original_rows(corpus)
    if len(vectors) == len(sheet):
        vectors = vectors[rows]
    return brought_space(corpus, vectors)


def _from_file(file: Upload) -> NDArray[np.float32]:
    if file.suffix == ".npy":
        with about(file.name):
            return kinds.array_vectors(file, None)[0]
    table = rows_in(file, GUESSED, []).table
    with about(file.name):
        chosen = columns.propose_vector_columns(table, columns.numeric_columns(table))
        return _from_columns(table, chosen)


def _from_columns(table: pa.Table, names: list[str]) -> NDArray[np.float32]:
    if len(names) == 1:
        return cells.from_lists(table[names[0]])
    return cells.from_columns([table[name] for name in columns.in_order(names)])
