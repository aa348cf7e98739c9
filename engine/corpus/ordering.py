"""Metadata that has an order: numbers, years and dates. The cells themselves stay text."""

import calendar
import datetime
import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lexiscope.engine.corpus.arrays import strings, to_numpy
from lexiscope.engine.corpus.corpus import Corpus

SAMPLE = 50  # values tried before a whole column is
MOST_STRAYS = 0.1  # the share of an ordered column's values that may be something else
MISSING = {"", "n/a", "na", "nan", "null", "none", "unknown", "-", "?", "#n/a"}
MONTH_NAMES = (
    "january february march april may june july august september october november december"
)
MONTHS = {
    spelling: number
    for number, name in enumerate(MONTH_NAMES.split(), 1)
    for spelling in (name, name[:3], name[:4])
}

YEAR = re.compile(r"1\d{3}|20\d\d")
CURRENCY_OR_PERCENT = " \u00a0\u202f$£€¥%"
POINT_NUMBER = re.compile(r"[-+]?((\d+|[1-9]\d{0,2}(,\d{3})+)(\.\d*)?|\.\d+)([eE][-+]?\d{1,2})?")
COMMA_NUMBER = re.compile(r"[-+]?(\d+|[1-9]\d{0,2}([. \u00a0\u202f]\d{3})+)(,\d+)?")

TIME = (
    r"(?:(?:T|,? +)(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d)[.\d]*)?"
    r" ?(?P<half>[ap]m)? ?(?:z|utc|gmt|[-+]\d\d:?\d\d)?)?"
)
SHORT_OR_LONG_YEAR = r"(?P<year>\d{4}|\d\d)"
WEEKDAY = r"(?:[a-z]{3,6}day,? |[a-z]{3}, )?"
PLAIN_DATES = [
    r"(?P<year>1\d{3}|20\d\d)",
    r"(?P<year>\d{4})[-/](?P<month>\d\d?)",
    r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
    r"(?P<month>\d\d?)/(?P<year>\d{4})",
    r"(?P<day>\d\d?)\.(?P<month>\d\d?)\.(?P<year>\d{4})",
    rf"{WEEKDAY}(?P<day>\d\d?)(?:st|nd|rd|th)?[- ](?P<month>[a-z]+)[- ,]+{SHORT_OR_LONG_YEAR}",
    rf"{WEEKDAY}(?P<month>[a-z]+)\.? (?P<day>\d\d?)(?:st|nd|rd|th)?,? (?P<year>\d{{4}})",
    r"(?P<month>[a-z]+) (?P<year>\d{4})",
    rf"(?P<month>[a-z]+)-{SHORT_OR_LONG_YEAR}",
]
DAY_FIRST = rf"(?P<day>\d\d?)[-/](?P<month>\d\d?)[-/]{SHORT_OR_LONG_YEAR}"
MONTH_FIRST = rf"(?P<month>\d\d?)[-/](?P<day>\d\d?)[-/]{SHORT_OR_LONG_YEAR}"
EITHER_WAY = {"day-first": DAY_FIRST, "month-first": MONTH_FIRST}
SHORT_DATE_START = r"^\s*\d\d?[-/]\d\d?[-/]\d\d"
PAST_TWELVE = r"^\s*(\d\d?[-/])?(1[3-9]|2\d|3[01])[-/]"  # which can only be a day


@dataclass(frozen=True)
class Field:
    """A column of metadata. `kind` is number, year, date or label.

    `values` are its different cells: in order, or the commonest first if they are labels.
    `positions` has the number of each value, or its date in years; NaN for a label.
    `codes` has each document's place in `values`, or -1 where its cell has no place.
    """

    kind: str
    values: list[str]
    positions: NDArray[np.float64]
    codes: NDArray[np.intp]

    @property
    def ordered(self) -> bool:
        return self.kind != "label"

    @property
    def document_positions(self) -> NDArray[np.float64]:
        return np.append(self.positions, np.nan)[self.codes]


def field_of(corpus: Corpus, column: str) -> Field:
    import pyarrow.compute as pc

    encoded = pc.utf8_trim_whitespace(strings(corpus.metadata[column])).dictionary_encode()
    cells: list[str] = encoded.dictionary.to_pylist()
    codes = to_numpy(encoded.indices)
    kind, positions = _kind_and_positions(cells)
    if kind == "label":
        codes = _commonest_spellings(cells, codes)[codes]
        counts = np.bincount(codes, minlength=len(cells))
        commonest = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
        order = [place for place in commonest.tolist() if cells[place]]
    else:
        order = np.argsort(positions, kind="stable")[: np.isfinite(positions).sum()].tolist()
    rank = np.full(len(cells), -1)
    rank[order] = np.arange(len(order))
    return Field(kind, [cells[place] for place in order], positions[order], rank[codes])


def _commonest_spellings(cells: list[str], codes: NDArray[np.integer]) -> NDArray[np.intp]:
    """For each cell, the commonest that differs only in case: `north` is counted as `North`."""
    spellings: dict[str, int] = {}
    for place in np.argsort(-np.bincount(codes, minlength=len(cells)), kind="stable").tolist():
        spellings.setdefault(cells[place].casefold(), place)
    return np.array([spellings[cell.casefold()] for cell in cells], np.intp)


def ordered_columns(corpus: Corpus) -> list[str]:
    return [name for name in corpus.metadata.column_names if field_of(corpus, name).ordered]


