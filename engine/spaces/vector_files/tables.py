"""A table that has vectors among its columns."""

from dataclasses import replace
from pathlib import PurePosixPath

import pyarrow as pa
import pyarrow.compute as pc

from lexiscope.engine.corpus.formats.records import as_text, read_parquet
from lexiscope.engine.corpus.reading import read_table
from lexiscope.engine.corpus.sources import Upload, without_compression_suffix
from lexiscope.engine.errors import Refusal
from lexiscope.engine.spaces.vector_files import cells, columns
from lexiscope.engine.spaces.vector_files.labelling import labelled
from lexiscope.engine.spaces.vector_files.loaded import Loaded, VectorChoices
from lexiscope.engine.spaces.vector_files.refusals import about


def load_table(file: Upload, choices: VectorChoices) -> Loaded:
    notes: list[str] = []
    table = table_in(file, choices.text_column, notes)
    if not len(table):
        raise Refusal(f"{file.name} has no rows. Choose a file with vectors in it.")
    if not columns.has_header(table) and len(table) > 1:
        first_row = [str(column[0].as_py()) for column in table.columns]
        if columns.numbers_its_columns(first_row):
            table = columns.under_first_row(table)
    if choices.first and choices.first < len(table):
        notes.append(f"{choices.first:,} rows were read; the table has {len(table):,}.")
        table = table.slice(0, choices.first)

    numeric = columns.numeric_columns(table)
    lists = [name for name, column in numeric.items() if column.is_list]
    if choices.vector_column:
        names = columns.chosen_vector_columns(table, numeric, choices.vector_column)
    else:
        with about(file.name):
            names = columns.propose_vector_columns(table, numeric)
    with about(file.name):
        if names[0] in lists:
            _check_whole(table, names[0])
            vectors = cells.from_lists(table[names[0]])
            vector_column = names[0]
        else:
            vectors = cells.from_columns([table[name] for name in names])
            vector_column = f"{names[0]}:{names[-1]}"

    embeddings = [name for name in lists if numeric[name].has_fractions and name not in names]
    notes += [f"Column “{name}” holds other vectors, and was left out." for name in embeddings]
    left_out = {*names, *embeddings}
    others = table.select([name for name in table.column_names if name not in left_out])
    if not others.num_columns:
        notes.append("The table has no labels, so its rows are numbered.")
    choices = replace(choices, vector_column=vector_column)
    loaded = labelled(vectors, texts_of(others, file), choices, notes)
    numbers = [name for name in numeric if name not in lists]
    return replace(loaded, vector_columns=names, list_columns=lists, number_columns=numbers)


def table_in(file: Upload, column: str | None, notes: list[str]) -> pa.Table:
    """Parquet keeps its types, so that its numbers are never spelt out and read again."""
    if file.suffix == ".txt":  # which would otherwise be read as prose
        file = Upload(f"{file.name}.tsv", file.content)
    if file.suffix != ".parquet":
        return read_table(file, column, notes)
    with about(file.name):
        return read_parquet(file.data)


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
