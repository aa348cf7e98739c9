"""The rate of words, of a word with its neighbours, or of topics or themes, period by period."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.analysis.groups.patterns import pattern_of, places_of, places_of_all
from lexiscope.engine.analysis.groups.periods import (
    MOST_PERIODS,
    ORDER,
    PASSAGE,
    Timeline,
    timeline_of,
)
from lexiscope.engine.analysis.groups.rates import (
    ALPHA,
    Rates,
    changes,
    rates_by_period,
    rests_on_one_part,
)
from lexiscope.engine.analysis.groups.selection import (
    DOCUMENT,
    column_of,
    few_prose_files,
    field_named,
    unit_column,
)
from lexiscope.engine.analysis.similarity.lookup import why_missing
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.costs import Cost, costs
from lexiscope.engine.errors import Refusal
from lexiscope.engine.flows.neighbours import Nearness, find_neighbours
from lexiscope.engine.flows.result import Result
from lexiscope.engine.spaces.space import Space

if TYPE_CHECKING:
    import pandas as pd
    import plotly.graph_objects as go

MOST_LINES = 8
MOST_NEIGHBOURS = 50


@dataclass(frozen=True)
class Time:
    """A column (None for the first with dates), at most how many periods, and what one text is."""

    by: str | None = None
    periods: int | None = None
    unit: str | None = None

    def __post_init__(self) -> None:
        if self.periods is not None and not 2 <= self.periods <= MOST_PERIODS:
            raise Refusal(f"Periods must be from 2 to {MOST_PERIODS}, not {self.periods}.")


@dataclass(frozen=True)
class Measure:
    scale: float
    title: str


PER_WORDS = Measure(1e4, "uses in 10,000 words")


@dataclass(frozen=True, repr=False)
class Trend(Result):
    """A line for each name in `lines`. Those in `changed` vary beyond chance."""

    lines: dict[str, Rates]
    changed: list[str]
    periods: list[str]
    middles: list[float] | list[str]
    texts: NDArray[np.intp]
    measure: Measure
    notes: list[str]
    settings: dict[str, Any]

    @property
    def table(self) -> "pd.DataFrame":
        """Each line in each period: its count, out of how many, and its rate from low to high."""
        import pandas as pd

        scale = self.measure.scale
        frames = [
            pd.DataFrame(
                {
                    "line": name,
                    "period": self.periods,
                    "texts": self.texts,
                    "count": line.counts,
                    "out of": line.sizes,
                    "rate": scale * line.rates,
                    "low": scale * line.low,
                    "high": scale * line.high,
                }
            )
            for name, line in self.lines.items()
        ]
        return pd.concat(frames, ignore_index=True)

    @property
    def figure(self) -> "go.Figure":
        from lexiscope.engine.figures.groups import trend_figure

        by = self.settings["by"]
        axis = f"{by} (%)" if by == ORDER else by
        titles = axis, self.measure.title
        return trend_figure(self.lines, self.middles, self.periods, self.measure.scale, *titles)

    @property
    def summary(self) -> str:
        bands = f"Bands are 95% intervals that take each {self.settings['unit']} as one text."
        if not self.changed:
            return f"No difference beyond chance between the periods. {bands}"
        parts = []
        for name in self.changed:
            peak = int(np.argmax(self.lines[name].rates))
            parts.append(f"“{name}” (highest in {self.periods[peak]})")
        steady = [f"“{name}”" for name in self.lines if name not in self.changed]
        rest = f" No change beyond chance: {', '.join(steady)}." if steady else ""
        return f"Changes beyond chance: {', '.join(parts)}.{rest} {bands}"


def _cost(corpus: Corpus, terms: Sequence[str], time: Time) -> Cost:
    each = 3e-9 * len(corpus.tokens) + 1e-7 * len(corpus)
    return Cost(1e-6 * len(corpus) + each * len(terms), 2 * len(corpus.tokens) + 100 * len(corpus))


@costs(_cost)
def word_trend(corpus: Corpus, terms: Sequence[str], time: Time) -> Trend:
    """A line for each word, phrase or pattern. One that never occurs is named in the notes."""
    terms = list(dict.fromkeys(term.strip() for term in terms if term.strip()))
    if len(terms) > MOST_LINES:
        raise Refusal(f"At most {MOST_LINES} lines can be told apart. Join words with |.")
    places = {term: places_of(corpus, pattern_of(corpus, term)) for term in terms}
    missing = [term for term in terms if not len(places[term])]
    notes = [why_missing(term, corpus.words, corpus.tokeniser) for term in missing or [""]]
    if len(missing) == len(terms):
        raise Refusal(notes[0])
    found = {term: places[term] for term in terms if term not in missing}
    return _of_places(corpus, found, time, notes if missing else [])


def _neighbours_cost(corpus: Corpus, word: str, space: Space, top: int, time: Time) -> Cost:
    counting = _cost(corpus, [word] * 4, time)
    return Cost(counting.seconds + 2e-9 * space.vectors.size, counting.bytes)


@costs(_neighbours_cost)
def neighbour_trend(corpus: Corpus, word: str, space: Space, top: int, time: Time) -> Trend:
    """The word alone, and together with its `top` nearest words in the space."""
    if space.kind != "words":
        raise Refusal("Neighbours come from a space of words, and this one holds documents.")
    if not 1 <= top <= MOST_NEIGHBOURS:
        raise Refusal(f"Neighbours must be from 1 to {MOST_NEIGHBOURS}, not {top}.")
    nearest = find_neighbours(space, word, Nearness(top)).related
    patterns = {term: pattern_of(corpus, term, wildcards=False) for term in [word, *nearest]}
    present = [term for term in nearest if patterns[term]]
    absent = [term for term in nearest if not patterns[term]]
    if not present and not patterns[word]:
        raise Refusal(f"Neither “{word[:60]}” nor its neighbours occur here. Try another word.")
    notes = [f"Its neighbours: {', '.join(present) or 'none'}."]
    if absent:
        notes.append(f"Not in this corpus: {', '.join(absent)}.")
    places = {
        word: places_of(corpus, patterns[word]),
        f"{word} and {len(present)} neighbours": places_of_all(corpus, list(patterns.values())),
    }
    return _of_places(corpus, places, time, notes)


def example_words(corpus: Corpus) -> list[str]:
    """The commonest words that are no stop words."""
    stop_words = corpus.tokeniser.stop_words
    plain = (word for word in corpus.words if word.isalpha() and word.lower() not in stop_words)
    return list(islice(plain, 3)) or corpus.words[:3]


def laid_out(corpus: Corpus, time: Time) -> tuple[Timeline, Time]:
    """The periods, and the settings with nothing left open."""
    if time.by is None:
        names = corpus.metadata.column_names
        dated = (name for name in names if field_named(corpus, name).kind in ("year", "date"))
        by = next(dated, ORDER)
    else:
        by = time.by if time.by == ORDER else column_of(corpus, time.by)
    timeline = timeline_of(corpus, by, unit_column(corpus, time.unit), time.periods)
    return timeline, replace(time, by=by, unit=timeline.unit)


def trend_of(
    corpus: Corpus,
    amounts: dict[str, NDArray[np.number]],
    sizes: NDArray[np.number],
    timeline: Timeline,
    time: Time,
    measure: Measure,
    notes: list[str],
) -> Trend:
    """`sizes` and each of the `amounts` have an entry for each piece of the timeline."""
    periods = timeline.periods
    lengths = timeline.by_text(sizes)
    files = _files_of_texts(corpus, timeline)
    lines = {}
    changed = []
    in_one_file = []
    for name, amount in amounts.items():
        counts = timeline.by_text(amount)
        lines[name] = rates_by_period(counts, lengths, periods)
        if not changes(lines[name], counts, lengths, periods, ALPHA / len(amounts)):
            continue
        if files is not None and rests_on_one_part(counts, lengths, periods, files, ALPHA):
            in_one_file.append(f"“{name}”")
        else:
            changed.append(name)
    if files is not None:
        notes = [*notes, _files_note(len(np.unique(files)), in_one_file)]
    if undated := np.count_nonzero((timeline.texts < 0) & (np.diff(timeline.offsets) > 0)):
        notes = [*notes, f"{undated:,} document(s) have no {time.by}, and are left out."]
    texts = np.bincount(periods)
    settings = {"by": time.by, "periods": time.periods, "unit": time.unit}
    return Trend(lines, changed, timeline.labels, timeline.middles, texts, measure, notes, settings)


def _files_of_texts(corpus: Corpus, timeline: Timeline) -> NDArray[np.intp] | None:
    """Each text's file, where the texts are parts of a few. One file's parts are much alike."""
    files = few_prose_files(corpus)
    if files is None or timeline.unit not in (DOCUMENT, PASSAGE):
        return None
    pieces = np.flatnonzero(timeline.texts >= 0)
    documents = np.searchsorted(corpus.offsets, timeline.offsets[pieces], "right") - 1
    files = files[documents]
    return files if len(np.unique(files)) > 1 else None


def _files_note(files: int, in_one_file: list[str]) -> str:
    note = (
        f"The texts are parts of {files} files, so the bands hold for these files alone. A change "
        "counts only if it is still there when any one file is left out."
    )
    if in_one_file:
        return f"{note} Resting on one file: {', '.join(in_one_file)}."
    return note


def _of_places(
    corpus: Corpus, places: dict[str, NDArray[np.intp]], time: Time, notes: list[str]
) -> Trend:
    timeline, time = laid_out(corpus, time)
    offsets = timeline.offsets
    amounts = {name: np.diff(np.searchsorted(found, offsets)) for name, found in places.items()}
    return trend_of(corpus, amounts, np.diff(offsets), timeline, time, PER_WORDS, notes)
