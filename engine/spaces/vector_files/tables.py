"""A table that has vectors among its columns."""

from dataclasses import replace
from pathlib import PurePosixPath

import pyarrow as pa
import pyarrow.compute as pc

from lexiscope.engine.corpus.formats.records import as_text, read_parquet
from lexiscope.engine.corpus.formats.rows import Rows
from lexiscope.engine.corpus.parts import read_rows
from lexiscope.engine.corpus.sources import Upload, without_compression_suffix
from lexiscope.engine.errors import Refusal
from lexiscope.engine.spaces.vector_files import cells, columns, kinds, large_csv
from lexiscope.engine.spaces.vector_files.labelling import labelled
from lexiscope.engine.spaces.vector_files.loaded import Loaded, VectorChoices
from lexiscope.engine.spaces.vector_files.refusals import about


def load_table(file: Upload, choices: VectorChoices) -> Loaded:
    notes: list[str] = []
    rows = _large_csv_rows(file, choices, notes) or _headed_rows(file, choices, notes)
    if choices.first and choices.first < len(rows.table):
        notes.append(f"{choices.first:,} rows were read; the table has {len(rows.table):,}.")
        rows = columns.first_rows(rows, choices.first)

    table = rows.table
    numeric = columns.numeric_columns(table)
    lists = [name for name, column in numeric.items() if column.is_list]
    names = _vector_columns(file, table, numeric, choices)
    with about(file.name):
        if names[0] in lists:
            _check_whole(table, names[0])
            vectors = cells.from_lists(table[names[0]])
            vector_column = names[0]
        else:
            vectors = cells.from_columns([table[name] for name in columns.in_order(names)])
            vector_column = f"{names[0]}:{names[-1]}"

    embeddings = [name for name in lists if numeric[name].has_fractions and name not in names]
    notes += [f"Column “{name}” holds other vectors, and was left out." for name in embeddings]
    left_out = {*names, *embeddings}
    others = table.select([name for name in table.column_names if name not in left_out])
    if not others.num_columns:
        notes.append("The table has no labels, so its rows are numbered.")
    choices = replace(choices, vector_column=vector_column)
    loaded = labelled(vectors, replace(rows, table=texts_of(others, file)), choices, notes)
    numbers = [name for name in numeric if name not in lists]
    outline = replace(
        loaded.outline, vector_columns=names, list_columns=lists, number_columns=numbers
    )
    return replace(loaded, outline=outline)


def _headed_rows(file: Upload, choices: VectorChoices, notes: list[str]) -> Rows:
    rows = rows_in(file, choices, notes)
    if not len(rows.table):
        raise Refusal(f"{file.name} has no rows. Choose a file with vectors in it.")
    may_have_header = choices.reading.header_row is None and len(rows.table) > 1
    is_unnamed = may_have_header and not columns.has_header(rows.table)
    if is_unnamed and kinds.numbers_its_columns(columns.first_row(rows.table)):
        notes[:] = [note for note in notes if "no header" not in note]
        return columns.under_first_row(rows)
    return rows


def _large_csv_rows(file: Upload, choices: VectorChoices, notes: list[str]) -> Rows | None:
    if file.suffix not in kinds.TABBED | {".csv"} or file.size < large_csv.LEAST_BYTES:
        return None
    remarks: list[str] = []
    try:
        opening = _headed_rows(large_csv.opening_of(file), choices, remarks)
        numeric = columns.numeric_columns(opening.table)
        names = _vector_columns(file, opening.table, numeric, choices)
    except Refusal:
        return None
    rows = large_csv.like_opening(file, opening, names)
    if rows is not None:
        notes += remarks
    return rows


def _vector_columns(
    file: Upload, table: pa.Table, numeric: dict[str, columns.Numeric], choices: VectorChoices
) -> list[str]:
    if choices.vector_column:
        return columns.chosen_vector_columns(table, numeric, choices.vector_column)
    with about(file.name):
        return columns.propose_vector_columns(table, numeric)


def rows_in(file: Upload, choices: VectorChoices, notes: list[str]) -> Rows:
    """Parquet keeps its types, so that its numbers are never spelt out and read again."""
    if file.suffix == ".parquet":
        with about(file.name):
            return Rows.in_order(read_parquet(file.data))
    reading = replace(choices.reading, text_column=choices.text_column)
    if file.suffix == ".txt" and reading.separator is None:  # or it would be read as prose
        reading = replace(reading, separator="tab")
    return read_rows(file, reading, notes)


def texts_of(table: pa.Table, file: Upload) -> pa.Table:
    """Every cell as text, less the apostrophe that keeps a CSV's `=` or `@` from being run."""
    table = as_text(table)
    if PurePosixPath(without_compression_suffix(file.name)).suffix.lower() != ".csv":
        return table
    plain = [
        pc.replace_substring_regex(column, r"^'([\t\r]|\s*[=+\-@])", r"\1")
        for column in table.columns
    ]
    return pa.table(plain, table.column_names)


def _check_whole(table: pa.Table, name: str) -> None:
    opening = table[name].slice(0, columns.SAMPLE_ROWS).to_pylist()
    if any(isinstance(cell, str) and "..." in cell for cell in opening):
        raise Refusal(
            f"has “...” in place of most numbers in column “{name}”, as NumPy prints a long "
            "array. Save the vectors as lists, with .tolist(), or as Parquet."
        )
