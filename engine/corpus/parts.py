"""From sources to what each file holds: prose or a table."""

from collections.abc import Sequence
from dataclasses import replace

import pyarrow as pa

from lexiscope.engine.corpus.columns import find_name
from lexiscope.engine.corpus.formats import tables
from lexiscope.engine.corpus.formats.dispatch import Prose, read_prose
from lexiscope.engine.corpus.formats.rows import Rows
from lexiscope.engine.corpus.options import AUTOMATIC, Reading
from lexiscope.engine.corpus.sources import Source, TooLarge, Unpacker, Upload, list_files
from lexiscope.engine.errors import Refusal
from lexiscope.engine.progress import Progress, quiet

Part = Prose | Rows

MAX_NOTES = 20


def read_files(
    sources: Sequence[Source],
    reading: Reading,
    *,
    keep_markup: bool = False,
    progress: Progress = quiet,
) -> tuple[list[Part], list[str]]:
    """What the files hold, and notes that name each one that could not be read."""
    files = list_files(sources)
    unpacker = Unpacker()
    parts: list[Part] = []
    problems = []
    remarked: dict[str, list[str]] = {}  # the files of which each remark was made
    for done, source in enumerate(files):
        for file in unpacker.unpack(source):
            progress(done / len(files), "Reading files")
            remarks: list[str] = []
            try:
                parts += _read_file(file, reading, remarks, keep_markup)
            except TooLarge:
                raise
            except Refusal as problem:
                problems.append(f"{file.name} {problem}")
            else:
                for remark in remarks:
                    remarked.setdefault(remark, []).append(file.name)
    notes = problems + unpacker.notes
    notes += [f"{_each_of(names)} {remark}" for remark, names in remarked.items()]
    if not parts:
        raise Refusal(" ".join(notes[:3]) or "There are no files to read. Add some.")
    _check_choices_apply(reading, [part for part in parts if isinstance(part, Rows)])
    return parts, notes


def read_rows(source: Source, reading: Reading, notes: list[str]) -> Rows:
    """One table, with its rows' numbers and its dialect. Prose gives one column, `text`."""
    parts, remarks = read_files([source], reading)
    found = [part for part in parts if isinstance(part, Rows)]
    if found:
        wanted = reading.text_column
        holders = [rows for rows in found if find_name(rows.table.column_names, wanted)]
        best = max(holders or found, key=lambda rows: len(rows.table))
        if len(parts) > 1:
            remarks.append(f"Only {best.title} was read, of {len(parts)} sheets or files.")
    else:
        texts = [part.documents(part.unit, "en")[0] for part in parts if isinstance(part, Prose)]
        best = Rows.in_order(pa.table({"text": pa.chunked_array(texts)}))
    notes += few(remarks)
    return best


def read_table(
    source: Source,
    column: str | None = None,
    notes: list[str] | None = None,
    reading: Reading = AUTOMATIC,
) -> pa.Table:
    """A file's rows in order, every cell as text; only rows that are wholly blank are left out.

    Of several sheets it is the largest that has `column`. What the user should know of the reading
    is added to `notes`.
    """
    reading = replace(reading, text_column=column or reading.text_column)
    return read_rows(source, reading, [] if notes is None else notes).table


def few(notes: list[str]) -> list[str]:
    more = len(notes) - MAX_NOTES
    if more <= 0:
        return notes
    return [*notes[:MAX_NOTES], f"There are {more:,} more such notes."]


def _each_of(names: list[str]) -> str:
    """One file or several, as the subject of a verb in the singular."""
    if len(names) == 1:
        return names[0]
    if len(names) > MAX_NOTES:
        names = [*names[:MAX_NOTES], f"{len(names) - MAX_NOTES:,} more"]
    return f"Each of {', '.join(names[:-1])} and {names[-1]}"


def _read_file(
    file: Upload, reading: Reading, notes: list[str], keep_markup: bool
) -> Sequence[Part]:
    suffix = file.suffix
    is_plain = suffix in tables.PLAIN_SUFFIXES
    if suffix in tables.TABLE_SUFFIXES or (is_plain and reading.separator):
        return tables.read_tables(file, reading, notes)
    prose = read_prose(file, notes, encoding=reading.encoding, keep_markup=keep_markup)
    if is_plain and tables.starts_as_table(prose[0].text, reading):
        notes.clear()
        return tables.read_tables(file, reading, notes)
    return prose


def _check_choices_apply(reading: Reading, found: list[Rows]) -> None:
    if reading.sheet and not any(rows.sheets for rows in found):
        raise Refusal(f"There is no sheet “{reading.sheet}”: no workbook was read.")
    if reading.separator and not any("separator" in rows.dialect for rows in found):
        raise Refusal("A separator is for CSV and plain text, and none was read. Leave it out.")
