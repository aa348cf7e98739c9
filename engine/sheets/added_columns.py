"""The columns to add to a sheet: their names, and their cells row by row."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.corpus.sheets import row_numbers

Columns = Mapping[str, Any]  # by name: a list or array with a value for each document, or `Filled`
Cell = str | int | float  # empty text is a blank cell


@dataclass(frozen=True)
class Filled:
    """A column that has `others`, not a blank, in the table's rows that hold no text."""

    values: Any
    others: Cell = 0.0


@dataclass(frozen=True)
class Added:
    """`rows` has the cells for each numbered row of the file, the header's among them.

    The table runs from `first_row` to `last_row`. `header_row` is 0 if it has no header.
    `textless` are those of `rows` that are no document.
    """

    names: list[str]
    rows: dict[int, tuple[Cell, ...]]
    header_row: int
    first_row: int
    last_row: int
    textless: set[int]


def added_cells(corpus: Corpus, columns: Columns, notes: list[str]) -> Added:
    """For a corpus that has the numbers of its sheet's rows."""
    assert corpus.sheet is not None and corpus.sheet_rows is not None
    names = free_names(corpus.sheet.column_names, columns, notes)
    cells = zip(*map(cells_of, columns.values()), strict=True)
    rows = dict(zip(row_numbers(corpus).tolist(), cells, strict=True))
    textless = set(corpus.sheet_rows.tolist()) - rows.keys()
    rows |= dict.fromkeys(textless, tuple(map(filler_of, columns.values())))
    header_row = corpus.dialect.get("header_row", 0)
    if header_row:
        rows[header_row] = tuple(names)
    else:
        notes.append(f"The file has no header. The added columns are: {', '.join(names)}.")
    first_row = header_row or int(corpus.sheet_rows[0])
    return Added(names, rows, header_row, first_row, int(corpus.sheet_rows[-1]), textless)


def free_names(existing: Iterable[str], wanted: Iterable[str], notes: list[str]) -> list[str]:
    """`theme (2)` if there is a `theme` or `Theme`, which a spreadsheet takes for the same."""
    taken = {name.casefold() for name in existing}
    names = []
    for stem in wanted:
        name = stem
        number = 1
        while name.casefold() in taken:
            number += 1
            name = f"{stem} ({number})"
        if name != stem:
            notes.append(f"The file has a column “{stem}” already, so the new one is “{name}”.")
        taken.add(name.casefold())
        names.append(name)
    return names


def values_of(column: Any) -> Any:
    return column.values if isinstance(column, Filled) else column


def filler_of(column: Any) -> Cell:
    return column.others if isinstance(column, Filled) else ""


def cells_of(column: Any) -> list[Cell]:
    values = values_of(column)
    listed = values.tolist() if isinstance(values, np.ndarray) else values
    return ["" if _is_missing(value) else value for value in listed]


def _is_missing(value: Any) -> bool:
    return value is None or (isinstance(value, float) and not math.isfinite(value))
