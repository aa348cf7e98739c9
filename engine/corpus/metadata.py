"""The metadata of documents: their own columns, their files' names, and a sheet about the files."""

import datetime
import posixpath
import re
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

import numpy as np
import pyarrow as pa

from lexiscope.engine.corpus.arrays import cut, strings, to_arrow
from lexiscope.engine.corpus.columns import unique_names
from lexiscope.engine.corpus.formats.rows import Rows
from lexiscope.engine.corpus.options import Reading
from lexiscope.engine.corpus.parts import Part, read_rows
from lexiscope.engine.corpus.sources import Source
from lexiscope.engine.errors import Refusal

Piece = tuple[pa.Array, dict[str, pa.Array]]  # one part's texts, and its other columns

SUFFIXES = re.compile(r"(?i)(\.[a-z][a-z0-9]{0,7})?(\.(gz|bz2|xz))?$")
DATE_IN_NAME = re.compile(r"(?<!\d)(1[4-9]\d\d|20\d\d)(?:([-_.]?)(\d\d)\2(\d\d))?(?!\d)")
DATED_SHARE = 0.75  # of the files; where fewer names hold a year, those are only numbers


def corpus_name(sources: Sequence[Source]) -> str:
    """A name to propose: the file's without its suffix, or their folder's."""
    first = PurePosixPath(sources[0].name)
    name = SUFFIXES.sub("", first.name) or first.name
    if len(sources) == 1:
        return name
    if len(first.parts) > 1:
        return first.parts[0]
    return f"{name} and {len(sources) - 1} more"


def take_metadata_sheet(
    parts: list[Part], reading: Reading, notes: list[str]
) -> tuple[list[Part], Rows | None]:
    """The parts that hold text, and the sheet about them: the chosen one, or else a lone table
    among them that names most of the others."""
    tables = [part for part in parts if isinstance(part, Rows)]
    if reading.metadata is not None:
        sheet = read_rows(reading.metadata, Reading(), notes)
        others = [
            part for part in parts if not (isinstance(part, Rows) and part.data == sheet.data)
        ]
        if not others:
            raise Refusal(
                "The sheet of metadata is the only file. Add the files that it describes."
            )
        return others, sheet
    others = [part for part in parts if not isinstance(part, Rows)]
    if len(tables) == 1 and len(others) > 1 and not reading.text_column:
        column, rows = _matches(tables[0].table, [part.name for part in others])
        is_numbering = all(map(str.isdecimal, tables[0].table[column].to_pylist()))
        has_text = "text" in map(str.lower, tables[0].table.column_names)
        if (rows >= 0).mean() > 0.5 and not is_numbering and not has_text:
            return others, tables[0]
    return parts, None


def joined_metadata(
    parts: list[Part], pieces: list[Piece], sheet: Rows | None, notes: list[str]
) -> dict[str, pa.Array]:
    """Other columns, matched by name in any case; the sheet's; then what the files' names tell."""
    lengths = [len(texts) for texts, _ in pieces]
    names: dict[str, str] = {}
    columns: dict[str, dict[int, pa.Array]] = {}
    for number, (_, others) in enumerate(pieces):
        for name, cells in others.items():
            key = name.casefold()
            while number in columns.get(key, {}):  # "Id" beside "id" in one table
                key += " "
            names.setdefault(key, name)
            columns.setdefault(key, {})[number] = cells
    arrays = [_filled(column, lengths) for column in columns.values()]

    files = [part.name for part in parts]
    by_part = _from_sheet(sheet, files, notes) if sheet else {}
    taken = {*names, *map(str.casefold, by_part)}
    for name, values in (_origins(parts) | _dates(files)).items():
        by_part[f"{name} of file" if name in taken else name] = values
    if by_part:
        part_of = to_arrow(np.repeat(np.arange(len(parts)), lengths))
        arrays += [strings(values).take(part_of) for values in by_part.values()]
    return dict(zip(unique_names([*names.values(), *by_part]), arrays, strict=True))


