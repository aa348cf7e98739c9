"""A large, regular CSV of vectors through Arrow's reader, which never makes a string of a number.

The general reader settles the layout from the first rows. It also takes over whenever the rest
does not bear that out, since it is the one that can mend or explain an irregular file.
"""

from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from lexiscope.engine.corpus.formats.rows import Rows
from lexiscope.engine.corpus.sources import Upload

UTF8 = ("ascii", "utf-8", "utf-8-sig")
LEAST_BYTES = 200_000
OPENING_LINES = 25
LONGEST_LINE = 4_000_000
BLOCK_BYTES = 8_000_000
# A line that ends in numbers, inside a cell: what an open quotation mark makes of the next rows.
SWALLOWED_ROW = r'\d[,;\t|] ?[-+]?[\d.]+(e[-+]?\d+)?[\]"]*\n'


def opening_of(file: Upload) -> Upload:
    """The first lines, ending where no quotation mark is open."""
    lines: list[bytes] = []
    quotes = 0
    with file.open() as raw:
        while len(lines) < OPENING_LINES or (quotes % 2 and len(lines) < 100 * OPENING_LINES):
            lines.append(raw.readline(LONGEST_LINE))
            quotes += lines[-1].count(b'"')
    return Upload(file.name, b"".join(lines))


def like_opening(file: Upload, opening: Rows, vector_columns: list[str]) -> Rows | None:
    """Every row, laid out as the opening is; None if the file turns out to be less regular."""
    dialect = opening.dialect
    if len(dialect.get("separator", "")) != 1 or dialect["encoding"] not in UTF8:
        return None
    names = opening.table.column_names
    numbers = set(vector_columns) if len(vector_columns) > 1 else set()
    types = {name: pa.float32() if name in numbers else pa.large_string() for name in names}
    skipped = int(opening.numbers[0]) - 1
    parsing = csv.ParseOptions(
        delimiter=dialect["separator"],
        quote_char='"' if dialect["quoted"] else False,
        newlines_in_values=True,
        ignore_empty_lines=False,
    )
    try:
        with file.open() as raw:
            table = csv.read_csv(
                raw,
                csv.ReadOptions(column_names=names, skip_rows=skipped, block_size=BLOCK_BYTES),
                parsing,
                csv.ConvertOptions(column_types=types, null_values=[]),
            )
    except pa.ArrowInvalid:
        return None

    for place, name in enumerate(names):
        if name in vector_columns:
            continue
        cells = pc.replace_substring_regex(table[name], "\r\n?", "\n")
        if not cells.slice(0, len(opening.table)).equals(opening.table[name]):
            return None
        if pc.any(pc.match_substring_regex(cells, SWALLOWED_ROW)).as_py():
            return None
        table = table.set_column(place, name, cells)
    if not numbers and pc.min(pc.binary_length(table[vector_columns[0]])).as_py() == 0:
        return None  # perhaps a blank line, which is no row
    row_numbers = np.arange(skipped + 1, skipped + 1 + len(table), dtype=np.int64)
    return replace(opening, table=table, numbers=row_numbers)
