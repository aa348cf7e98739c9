"""JSON, JSON Lines and Parquet as tables in which every cell is text."""

import json
import re
from collections.abc import Iterator
from typing import Any

import pyarrow as pa

from lexiscope.engine.corpus.arrays import strings
from lexiscope.engine.corpus.columns import unique_names
from lexiscope.engine.corpus.formats.rows import MAX_CELLS, MAX_COLUMNS, Rows, grid_rows
from lexiscope.engine.corpus.options import Reading
from lexiscope.engine.corpus.sources import MAX_BYTES, TooLarge
from lexiscope.engine.errors import Refusal

NEXT_VALUE = re.compile(r"\S")


def json_rows(text: bytes, reading: Reading, notes: list[str]) -> Rows:
    """One row for each record. A nested field becomes a column such as `user.name`."""
    try:
        values = list(_values(text.decode()))
        rows = values if len(values) > 1 else _records(values[0], notes)
        if all(isinstance(row, list) for row in rows):
            grid = (list(map(_cell, row)) for row in rows)
            return grid_rows(enumerate(grid, 1), reading, notes)
        records = [dict(_fields(row)) for row in rows]
    except json.JSONDecodeError as problem:
        raise Refusal(
            f"is not valid JSON at line {problem.lineno:,} ({problem.msg.lower()}). Mend that line."
        ) from problem
    except RecursionError as problem:
        raise Refusal("is nested too deeply to read. Save it as a list of records.") from problem
    names = list(dict.fromkeys(name for record in records for name in record))
    if len(names) > MAX_COLUMNS or len(names) * len(records) > MAX_CELLS:
        raise Refusal(f"has {len(names):,} different fields. Save it as a list of like records.")
    columns = [strings(record.get(name, "") for record in records) for name in names]
    return Rows.in_order(pa.table(columns, unique_names(strings(names).to_pylist())))


def read_parquet(data: bytes) -> pa.Table:
    """The table with its types. A nested field becomes a column such as `user.name`."""
    from pyarrow import parquet

    try:
        file = parquet.ParquetFile(pa.BufferReader(data))
        about = file.metadata
        size = sum(about.row_group(i).total_byte_size for i in range(about.num_row_groups))
        if size > MAX_BYTES or about.num_rows * about.num_columns > MAX_CELLS:
            raise TooLarge(
                f"A Parquet file may hold {MAX_CELLS:,} cells and {MAX_BYTES / 1e9:g} GB. "
                "Use a part of it."
            )
        table = file.read()
    except (pa.ArrowException, OSError) as problem:
        raise Refusal("is not a sound Parquet file. Export it again.") from problem
    while any(pa.types.is_struct(kind) for kind in table.schema.types):
        table = table.flatten()
    return table.rename_columns(unique_names(table.column_names))


def as_text(table: pa.Table) -> pa.Table:
    return pa.table([_column_as_text(column) for column in table.columns], table.column_names)


def _column_as_text(column: pa.ChunkedArray) -> pa.Array:
    try:
        return strings(column)
    except (pa.ArrowNotImplementedError, pa.ArrowInvalid):  # lists, or bytes that are not text
        return strings(map(_cell, column.to_pylist()))


def _values(text: str) -> Iterator[Any]:
    """The one value of a JSON file, or the many of JSON Lines. Numbers stay as they were typed."""
    decoder = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=str, strict=False)
    end = 0
    while start := NEXT_VALUE.search(text, end):
        value, end = decoder.raw_decode(text, start.start())
        yield value


def _records(value: Any, notes: list[str]) -> list[Any]:
    """The rows of one JSON value, in any of the shapes that tables are saved in."""
    if not isinstance(value, dict) or not value:
        return value if isinstance(value, list) else [value]
    match value:
        case {"columns": [*names], "data": [[*_], *_] as rows}:
            return [names, *rows]
    parts = list(value.values())
    lists = [part for part in parts if isinstance(part, list) and part]
    listed = [part for part in lists if isinstance(part[0], dict)]
    if listed:  # {"data": [{...}]}
        longest = max(listed, key=len)
        if others := sum(map(len, listed)) - len(longest):
            notes.append(f"has {others:,} record(s) in lists other than its longest: left out.")
        return longest
    if len(lists) == len(parts) and len(set(map(len, lists))) == 1:  # {"text": [...]}
        return [dict(zip(value, row, strict=True)) for row in zip(*lists, strict=True)]
    if all(isinstance(part, dict) for part in parts):
        keys = dict.fromkeys(key for part in parts for key in part)
        if keys and all(map(str.isdigit, keys)):  # {"text": {"0": ...}}, as pandas writes
            return [{name: part.get(key) for name, part in value.items()} for key in keys]
        if len(parts) == 1:  # a wrapper round one of the other shapes
            return _records(parts[0], notes)
        return [{"key": key, **part} for key, part in value.items()]
    if all(isinstance(part, str) and " " in part for part in parts) and "text" not in value:
        return [{"key": key, "text": part} for key, part in value.items()]
    return [value]


def _fields(record: Any, path: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(record, dict):
        for name, value in record.items():
            yield from _fields(value, f"{path}.{name}" if path else name)
    else:
        yield path or "text", _cell(record)


def _cell(value: Any) -> str:
    match value:
        case None | bytes():
            return ""
        case bool():
            return str(value).lower()
        case list() | tuple():
            return ", ".join(map(_cell, value))
        case dict():
            return _cell(list(value.values()))
    return str(value)
