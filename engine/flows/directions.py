"""Directions that many words share: families of pairs, axes, and the odd one out."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
import plotly.graph_objects as go
from numpy.typing import NDArray

from lexiscope.engine.analysis.analogies import axes, offsets
from lexiscope.engine.analysis.analogies.word_lists import known_pairs, known_words, left_out
from lexiscope.engine.analysis.similarity.lookup import row_of
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.errors import Refusal
from lexiscope.engine.figures.bars_and_curves import bars
from lexiscope.engine.figures.directions import HEIGHT, axes_figure, pair_arrows
from lexiscope.engine.figures.heat_map import heat_map
from lexiscope.engine.flows.result import Result
from lexiscope.engine.spaces.space import Space

MOST_PAIRS = 40
LARGEST_GROUP = 12
AT_EACH_END = 10

WordPairs = Sequence[Sequence[str]]


@dataclass(frozen=True, repr=False)
class Family(Result):
    """Pairs of words, each put to the test by the mean step of the others."""

    space: Space
    pairs: list[tuple[int, int]]
    members: list[offsets.Member]
    missing: list[str]

    @property
    def table(self) -> pd.DataFrame:
        labels = self.space.labels
        rows = [
            (f"{labels[a]} → {labels[b]}", labels[member.answer], member.rank, member.agreement)
            for (a, b), member in zip(self.pairs, self.members, strict=True)
        ]
        return pd.DataFrame(rows, columns=["Pair", "The others' step gives", "Rank", "Cosine"])

    @property
    def figure(self) -> go.Figure:
        return pair_arrows(self.space, self.pairs, HEIGHT + 50, width=440)

    @property
    def summary(self) -> str:
        found = sum(member.rank == 1 for member in self.members)
        return (
            "Like arrows mean a shared step, though a flat picture flatters them. The test is in "
            f"the table: the other pairs' step finds {found} of {len(self.members)} second words. "
            f"{left_out(self.missing)}"
        ).strip()


@dataclass(frozen=True)
class Axis:
    """From the word `low` to the word `high`. `positions` has every word's cosine with it."""

    low: str
    high: str
    positions: NDArray[np.float32]
    lowest: list[int]
    highest: list[int]


@dataclass(frozen=True, repr=False)
class Placed(Result):
    """Some rows of a space on one axis or two."""

    space: Space
    rows: list[int]
    axes: list[Axis]
    missing: list[str]

    @property
    def table(self) -> pd.DataFrame:
        frame = pd.DataFrame({"word": [self.space.labels[row] for row in self.rows]})
        for name, axis in zip("xy", self.axes, strict=False):
            frame[f"{name}: {axis.low} to {axis.high}"] = axis.positions[self.rows]
        return frame

    @property
    def ends(self) -> pd.DataFrame:
        """The common words that lie furthest towards each end."""
        rows = [
            (pole, ", ".join(self.space.labels[row] for row in furthest))
            for axis in self.axes
            for pole, furthest in ((axis.low, axis.lowest), (axis.high, axis.highest))
        ]
        return pd.DataFrame(rows, columns=["Towards", "Words"])

    @property
    def figure(self) -> go.Figure:
        across = self.axes[0]
        labels = [self.space.labels[row] for row in self.rows]
        x = across.positions[self.rows]
        if len(self.axes) == 2:
            y = self.axes[1].positions[self.rows]
            y_ends = (self.axes[1].low, self.axes[1].high)
        else:
            heights = np.linspace(-1, 1, len(x), dtype=np.float32)  # only to keep labels apart
            y = heights[np.argsort(np.argsort(x))]
            y_ends = None
        points = np.column_stack([x, y])
        return axes_figure(labels, points, (across.low, across.high), y_ends, HEIGHT + 70)

    @property
    def summary(self) -> str:
        which = "each axis" if len(self.axes) == 2 else "the axis"
        return (
            f"Each word lies at its cosine with {which}: how the text uses it, not what is true. "
            f"{left_out(self.missing)}"
        ).strip()


