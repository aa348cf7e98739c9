"""One word in several spaces, side by side."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
import plotly.graph_objects as go
from numpy.typing import NDArray

from lexiscope.engine.analysis.similarity.comparison import (
    SAMPLE,
    mean_overlap,
    overlap,
    size_of,
    vectors_of,
)
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.costs import Cost, costs
from lexiscope.engine.errors import Refusal
from lexiscope.engine.figures.heat_map import heat_map, shortened
from lexiscope.engine.flows.neighbours import Nearness, Neighbours, find_neighbours
from lexiscope.engine.flows.result import Result
from lexiscope.engine.progress import Progress, quiet
from lexiscope.engine.spaces.space import Space

VECTORS_SHOWN = 6
SECONDS_A_CELL = 2e-9  # of one search for neighbours
READINGS = {
    "cosine": "The highest cosine comes first.",
    "euclidean": "The shortest distance comes first; in counts, that mostly follows frequency.",
    "gaussian": "The kernel turns a distance into a similarity from 0 to 1.",
}


@dataclass(frozen=True, repr=False)
class Comparison(Result):
    """Each of `spaces` has its title either in `neighbours` or, with the reason, in `problems`."""

    spaces: dict[str, Space]
    neighbours: dict[str, Neighbours]
    problems: dict[str, str]
    settings: Nearness

    @property
    def shared(self) -> list[str]:
        """The neighbours that more than one space lists, the most agreed on first."""
        listed = Counter(word for each in self.neighbours.values() for word in each.related)
        return [word for word, times in listed.most_common() if times > 1]

    @property
    def table(self) -> pd.DataFrame:
        rows = [
            (title, rank, each.space.labels[row], value)
            for title, each in self.neighbours.items()
            for rank, (row, value) in enumerate(each.found, 1)
        ]
        return pd.DataFrame(rows, columns=["space", "rank", "word", self.settings.metric])

    @property
    def summary(self) -> str:
        missing = [f"{title}: {problem}" for title, problem in self.problems.items()]
        return " ".join([READINGS[self.settings.metric], *missing])

    @property
    def figure(self) -> go.Figure:
        """How many of this word's neighbours each pair of spaces has in common."""
        lists = [
            self.neighbours[title].related if title in self.neighbours else []
            for title in self.spaces
        ]
        return _overlap_figure(overlap(lists), list(self.spaces), digits=2)

    @property
    def sizes(self) -> pd.DataFrame:
        """What each space costs."""
        return pd.DataFrame([_size_row(title, space) for title, space in self.spaces.items()])

    def vectors(self, title: str) -> "Vectors":
        """The numbers of the word and of its nearest neighbours, in one of the spaces."""
        if title not in self.neighbours:
            known = ", ".join(self.neighbours) or "none"
            raise Refusal(f"“{title}” is not one of the spaces that know the word: {known}.")
        each = self.neighbours[title]
        rows = [each.row, *(row for row, _ in each.found)][:VECTORS_SHOWN]
        return Vectors(each.space, rows, *vectors_of(each.space, rows))


@dataclass(frozen=True, repr=False)
class Vectors(Result):
    """Some rows of a space, as they are and at length 1, in the columns that matter most."""

    space: Space
    rows: list[int]
    values: NDArray[np.float32]
    unit: NDArray[np.float32]
    columns: list[str]

    @property
    def table(self) -> pd.DataFrame:
        words = pd.Index([self.space.labels[row] for row in self.rows], name="word")
        return pd.DataFrame(self.values, words, self.columns)

    @property
    def figure(self) -> go.Figure:
        labels = [self.space.labels[row] for row in self.rows]
        columns = [shortened(name, 16) for name in self.columns]
        return heat_map(self.values, labels, columns, 105 + 27 * len(labels), self.unit)

    @property
    def summary(self) -> str:
        dim = self.space.dim
        if self.space.features is None:
            shown = f"{dim:,} numbers a word, blue above 0 and red below."
        elif len(self.columns) < dim:
            shown = f"The {len(self.columns)} of {dim:,} columns that matter most here."
        else:
            shown = f"All {dim} columns."
        return f"{shown} Rows that are shaded alike are close."


@dataclass(frozen=True, repr=False)
class Agreement(Result):
    """The neighbours that each pair of spaces has in common, averaged over so many `words`."""

    titles: list[str]
    overlap: NDArray[np.float64]
    words: int
    settings: Nearness

    @property
    def table(self) -> pd.DataFrame:
        return pd.DataFrame(self.overlap, pd.Index(self.titles, name="space"), self.titles)

    @property
    def figure(self) -> go.Figure:
        return _overlap_figure(self.overlap, self.titles, digits=1)

    @property
    def summary(self) -> str:
        return f"On average, over {self.words} common words"


def compare(
    spaces: Mapping[str, Space], word: str, settings: Nearness, corpora: Mapping[str, Corpus | None]
) -> Comparison:
    """`corpora` has each space's own corpus, where that is at hand, under the same title."""
    neighbours, problems = {}, {}
    for title, space in spaces.items():
        tiny = len(space) <= settings.top + 1  # there, the zeros are part of the lesson
        try:
            neighbours[title] = find_neighbours(
                space, word, settings, corpora.get(title), unrelated=tiny
            )
        except Refusal as refusal:
            problems[title] = str(refusal)
    return Comparison(dict(spaces), neighbours, problems, settings)


def _agreement_cost(titles: Sequence[str], spaces: Sequence[Space], settings: Nearness) -> Cost:
    searches = SAMPLE * len(spaces)
    cells = sum(space.vectors.size for space in spaces)
    return Cost(searches * 1e-3 + SAMPLE * cells * SECONDS_A_CELL)


@costs(_agreement_cost)
def agreement(
    titles: Sequence[str], spaces: Sequence[Space], settings: Nearness, progress: Progress = quiet
) -> Agreement:
    if len(spaces) < 2:
        raise Refusal("Choose two spaces or more to see how far they agree.")
    mean, words = mean_overlap(spaces, settings.top, settings.metric, progress)
    return Agreement(list(titles), mean, words, settings)


def _overlap_figure(counts: NDArray, titles: Sequence[str], digits: int) -> go.Figure:
    numbers = [str(number) for number in range(1, len(titles) + 1)]
    names = [f"{title} · {number}" for title, number in zip(titles, numbers, strict=True)]
    return heat_map(counts, names, numbers, 70 + 32 * len(titles), digits=digits)


def _size_row(title: str, space: Space) -> dict[str, object]:
    filled, stored_bytes = size_of(space)
    cells = len(space) * space.dim
    return {
        "Space": title,
        "Words": len(space),
        "Dimensions": space.dim,
        "Zeros (%)": 100 * (1 - filled / cells),
        "MB": stored_bytes / 1e6,
        "MB if dense": 4 * cells / 1e6,
        "Built in (s)": space.seconds or None,
    }
