"""The labels of vectors that have none of their own: a list, a sheet, or Projector metadata."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lexiscope.engine.corpus.arrays import strings
from lexiscope.engine.corpus.columns import unique_names
from lexiscope.engine.corpus.formats.rows import Rows
from lexiscope.engine.corpus.formats.text import to_utf8
from lexiscope.engine.corpus.options import AUTOMATIC
from lexiscope.engine.corpus.sources import Upload
from lexiscope.engine.errors import Refusal
from lexiscope.engine.spaces.vector_files import columns
from lexiscope.engine.spaces.vector_files.kinds import ARRAY_START, TABLES, read_array
from lexiscope.engine.spaces.vector_files.labelling import WORD_COLUMNS, labelled
from lexiscope.engine.spaces.vector_files.labels import restored
from lexiscope.engine.spaces.vector_files.loaded import Loaded, VectorChoices
from lexiscope.engine.spaces.vector_files.refusals import about
from lexiscope.engine.spaces.vector_files.tables import rows_in, texts_of

LABEL_COLUMNS = (*WORD_COLUMNS, "text", "label", "name")
SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".parquet", ".jsonl")
UNLABELLED = "The file has no labels, so its rows are numbered. Add its word list or its sheet."
Dense = NDArray[np.float32]


def metadata_beside(path: Path) -> Path | None:
    """A file of the same name, or of a usual name for labels, in the same folder."""
    stem = path.stem.removesuffix("_tensor")
    if path.suffix.lower() == ".npy":
        stems = (f"{stem}.metadata", f"{stem}_metadata", stem, "metadata", "words", "vocab")
        names = [name + suffix for name in stems for suffix in SUFFIXES]
    else:
        names = [f"{path.stem}.metadata.tsv", f"{stem}_metadata.tsv", "metadata.tsv", "meta.tsv"]
    return next(filter(Path.is_file, map(path.with_name, names)), None)


def label_array(
    name: str, vectors: Dense, total: int, metadata: Upload | None, choices: VectorChoices
) -> Loaded:
    """The first rows of an array that has `total`, beside a sheet or a list with one for each."""
    notes = []
    if len(vectors) < total:
        notes.append(f"{len(vectors):,} rows were read; the array has {total:,}.")
    if metadata is None:
        return labelled(vectors, None, choices, [*notes, UNLABELLED])
    rows = _rows(metadata, choices, notes)
    if choices.reading.header_row is None:
        rows = _with_length(rows, total, notes)
    if len(rows.table) != total:
        raise _mismatch(name, total, metadata, len(rows.table))
    return labelled(vectors, columns.first_rows(rows, len(vectors)), choices, notes)


def label_projector(
    name: str, vectors: Dense, metadata: Upload | None, choices: VectorChoices
) -> Loaded:
    """Projector metadata has a row for each vector, and a header if it has several columns."""
    size = len(vectors)
    if metadata is None:
        return labelled(vectors, None, choices, [UNLABELLED])
    is_cut = choices.first == size
    notes: list[str] = []
    if metadata.suffix in TABLES:
        rows = _rows(metadata, choices, notes)
    else:
        rows = _lines(metadata, size)
        top = columns.first_row(rows.table)
        has_spare_row = len(rows.table) == size + 1 and not is_cut
        if len(top) > 1 or (has_spare_row and top[0].strip().lower() in LABEL_COLUMNS):
            rows = columns.under_first_row(rows)
    table = rows.table
    if len(table) < size or (len(table) > size and not is_cut):
        raise _mismatch(name, size, metadata, len(table))
    names = {name.lower(): name for name in table.column_names}
    usual = next((names[name] for name in LABEL_COLUMNS if name in names), table.column_names[0])
    if not choices.text_column and not choices.kind and usual.lower() != "text":
        choices = replace(choices, kind="words")
    choices = replace(choices, text_column=choices.text_column or usual)
    return labelled(vectors, columns.first_rows(rows, size), choices, notes)


def _rows(file: Upload, choices: VectorChoices, notes: list[str]) -> Rows:
    with about(file.name):
        data = file.data
        if data.startswith(ARRAY_START):
            labels = read_array(Upload(file.name, data))
            if labels.ndim != 1:
                raise Refusal("is not a list of labels. Give one array of vectors at a time.")
            return Rows.in_order(pa.table({"column 1": strings(labels.astype(str).tolist())}))
    is_tabbed = file.suffix == ".tsv" and b"\t" in data.partition(b"\n")[0]
    if file.suffix in TABLES or is_tabbed or choices.reading != AUTOMATIC:
        rows = rows_in(file, choices, notes)
        return replace(rows, table=texts_of(rows.table, file))
    return _lines(file, 0)


def _lines(file: Upload, fewest: int) -> Rows:
    """Lines cut at tabs, with no quoting, since a word may be a quotation mark."""
    with about(file.name):
        text = to_utf8(file.data, [])
    rows = [line.split(b"\t") for line in text.removesuffix(b"\n").split(b"\n")]
    while len(rows) > max(fewest, 1) and not any(rows[-1]):
        rows.pop()
    width = len(rows[0])
    # The last cell takes what is left over, so that a stray tab loses no text.
    cells = [[*row[: width - 1], b"\t".join(row[width - 1 :])] for row in rows]
    texts = [
        strings(restored(row[at]) if at < len(row) else "" for row in cells) for at in range(width)
    ]
    return Rows.in_order(pa.table(texts, unique_names([""] * width)))


def _with_length(rows: Rows, total: int, notes: list[str]) -> Rows:
    """The number of vectors settles whether a first row is a header."""
    table = rows.table
    if len(table) == total + 1 and not columns.has_header(table):
        first = columns.first_row(table)[0]
        if first.lower() not in LABEL_COLUMNS:
            notes.append(f"The first label, “{first}”, was taken for a header.")
        return columns.under_first_row(rows)
    is_list = table.num_columns == 1 and columns.has_header(table)
    first = table.column_names[0]
    if len(table) == total - 1 and is_list and first.lower() not in LABEL_COLUMNS:
        notes.append(f"The first row, “{first}”, was taken for a label and not a header.")
        return Rows.in_order(pa.table({"column 1": strings([first, *table[0].to_pylist()])}))
    return rows


def _mismatch(name: str, size: int, metadata: Upload, labels: int) -> Refusal:
    return Refusal(
        f"{name} has {size:,} vectors but {metadata.name} has {labels:,} labels. "
        "Use the two files that were exported together."
    )
