"""Groups counted by another column: by its values, by ranges of numbers, or by period."""

import re
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lexiscope.engine.analysis.groups.selection import moments
from lexiscope.engine.corpus.cell_values import has_formats, rows_to_hand_back
from lexiscope.engine.corpus.columns import find_name, plain_name
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.corpus.ordering import MONTH_NAMES, MONTHS, Field, field_of
from lexiscope.engine.errors import Refusal

MOST_COLUMNS = 36
FEW_VALUES = 12  # with more, numbers are put in ranges and a column is not proposed
RANGES = 5
EXAMINED_COLUMNS = 40
EXAMINED_ROWS = 500
MONTH = "month"
SHORT_DATE = re.compile(r"\d+[-/. ]+(\d+[-/. ]+\d|[A-Z][a-z]{2})")


@dataclass(frozen=True)
class CrossTable:
    """`counts[g, h]` rows of group g fall under `headings[h]`. `title` can follow "by"."""

    column: str
    title: str
    headings: list[str]
    counts: NDArray[np.int64]
    note: str = ""

    @property
    def shares(self) -> NDArray[np.float64]:
        """Each count as a share of its column."""
        shares: NDArray[np.float64] = self.counts / self.counts.sum(axis=0)
        return shares

    @property
    def shades(self) -> NDArray[np.float64]:
        """The shares from 0 to 1, scaled so that a column of a few rows does not pale the rest."""
        totals = self.counts.sum(axis=0)
        sizeable = totals >= totals.max() / 10
        shades: NDArray[np.float64] = np.minimum(1, self.shares / self.shares[:, sizeable].max())
        return shades


@dataclass(frozen=True)
class _Bins:
    """`places` has the heading of each of a field's values."""

    headings: list[str]
    places: NDArray[np.intp]
    unit: str = ""
    note: str = ""


def cross_table(corpus: Corpus, column: str, groups: NDArray[np.intp]) -> CrossTable:
    """`groups` has the number of each document's group."""
    field = _field(corpus, column)
    bins = _bins(field)
    headings = list(bins.headings)
    places = np.append(bins.places, len(headings))[field.codes]
    if (field.codes < 0).any():
        headings.append(f"No {field.kind}" if field.ordered else "Blank")
    counts = np.zeros((groups.max() + 1, len(headings)), np.int64)
    np.add.at(counts, (groups, places), 1)
    title = f"{bins.unit} of {column}" if bins.unit else column
    return CrossTable(column, title, headings, counts, bins.note)


def cross_column(corpus: Corpus, typed: str) -> str:
    """The column that the user means. If none is called month, that is the first with dates."""
    names = corpus.metadata.column_names
    name = find_name(names, typed)
    if name is not None:
        return name
    remedy = "The texts have no other column."
    if names:
        remedy = f"Choose one of: {', '.join(names[:30])}."
    if plain_name(typed) != MONTH:
        raise Refusal(f"There is no column “{typed}” to count by. {remedy}")
    for name in names:
        if _field(corpus, name).kind == "date":
            return name
    raise Refusal(f"No column holds dates that show their month, such as 2024-01-31. {remedy}")


def proposed_column(corpus: Corpus, labels: set[str]) -> str | None:
    """The first with dates in several months, or else with a few values that are not `labels`."""
    sample = corpus.select(slice(None, None, len(corpus) // EXAMINED_ROWS + 1))
    few_values = []
    for name in sample.metadata.column_names[:EXAMINED_COLUMNS]:
        field = field_of(sample, name)
        if field.kind == "date" and len(np.unique(_months(field.positions))) > 1:
            return name
        has_few = 1 < len(field.values) <= min(FEW_VALUES, len(sample) / 2)
        holds_labels = len(labels.intersection(field.values)) > 1
        if has_few and not holds_labels and field.kind != "date":
            few_values.append(name)
    return few_values[0] if few_values else None


def _field(corpus: Corpus, column: str) -> Field:
    """A workbook knows which day it shows as 01/02/24, although that text does not tell."""
    field = field_of(corpus, column)
    may_be_dates = not field.ordered and any(map(SHORT_DATE.match, field.values[:FEW_VALUES]))
    if not may_be_dates or not has_formats(corpus.dialect):
        return field
    table, rows = rows_to_hand_back(corpus)
    if column not in table.column_names:
        return field
    documents = pa.table([corpus.texts, table[column].take(rows)], ["", column])
    return field_of(replace(corpus, documents=documents), column)


def _bins(field: Field) -> _Bins:
    values = field.values
    if field.kind == "date":
        return _periods(field)
    if field.ordered and len(values) > (MOST_COLUMNS if field.kind == "year" else FEW_VALUES):
        return _ranges(field)
    if len(values) > MOST_COLUMNS:
        named = MOST_COLUMNS - 1
        note = f"“All others” joins the {len(values) - named:,} rarest values."
        places = np.minimum(np.arange(len(values)), named)
        return _Bins([*values[:named], "All others"], places, note=note)
    if all(value.lower() in MONTHS for value in values):
        headings = sorted(values, key=lambda value: MONTHS[value.lower()])
        return _Bins(headings, np.array([headings.index(value) for value in values], np.intp))
    return _Bins(values, np.arange(len(values)))


def _periods(field: Field) -> _Bins:
    months, places = np.unique(_months(field.positions), return_inverse=True)
    if len(months) == 1 and len(field.values) > 1:
        return _weeks(field)
    if len(months) <= MOST_COLUMNS:
        return _Bins(list(map(_month_name, months.tolist())), places, MONTH)
    years, places = np.unique(field.positions.astype(int), return_inverse=True)
    if len(years) > MOST_COLUMNS:
        return _ranges(field)
    note = f"The dates fall in {len(months):,} months, so they are counted by year."
    return _Bins(list(map(str, years)), places, "year", note)


def _weeks(field: Field) -> _Bins:
    """From Monday to Sunday. A heading has the first and last day that the month has of it."""
    days = moments(field.positions).astype("datetime64[D]")
    mondays = np.busday_offset(days, 0, roll="backward", weekmask="Mon")
    mondays, places = np.unique(mondays, return_inverse=True)
    month = days[0].astype("datetime64[M]")
    firsts = np.maximum(mondays, month).tolist()
    lasts = np.minimum(mondays + 6, month + 1 - np.timedelta64(1, "D")).tolist()
    name = _month_name(int(month.astype(np.int64)))
    headings = [
        f"{first.day} {name}" if first == last else f"{first.day}–{last.day} {name}"
        for first, last in zip(firsts, lasts, strict=True)
    ]
    note = "The dates fall in one month, so they are counted by week, from Monday."
    return _Bins(headings, places, "week", note)


def _months(positions: NDArray[np.float64]) -> NDArray[np.int64]:
    """Dates in years, as months since January 1970."""
    return moments(positions).astype("datetime64[M]").astype(np.int64)


def _month_name(month: int) -> str:
    return f"{MONTH_NAMES.title().split()[month % 12][:3]} {1970 + month // 12}"


def _ranges(field: Field) -> _Bins:
    """Ranges that hold about as many rows each."""
    shares = np.arange(1, RANGES) / RANGES
    tops = np.nanquantile(field.document_positions, shares, method="lower")
    _, places = np.unique(np.searchsorted(tops, field.positions), return_inverse=True)
    headings = []
    for place in range(places.max() + 1):
        within = np.flatnonzero(places == place)
        low = field.values[within[0]]
        high = field.values[within[-1]]
        headings.append(low if low == high else f"{low} to {high}")
    return _Bins(headings, places)
