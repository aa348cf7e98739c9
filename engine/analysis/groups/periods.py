"""A corpus laid out in periods: by a column of dates or numbers, or in its own order."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.analysis.groups.selection import DOCUMENT, field_named, moments, units_of
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.corpus.ordering import Field
from lexiscope.engine.errors import Refusal

ORDER = "place in the corpus"
MOST_PERIODS = 200
USUAL_PERIODS = 25
TEXTS_A_PERIOD = 4
FEWEST_DOCUMENTS = 40  # fewer are followed in passages, where there are no dates
PASSAGE = "passage"
PASSAGES = 100
WEEK = 7
MONDAY = 4  # the first, in days from 1 January 1970
CALENDAR_STEPS = (("D", 1), ("D", WEEK), ("M", 1), ("M", 3))

Numbers = NDArray[np.float64]


@dataclass(frozen=True)
class Timeline:
    """`offsets` cut the tokens into pieces, which are documents or passages.

    `texts` has each piece's text, or -1 if it has no date, and `periods` each text's period.
    `middles` are the periods' places on an axis: numbers, or dates in ISO form.
    """

    offsets: NDArray[np.int64]
    texts: NDArray[np.intp]
    periods: NDArray[np.intp]
    labels: list[str]
    middles: list[float] | list[str]
    unit: str

    def by_text(self, amounts: NDArray[np.number]) -> Numbers:
        """The sum over each text's pieces."""
        return np.bincount(self.texts + 1, amounts, len(self.periods) + 1)[1:].astype(np.float64)


def timeline_of(corpus: Corpus, column: str, unit: str, most: int | None = None) -> Timeline:
    """At most `most` periods of one round length. Those without text are left out."""
    if column == ORDER:
        return _in_order(corpus, unit, most or 10)
    field = field_named(corpus, column)
    if not field.ordered:
        raise Refusal(f"“{column}” holds no dates or numbers. Use another column, or “{ORDER}”.")
    dated = (field.codes >= 0) & (np.diff(corpus.offsets) > 0)
    if not dated.any():
        raise Refusal(f"No document with words in it has a “{column}”. Use another column.")
    units = units_of(corpus, unit)[dated]
    if most is None:
        count = np.count_nonzero(np.bincount(units))
        most = int(np.clip(count // TEXTS_A_PERIOD, 4, USUAL_PERIODS))
    period_of_value, labels, middles = _periods(field, most)
    periods = period_of_value[field.codes[dated]]
    used = np.bincount(periods, minlength=len(labels)) > 0
    periods = (np.cumsum(used) - 1)[periods]
    texts = np.full(len(corpus), -1)
    if unit == DOCUMENT:
        texts[dated] = np.arange(len(periods))
    else:
        texts[dated], periods = _joined(units, periods)
    kept = np.flatnonzero(used)
    labels = [labels[period] for period in kept]
    return Timeline(corpus.offsets, texts, periods, labels, middles[kept].tolist(), unit)


def _joined(
    units: NDArray[np.intp], periods: NDArray[np.intp]
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Each document's text, which is what its unit has in one period; and each text's period."""
    count = periods.max() + 1
    pairs, texts = np.unique(units * count + periods, return_inverse=True)
    return texts, pairs % count


def _in_order(corpus: Corpus, unit: str, count: int) -> Timeline:
    size = len(corpus.tokens)
    if not size:
        raise Refusal("This corpus has no words. Choose another.")
    offsets = corpus.offsets
    if len(corpus) < FEWEST_DOCUMENTS:
        offsets = np.linspace(0, size, max(PASSAGES, count) + 1).astype(np.int64)
        unit = PASSAGE
    filled = np.diff(offsets) > 0
    middles = (offsets[:-1] + offsets[1:])[filled] // 2
    used, periods = np.unique(middles * count // size, return_inverse=True)
    texts = np.where(filled, np.cumsum(filled) - 1, -1)
    if unit not in (DOCUMENT, PASSAGE):
        texts[filled], periods = _joined(units_of(corpus, unit)[filled], periods)
    width = 100 / count
    labels = [f"{place * width:.3g}% to {(place + 1) * width:.3g}%" for place in used]
    return Timeline(offsets, texts, periods, labels, ((used + 0.5) * width).tolist(), unit)


def _periods(field: Field, most: int) -> tuple[NDArray[np.intp], list[str], NDArray]:
    """Each value's period, and each period's label and middle."""
    positions = field.positions
    if field.kind == "date":
        for unit, step in CALENDAR_STEPS:
            ticks = moments(positions).astype(f"datetime64[{unit}]").astype(np.int64)
            starts = ticks - (ticks - (MONDAY if step == WEEK else 0)) % step
            if (starts[-1] - starts[0]) // step < most:
                return _calendar_periods(starts, unit, step)
        positions = np.floor(positions)
    elif len(positions) <= min(most, 12):
        different, first, places = np.unique(positions, return_index=True, return_inverse=True)
        return places, [field.values[at] for at in first], different
    is_whole = bool((positions % 1 == 0).all())
    width = _round_width(positions[0], positions[-1], most, is_whole)
    numbers, places = np.unique(np.floor(positions / width + 1e-9), return_inverse=True)
    lows = np.maximum(numbers * width, positions[0])
    highs = (numbers + 1) * width
    if is_whole:
        highs -= 1
    highs = np.minimum(highs, positions[-1])
    labels = [_span(f"{low:.12g}", f"{high:.12g}") for low, high in zip(lows, highs, strict=True)]
    return places, labels, (lows + highs) / 2


def _calendar_periods(
    starts: NDArray[np.int64], unit: str, step: int
) -> tuple[NDArray[np.intp], list[str], NDArray]:
    numbers, places = np.unique(starts, return_inverse=True)
    lows = numbers.astype(f"datetime64[{unit}]")
    labels = [_span(str(low), str(low + step - 1)) for low in lows]
    return places, labels, (lows + step // 2).astype("datetime64[D]").astype(str)


def _round_width(low: float, high: float, most: int, is_whole: bool) -> float:
    """The narrowest of 1, 2, 5, 10, 20 and so on that gives at most so many periods."""
    power = 10.0 ** np.floor(np.log10(max(high - low, 1e-9) / most))
    if is_whole:
        power = max(power, 1)
    widths = (power * factor for factor in (1, 2, 5, 10, 20, 50, 100))
    return float(next(width for width in widths if high // width - low // width < most))


def _span(low: str, high: str) -> str:
    return low if low == high else f"{low} to {high}"