def position(cell: str) -> float:
    """A number, or a date in years, so that both compare with 1900; NaN for anything else."""
    number = _point_number(cell)
    return _date(cell) if math.isnan(number) else number


def settle_dates(
    columns: dict[str, pa.Array], order: str | None, notes: list[str]
) -> tuple[dict[str, pa.Array], list[str]]:
    """The columns, and the names of those whose dates could be day first or month first.

    With an `order`, those are written year first, which every later step reads in one way.
    """
    unclear = [name for name, cells in columns.items() if _could_be_either_way(cells)]
    settled = dict(columns)
    for name in unclear:
        if order is None:
            notes.append(
                f"The dates in “{name}” could be day-first or month-first, so they have no order. "
                "Say which with the Dates option, as you read the file in."
            )
            continue
        encoded = columns[name].dictionary_encode()
        dates = [_year_first(cell, EITHER_WAY[order]) for cell in encoded.dictionary.to_pylist()]
        settled[name] = strings(dates).take(encoded.indices)
    return settled, unclear


def _could_be_either_way(column: pa.Array) -> bool:
    import pyarrow.compute as pc

    if not pc.match_substring_regex(column, SHORT_DATE_START).true_count:
        return False
    if pc.match_substring_regex(column, PAST_TWELVE).true_count:
        return False
    cells = pc.utf8_trim_whitespace(column).unique().to_pylist()
    present = [cell for cell in cells if cell.lower() not in MISSING]
    if not _mostly_parse(present, partial(_date, either_way=DAY_FIRST)):
        return False
    return any(_year_first(cell, DAY_FIRST) != _year_first(cell, MONTH_FIRST) for cell in present)


def _year_first(cell: str, pattern: str) -> str:
    """A cell that is no such date stays as it is."""
    found = re.fullmatch(pattern + TIME, cell.strip(), re.IGNORECASE)
    if found is None:
        return cell
    try:
        moment = _moment(found.groupdict())
    except ValueError:
        return cell
    return str(moment if found["hour"] else moment.date())


def _kind_and_positions(cells: list[str]) -> tuple[str, NDArray[np.float64]]:
    present = [cell for cell in cells if cell.lower() not in MISSING]
    for parse in (_point_number, _comma_number):
        if _mostly_parse(present, parse):
            numbers = np.array([parse(cell) for cell in cells])
            known = (cell for cell, n in zip(cells, numbers, strict=True) if not math.isnan(n))
            return "year" if all(map(YEAR.fullmatch, known)) else "number", numbers
    readings = []
    for pattern in (DAY_FIRST, MONTH_FIRST):
        parse_date = partial(_date, either_way=pattern)
        if _mostly_parse(present, parse_date):
            readings.append(np.array([parse_date(cell) for cell in cells]))
    if readings:
        most = max(np.isfinite(dates).sum() for dates in readings)
        best = [dates for dates in readings if np.isfinite(dates).sum() == most]
        # If no cell says whether 01/02/2024 is in January or February, there is no order.
        if np.array_equal(best[0], best[-1], equal_nan=True):
            return "date", best[0]
    return "label", np.full(len(cells), np.nan)


def _mostly_parse(cells: list[str], parse: Callable[[str], float]) -> bool:
    sample = cells[:: len(cells) // SAMPLE + 1]
    strays = sum(math.isnan(parse(cell)) for cell in sample)
    return bool(sample) and strays <= MOST_STRAYS * len(sample)


def _point_number(cell: str) -> float:
    bare = _without_symbols(cell)
    return float(bare.replace(",", "")) if POINT_NUMBER.fullmatch(bare) else math.nan


def _comma_number(cell: str) -> float:
    bare = _without_symbols(cell)
    if not COMMA_NUMBER.fullmatch(bare):
        return math.nan
    return float(re.sub(r"[.\s]", "", bare).replace(",", "."))


def _without_symbols(cell: str) -> str:
    return re.sub("^-[$£€¥]", "-", cell.strip(CURRENCY_OR_PERCENT))


def _date(cell: str, either_way: str | None = None) -> float:
    """`either_way` is the pattern for dates such as 01/02/2024."""
    patterns = [*PLAIN_DATES, either_way] if either_way else PLAIN_DATES
    for pattern in patterns:
        if found := re.fullmatch(pattern + TIME, cell.strip(), re.IGNORECASE):
            try:
                return _in_years(_moment(found.groupdict()))
            except ValueError:
                return math.nan
    return math.nan


def _moment(parts: dict[str, str | None]) -> datetime.datetime:
    year = int(parts["year"] or 0)
    if len(parts["year"] or "") == 2:
        year += 2000 if year < 50 else 1900
    month = parts.get("month") or "1"
    hour = int(parts["hour"] or 0)
    if half := parts["half"]:
        hour %= 12
        if half.lower() == "pm":
            hour += 12
    return datetime.datetime(
        year,
        MONTHS.get(month.lower()) or int(month),
        int(parts.get("day") or 1),
        hour,
        int(parts["minute"] or 0),
        int(parts["second"] or 0),
    )


def _in_years(moment: datetime.datetime) -> float:
    days = 366 if calendar.isleap(moment.year) else 365
    elapsed = moment - datetime.datetime(moment.year, 1, 1)
    return moment.year + elapsed / datetime.timedelta(days=days)
