"""Which columns of a table hold its vectors."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby

import pyarrow as pa

from lexiscope.engine.corpus.columns import column_named, unique_names
from lexiscope.engine.corpus.formats.rows import Rows
from lexiscope.engine.errors import Refusal
from lexiscope.engine.spaces.vector_files.cells import NUMBER, WRAPPER, is_list_type

SAMPLE_ROWS = 20
UNNAMED = re.compile(r"column \d+")
MISSING = {"", "none", "nan", "null", "na", "n/a"}
GAP = r"(?:\s*[,;|]\s*|\s+)"
BRACKETED = re.compile(rf"[\[({{][\[({{\s'\"]*{NUMBER}[)'\"]*{GAP}['\"]?{NUMBER}")
BARE = re.compile(rf"{NUMBER}\)?{GAP}{NUMBER}\)?{GAP}{NUMBER}")
ONE_NUMBER = re.compile(NUMBER)
FRACTION = re.compile(r"\.\d*[1-9]|\d[eE]-")


@dataclass(frozen=True)
class Numeric:
    """A column whose cells are numbers, or lists of about `width` numbers."""

    name: str
    is_list: bool
    width: int
    has_fractions: bool


def numeric_columns(table: pa.Table) -> dict[str, Numeric]:
    """Judged by the first cells that are filled."""
    found = map(_numeric, table.column_names, table.columns)
    return {column.name: column for column in found if column}


def propose_vector_columns(table: pa.Table, numeric: dict[str, Numeric]) -> list[str]:
    """The widest column of lists or run of columns. Whole numbers are likelier ids or ratings."""

    def rank(run: list[Numeric]) -> tuple[bool, int]:
        width = sum(column.width for column in run)
        if len({_stem(column.name) for column in run}) == 1:
            width *= 2  # so that d0 to d7 are not joined by the price beside them
        return any(column.has_fractions for column in run), width

    candidates = [[column] for column in numeric.values() if column.is_list]
    candidates += [run for run in _runs(table.column_names, numeric) if len(run) > 1]
    if not candidates:
        raise Refusal(
            "is not a vector file: it has no column of lists such as [0.1, 0.2], and no run of "
            f"columns of numbers. Its columns are: {', '.join(table.column_names[:30])}."
        )
    names = [column.name for column in max(candidates, key=rank)]
    if len(names) > 1:
        _check_family(table, names, numeric)
    return names


def _check_family(table: pa.Table, names: list[str], numeric: dict[str, Numeric]) -> None:
    """A column that is named like the vector's and nearly numeric must not just drop out of it."""
    for name in table.column_names:
        if name in numeric or _stem(name) != _stem(names[0]) or UNNAMED.fullmatch(name):
            continue
        odd = [cell for cell in _filled_cells(table[name]) if not ONE_NUMBER.fullmatch(cell)]
        if odd and all(len(cell) < 40 and re.search(r"\d[.,]\d", cell) for cell in odd):
            raise Refusal(f"has “{odd[0]}” in column “{name}”. Write its cells as plain numbers.")


def in_order(names: list[str]) -> list[str]:
    """`d2` before `d10`, however the columns were sorted."""
    if len(set(map(_stem, names))) > 1:
        return names
    return sorted(names, key=lambda name: list(map(int, re.findall(r"\d+", name))))


def chosen_vector_columns(table: pa.Table, numeric: dict[str, Numeric], typed: str) -> list[str]:
    """The column called `typed`, or all those of a range such as `d0:d299`."""
    names = table.column_names
    if ":" not in typed or typed in names:
        name = column_named(table, typed)
        if name not in numeric or not numeric[name].is_list:
            raise Refusal(
                f"Column “{name}” does not hold lists of numbers. Choose one that does, or a "
                "range of columns such as d0:d299."
            )
        return [name]
    colons = [at for at, letter in enumerate(typed) if letter == ":"]
    colon = next((at for at in colons if typed[:at] in names), colons[0])
    ends = [names.index(column_named(table, end)) for end in (typed[:colon], typed[colon + 1 :])]
    chosen = names[min(ends) : max(ends) + 1]
    for name in chosen:
        if name not in numeric or numeric[name].is_list:
            raise Refusal(f"Column “{name}” does not hold numbers. Choose a range without it.")
    return chosen


def has_header(table: pa.Table) -> bool:
    return not all(map(UNNAMED.fullmatch, table.column_names))


def first_row(table: pa.Table) -> list[str]:
    return [str(column[0].as_py()) for column in table.columns]


def under_first_row(rows: Rows) -> Rows:
    """The table with its first row as its header."""
    table = rows.table.slice(1).rename_columns(unique_names(first_row(rows.table)))
    dialect = rows.dialect | {"header_row": int(rows.numbers[0])}
    return replace(rows, table=table, numbers=rows.numbers[1:], dialect=dialect)


def first_rows(rows: Rows, count: int) -> Rows:
    return replace(rows, table=rows.table.slice(0, count), numbers=rows.numbers[:count])


def _numeric(name: str, column: pa.ChunkedArray) -> Numeric | None:
    cells = _filled_cells(column)
    if not cells:
        return None
    is_typed = is_list_type(column.type)
    lists = [WRAPPER.sub("", cell) for cell in cells if is_typed or _is_list(cell)]
    if 2 * len(lists) > len(cells):
        width = len(ONE_NUMBER.findall(lists[0]))
        return Numeric(name, True, width, any(map(FRACTION.search, lists)))
    plain = [cell.replace(",", ".").replace("−", "-") for cell in cells]
    numbers = list(filter(ONE_NUMBER.fullmatch, plain))
    if 2 * len(numbers) > len(cells):
        return Numeric(name, False, 1, any(map(FRACTION.search, numbers)))
    return None


def _filled_cells(column: pa.ChunkedArray) -> list[str]:
    if pa.types.is_nested(column.type) and not is_list_type(column.type):
        return []
    filled: list[str] = []
    start, step = 0, SAMPLE_ROWS
    while start < len(column) and len(filled) < SAMPLE_ROWS:
        cells = (str(cell).strip() for cell in column.slice(start, step).to_pylist())
        filled += [cell for cell in cells if cell[:5].lower() not in MISSING]
        start += step
        step = min(2 * step, 1000)
    return filled[:SAMPLE_ROWS]


def _is_list(cell: str) -> bool:
    opening = WRAPPER.sub("", cell[:200])
    if BRACKETED.match(opening):
        return True
    return bool(BARE.match(opening)) and not re.search(r"[^\W\deE]", opening[:100])


def _runs(names: list[str], numeric: dict[str, Numeric]) -> Iterator[list[Numeric]]:
    """Neighbouring columns of numbers that are named alike, or that all hold fractions."""
    single = {name: column for name, column in numeric.items() if not column.is_list}
    for stem, group in groupby(names, lambda name: _stem(name) if name in single else None):
        if stem is not None:
            yield _without_unnamed_ids([single[name] for name in group])
    for chosen, group in groupby(names, lambda name: name in single and single[name].has_fractions):
        if chosen:
            yield [single[name] for name in group]


def _without_unnamed_ids(run: list[Numeric]) -> list[Numeric]:
    """With no header to tell them apart, whole numbers before or after fractions are not theirs."""
    fractions = [at for at, column in enumerate(run) if column.has_fractions]
    if fractions and UNNAMED.fullmatch(run[0].name):
        return run[fractions[0] : fractions[-1] + 1]
    return run


def _stem(name: str) -> str:
    return re.sub(r"\d+", "", name)