@dataclass(frozen=True, repr=False)
class OddOneOut(Result):
    """`rows` go from the most like the group's mean to the least. `odd` is None in a tie."""

    space: Space
    rows: list[int]
    cosines: NDArray[np.float32]
    odd: str | None
    missing: list[str]

    @property
    def _labels(self) -> list[str]:
        return [self.space.labels[row] for row in self.rows]

    @property
    def table(self) -> pd.DataFrame:
        return pd.DataFrame({"word": self._labels, "cosine": self.cosines})

    @property
    def figure(self) -> go.Figure:
        series = {"Cosine with the group's mean": self.cosines}
        marked = [] if self.odd is None else [self.odd]
        return bars(self._labels, series, marked=marked, height=HEIGHT)

    @property
    def pairs_figure(self) -> go.Figure:
        cosines = axes.cosine_table(self.space, self.rows)
        return heat_map(cosines, self._labels, self._labels, HEIGHT)

    @property
    def summary(self) -> str:
        return f"{self.odd or 'No one word'} is the odd one out"

    @property
    def reading(self) -> str:
        return (
            "The odd word is the least like the group's mean. The grid gives the cosine of each "
            f"pair. {left_out(self.missing)}"
        ).strip()


def family(space: Space, pairs: WordPairs) -> Family:
    if len(pairs) > MOST_PAIRS:
        raise Refusal(f"A family may have {MOST_PAIRS} pairs. Remove {len(pairs) - MOST_PAIRS}.")
    rows, missing = known_pairs(space, pairs)
    if len(rows) < 2 and missing:
        raise Refusal(f"A family needs two pairs that this space knows. {left_out(missing)}")
    return Family(space, rows, offsets.family(space, rows), missing)


def place_on_axes(
    space: Space,
    x: WordPairs,
    y: WordPairs = (),
    words: Sequence[str] = (),
    corpus: Corpus | None = None,
) -> Placed:
    """Each pair runs from low to high. Without `words`, the most extreme are placed."""
    if not x and not y:
        raise Refusal("An axis needs a pair of words, such as man:woman. Type one.")
    found: list[Axis] = []
    missing: list[str] = []
    for pairs in filter(None, (x, y)):
        rows, unknown = known_pairs(space, pairs)
        if not rows:
            _refuse_unknown(space, pairs[0], corpus)
        found.append(_axis(space, rows))
        missing += unknown
    placed, unknown = known_words(space, words)
    if words and not placed:
        _refuse_unknown(space, words, corpus)
    if not placed:
        extremes = [row for axis in found for row in axis.lowest[:5] + axis.highest[:5]]
        poles = [space.index[found[0].low], space.index[found[0].high]]
        placed = list(dict.fromkeys(extremes or poles))
    return Placed(space, placed, found, missing + unknown)


def odd_one_out(space: Space, words: Sequence[str], corpus: Corpus | None = None) -> OddOneOut:
    rows, missing = known_words(space, words)
    if len(rows) < 3:
        _refuse_unknown(space, missing, corpus)
    if len(rows) > LARGEST_GROUP:
        raise Refusal(f"A group may have {LARGEST_GROUP} words. Remove some.")
    odd_row, cosines = axes.odd_one_out(space, rows)
    order = np.argsort(-cosines, kind="stable")
    odd = None if odd_row is None else space.labels[odd_row]
    return OddOneOut(space, [rows[place] for place in order], cosines[order], odd, missing)


def _axis(space: Space, pairs: offsets.Pairs) -> Axis:
    positions = axes.along_axis(space, pairs)
    lowest, highest = axes.ends(positions, pairs, AT_EACH_END)
    low, high = pairs[0]
    return Axis(space.labels[low], space.labels[high], positions, lowest, highest)


def _refuse_unknown(space: Space, words: Sequence[str], corpus: Corpus | None) -> None:
    """Refuse the first of these that the space lacks, with the reason and suggestions."""
    for word in words:
        row_of(space, word, corpus)