def _filled(column: dict[int, pa.Array], lengths: list[int]) -> pa.Array:
    """A column over all parts, blank in those that lack it."""
    cells = [
        column[n] if n in column else cut(b"", [0] * (size + 1)) for n, size in enumerate(lengths)
    ]
    return strings(pa.chunked_array(cells))


def _origins(parts: list[Part]) -> dict[str, list[str]]:
    """File, folder and sheet, where they vary."""
    folders = [posixpath.dirname(part.name).split("/") for part in parts]
    shared = len(posixpath.commonprefix(folders))
    origins = {
        "file": [posixpath.basename(part.name) for part in parts],
        "folder": ["/".join(folder[shared:]) for folder in folders],
        "sheet": [part.sheet if isinstance(part, Rows) else "" for part in parts],
    }
    return {name: values for name, values in origins.items() if len(set(values)) > 1}


def _dates(files: list[str]) -> dict[str, list[str]]:
    """The years and dates in names such as `1789-Washington.txt` and `notes 2024-03-01.txt`."""
    found = [_date_in(posixpath.basename(file)) for file in files]
    columns = {
        "year": [date[:4] for date in found],
        "date": [date if len(date) > 4 else "" for date in found],
    }
    return {
        name: values
        for name, values in columns.items()
        if len(set(files)) > 1 and sum(map(bool, values)) >= DATED_SHARE * len(files)
    }


def _date_in(name: str) -> str:
    found = DATE_IN_NAME.search(name)
    if found is None:
        return ""
    year, mark, month, day = found.groups()
    try:
        return datetime.date(int(year), int(month), int(day)).isoformat() if month else year
    except ValueError:
        return year if mark else ""


def _from_sheet(sheet: Rows, files: list[str], notes: list[str]) -> dict[str, list[str]]:
    """The sheet's other columns, with a cell for each file."""
    key, rows = _matches(sheet.table, files)
    title = posixpath.basename(sheet.title) or "The sheet of metadata"
    unmatched = [file for file, row in zip(files, rows, strict=True) if row < 0]
    if len(unmatched) == len(files):
        raise Refusal(
            f"No column of {title} names any of the files. "
            f"Add one with names such as {posixpath.basename(files[0])}."
        )
    note = f"{title} is joined as metadata to {len(files) - len(unmatched):,} file(s), by “{key}”."
    if unmatched:
        note += f" {len(unmatched):,} file(s) have no row, from {posixpath.basename(unmatched[0])}."
    unused = np.setdiff1d(np.arange(len(sheet.table)), rows)
    if len(unused):
        first = sheet.numbers[unused[0]]
        note += f" {len(unused):,} row(s) name no file or repeat one, from row {first:,}."
    notes.insert(0, note)
    columns = sheet.table.drop_columns(key).to_pydict()
    return {
        name: [cells[row] if row >= 0 else "" for row in rows] for name, cells in columns.items()
    }


def _matches(table: pa.Table, files: list[str]) -> tuple[str, np.ndarray]:
    """The column that names most files, and each file's first row in it, or -1."""
    spellings = [list(_spellings(file)) for file in files]
    matches = {}
    for column in table.column_names:
        row_of: dict[str, int] = {}
        for row, cell in enumerate(table[column].to_pylist()):
            row_of.setdefault(_plain_path(cell), row)
        found = (next((row_of[name] for name in own if name in row_of), -1) for own in spellings)
        matches[column] = np.fromiter(found, np.int64)
    best = max(matches, key=lambda column: np.count_nonzero(matches[column] >= 0))
    return best, matches[best]


def _spellings(file: str) -> Iterator[str]:
    """The ways to name a file, fullest first: with some of its folders, with its suffix or not."""
    steps = _plain_path(file).split("/")
    for start in range(len(steps)):
        path = "/".join(steps[start:])
        yield path
        yield posixpath.splitext(path)[0]


def _plain_path(path: str) -> str:
    path = unicodedata.normalize("NFC", path.strip()).casefold()
    return path.replace("\\", "/").removeprefix("./")
