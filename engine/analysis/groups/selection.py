"""Documents chosen by their metadata: values, or ranges such as `1900 to 1950`."""

import math
import re
from collections.abc import Sequence
from pathlib import PurePath

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.corpus.columns import column_named
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.corpus.formats.tables import TABLE_SUFFIXES
from lexiscope.engine.corpus.ordering import Field, field_of, position
from lexiscope.engine.errors import Refusal

NUMBERING = "document number"  # a column that every corpus has
FILE = "file"
DOCUMENT = "document"
FEWEST_FILES = 10  # with fewer, a test that counted each file once could find next to nothing
OPEN_RANGE = re.compile(r"(?i)(before|from|since|after|until) +(.+)")
DECADE = re.compile(r"(?i)(?:the +)?(\d\d[1-9])0['’]?s")
CLOSED_RANGES = (re.compile(r"(?i)(.+?) *(?:\.\.|–| to ) *(.+)"), re.compile(r"(\d+) ?- ?(\d+)"))
RANGE_HINT = "Give a number or a date, or a range: 1900 to 1950, before 1900, from 2020-03-01."

Mask = NDArray[np.bool_]


def column_of(corpus: Corpus, typed: str) -> str:
    """The column that the user means."""
    if typed == NUMBERING:
        return typed
    if not corpus.metadata.num_columns:
        raise Refusal(f"There is no column “{typed}”, nor any other. Use “{NUMBERING}”.")
    return column_named(corpus.metadata, typed)


def field_named(corpus: Corpus, column: str) -> Field:
    if column == NUMBERING and column not in corpus.metadata.column_names:
        rows = np.arange(len(corpus))
        numbers = list(map(str, range(1, len(corpus) + 1)))
        return Field("number", numbers, (rows + 1).astype(np.float64), rows)
    return field_of(corpus, column_of(corpus, column))


def selected(field: Field, choices: Sequence[str]) -> Mask:
    """The documents that have any of these values, or lie in any of these ranges."""
    places = {value: place for place, value in enumerate(field.values)}
    wanted = np.zeros(len(field.values) + 1, bool)  # the last is for documents without a value
    for choice in map(str.strip, choices):
        if choice in places:
            wanted[places[choice]] = True
        elif field.ordered:
            wanted[:-1] |= _in_range(field, choice)
        else:
            wanted[:-1] |= _in_any_case(field, choice)
    return wanted[field.codes]


def unit_column(corpus: Corpus, asked: str | None) -> str:
    """What counts as one text: `DOCUMENT`, or a column. Parts of one file are not independent."""
    if asked is not None:
        return asked if asked == DOCUMENT else column_of(corpus, asked)
    if FILE not in corpus.metadata.column_names:
        return DOCUMENT
    files = len(field_of(corpus, FILE).values)
    return FILE if FEWEST_FILES <= files < len(corpus) else DOCUMENT


def few_prose_files(corpus: Corpus) -> NDArray[np.intp] | None:
    """Each document's file, if the documents are parts of a few texts. Rows of tables are not."""
    if FILE not in corpus.metadata.column_names or corpus.sheet is not None:
        return None
    files = field_of(corpus, FILE)
    if not 1 < len(files.values) < min(FEWEST_FILES, len(corpus)):
        return None
    if all(PurePath(name).suffix.lower() in TABLE_SUFFIXES for name in files.values):
        return None
    return files.codes


def units_of(corpus: Corpus, unit: str) -> NDArray[np.intp]:
    """A number for each document, shared by those that are one text. A blank cell stands alone."""
    own = np.arange(len(corpus))
    if unit == DOCUMENT:
        return own
    field = field_named(corpus, unit)
    return np.where(field.codes >= 0, field.codes, len(field.values) + own)


def moments(positions: NDArray[np.float64]) -> NDArray[np.datetime64]:
    """Dates in years, as NumPy's dates to the second."""
    years = (positions.astype(np.int64) - 1970).astype("datetime64[Y]")
    start = years.astype("datetime64[s]")
    length = ((years + 1).astype("datetime64[s]") - start).astype(np.int64)
    found: NDArray[np.datetime64] = start + np.rint(positions % 1 * length).astype(np.int64)
    return found


def _in_any_case(field: Field, choice: str) -> Mask:
    same = np.array([value.casefold() == choice.casefold() for value in field.values], bool)
    if not same.any():
        some = ", ".join(value[:40] for value in field.values[:12]) or "none"
        raise Refusal(f"No document has the value “{choice[:60]}”. The commonest are: {some}.")
    return same


def _in_range(field: Field, choice: str) -> Mask:
    if found := OPEN_RANGE.fullmatch(choice):
        signs = _compared(field, found[2])
        sides = {"before": signs < 0, "until": signs <= 0, "from": signs >= 0, "after": signs > 0}
        sides["since"] = sides["from"]
        return sides[found[1].lower()]
    low = high = choice
    if found := DECADE.fullmatch(choice):
        low, high = f"{found[1]}0", f"{found[1]}9"
    elif math.isnan(position(choice)):
        for pattern in CLOSED_RANGES:
            if found := pattern.fullmatch(choice):
                low, high = found.groups()
                break
    return (_compared(field, low) >= 0) & (_compared(field, high) <= 0)


def _compared(field: Field, bound: str) -> NDArray[np.float64]:
    """Below, at or above 0 for each value. Every moment of 2020 is at `2020`.

    One of the column's own cells is read as the column is, which settles 01/02/2024.
    """
    place = field.positions[field.values.index(bound)] if bound in field.values else position(bound)
    if math.isnan(place) or (field.kind == "date" and not 1 <= place < 10_000):
        raise Refusal(f"“{bound[:60]}” has no place in this column. {RANGE_HINT}")
    if field.kind != "date" or ":" in bound:
        return field.positions - place
    parts = len(re.findall(r"\w+", bound))
    precision = {1: "datetime64[Y]", 2: "datetime64[M]"}.get(parts, "datetime64[D]")
    dates = moments(np.append(field.positions, place)).astype(precision).astype(np.float64)
    differences: NDArray[np.float64] = dates[:-1] - dates[-1]
    return differences
