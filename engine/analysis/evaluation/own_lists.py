"""A user's own analogy questions or rated pairs, from a text file, a table or a spreadsheet."""

import csv
import re
from pathlib import PurePosixPath

from lexiscope.engine.analysis.evaluation.question_sets import (
    AnalogySet,
    QuestionSet,
    SimilaritySet,
)
from lexiscope.engine.corpus.formats.tables import WORKBOOKS, read_tables
from lexiscope.engine.corpus.formats.text import to_utf8
from lexiscope.engine.corpus.options import Reading
from lexiscope.engine.corpus.sources import Source, Upload
from lexiscope.engine.errors import Refusal

MOST_BYTES = 5_000_000
FORMS = "four words (man king woman queen), or two words and a rating (tiger cat 7.4)"
RATING = re.compile(r"[-+]?(\d+([.,]\d*)?|\.\d+)(e[-+]?\d\d?)?", re.IGNORECASE)
COLUMN_NAME = re.compile(r"(word|term)?[ _]?[a-d1-4][*']?|expected|answer|target", re.IGNORECASE)

Row = list[str]


def read_list(source: Source, notes: list[str]) -> QuestionSet:
    """The list in a file, named after it. What was left out is added to `notes`."""
    file = Upload.of(source)
    name = PurePosixPath(file.name)
    remarks: list[str] = []
    try:
        if file.size > MOST_BYTES:
            raise Refusal(f"is over {MOST_BYTES // 10**6} MB, the limit for a list. Split it.")
        found = _as_list(name.stem, _rows(file, remarks), remarks)
    except Refusal as problem:
        raise Refusal(f"{name.name} {problem}") from problem
    notes += [f"{name.name} {remark}" for remark in remarks]
    return found


def _rows(file: Upload, remarks: list[str]) -> list[Row]:
    """The rows that hold anything but a comment, without their empty cells at either end."""
    if file.suffix in WORKBOOKS:
        (sheet,) = read_tables(file, Reading(header=False), remarks)
        columns = sheet.table.columns
        rows = list(map(list, zip(*(column.to_pylist() for column in columns), strict=True)))
    else:
        rows = _split(to_utf8(file.data, remarks).decode().split("\n"))
    trimmed = ("\0".join(map(str.strip, row)).strip("\0") for row in rows)
    return [row.split("\0") for row in trimmed if row and not re.match(r"#(\s|#|$)", row)]


def _split(lines: list[str]) -> list[Row]:
    """The lines cut at whichever separator gives most of them three or four cells."""

    def cut(some: list[str], mark: str) -> list[Row]:
        if mark == " ":
            return [line.split() for line in some]
        return [
            next(csv.reader([line], delimiter=mark, skipinitialspace=True), []) for line in some
        ]

    def fit(mark: str) -> int:
        return sum(sum(map(bool, row)) in (3, 4) for row in cut(lines[:200], mark))

    return cut(lines, max("\t;,| ", key=fit))


def _as_list(name: str, rows: list[Row], remarks: list[str]) -> QuestionSet:
    rated = sum(map(_is_rated, rows)) >= sum(map(_is_question, rows))
    fits = _is_rated if rated else _is_question
    sections: dict[str, list[Row]] = {}
    title = name
    for row in rows:
        line = " ".join(row)
        if line.startswith(":"):
            title = line.lstrip(": ") or name
        elif fits(row) and (sections or not all(map(COLUMN_NAME.fullmatch, row))):
            sections.setdefault(title, []).append(row)
        elif sections:
            form = "two words and a rating" if rated else "four words"
            raise Refusal(f"has a row that is not {form}: “{line[:60]}”. Mend it or remove it.")
        else:
            remarks.append(f"starts with “{line[:60]}”, which was taken for a heading.")
    if not sections:
        raise Refusal(f"holds no list. Give each row {FORMS}.")
    del remarks[5:]
    if not rated:
        return AnalogySet(name, sections)
    rows = [row for part in sections.values() for row in part]
    ratings = [float(row[2].replace(",", ".")) for row in rows]
    return SimilaritySet(name, [row[:2] for row in rows], ratings)


def _is_rated(row: Row) -> bool:
    return len(row) == 3 and all(row) and RATING.fullmatch(row[2]) is not None


def _is_question(row: Row) -> bool:
    """Four words, unless numbers follow two words, as in a table of ratings with a spare column."""
    if len(row) != 4 or not all(row):
        return False
    is_number = [RATING.fullmatch(cell) is not None for cell in row]
    return any(is_number[:2]) or not any(is_number[2:])
