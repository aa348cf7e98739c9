"""One analogy, or one sum of words: the answer, the arrows and the ranking."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import pandas as pd
import plotly.graph_objects as go

from lexiscope.engine.analysis.analogies.arithmetic import parse_sum, written
from lexiscope.engine.analysis.analogies.offsets import agreement
from lexiscope.engine.analysis.analogies.solving import Ranking, add_words, raw_analogy, solve
from lexiscope.engine.analysis.similarity.lookup import row_of
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.errors import Refusal
from lexiscope.engine.figures.directions import (
    HEIGHT,
    answer_bars,
    pair_arrows,
    plane_analogy,
    sum_arrows,
)
from lexiscope.engine.flows.result import Result
from lexiscope.engine.spaces.space import Space

LISTED = 100
COMMON = 10_000


@dataclass(frozen=True, repr=False)
class Answered(Result):
    """Every word of a space, ranked as the answer to a question."""

    space: Space
    ranking: Ranking
    rule: str

    @cached_property
    def answer_row(self) -> int:
        top = self.ranking.top(2)
        if not top:
            raise Refusal(
                "The question uses every word of this space, so none is left to answer it."
            )
        row = top[0][0]
        if len(top) > 1 and self.ranking.rank(row) == self._candidates(row):
            raise Refusal(
                "Every other word scores the same, so this space has no answer. Try another."
            )
        return row

    @property
    def answer(self) -> str:
        return self.space.labels[self.answer_row]

    @property
    def has_rare_runners_up(self) -> bool:
        """Whether words rarer than the `COMMON` could be left out with no change to the answer.

        A question about a rare word has good reason for rare answers.
        """
        if self.space.counts is None or len(self.space) <= COMMON:
            return False
        return max(self.answer_row, *self.ranking.inputs) < COMMON

    def among(self, commonest: int | None) -> Self:
        """The same question, answered from so many of the commonest words, or from all."""
        return replace(self, ranking=replace(self.ranking, among=commonest))

    def best(self, top: int) -> pd.DataFrame:
        """The best answers. The words of the question are never among them."""
        rows = [(self.space.labels[row], score) for row, score in self.ranking.top(top)]
        return pd.DataFrame(rows, columns=["word", "cosine" if self.rule == "3CosAdd" else "score"])

    @property
    def table(self) -> pd.DataFrame:
        """The hundred best, with the words of the question marked."""
        rows = [
            (self.space.labels[row], score, row in self.ranking.inputs)
            for row, score in self.ranking.top(LISTED, allow_inputs=True)
        ]
        return pd.DataFrame(rows, columns=["word", "score", "input"])

    @property
    def answers_figure(self) -> go.Figure:
        title = "Cosine" if self.rule == "3CosAdd" else "3CosMul score"
        return answer_bars(self.space, self.ranking, title, top=7)

    def place_of(self, expected: str) -> str:
        """Where the expected answer came, in a sentence."""
        row = row_of(self.space, expected)
        if self.ranking.among is not None and row >= self.ranking.among:
            return self.among(None).place_of(expected)
        place = f"number {self.ranking.rank(row):,} of {self._candidates(row):,}"
        if row in self.ranking.inputs:
            place += ", but it is in the question, so it is never given"
        return f"The expected answer, {self.space.labels[row]}, is {place}."

    def _candidates(self, row: int) -> int:
        size = len(self.ranking.scores[: self.ranking.among])
        return size - sum(other < size for other in set(self.ranking.inputs) - {row})

    def _if_inputs_were_allowed(self) -> str:
        winner = self.ranking.top(1, allow_inputs=True)[0][0]
        sentence = "It wins even if the inputs are allowed."
        if winner in self.ranking.inputs:
            sentence = f"If the inputs were allowed, {self.space.labels[winner]} would win."
        tied = self.ranking.rank(self.answer_row) - 1
        if tied:
            others = "1 other word" if tied == 1 else f"{tied:,} other words"
            sentence += f" The answer ties with {others}."
        return sentence


@dataclass(frozen=True, repr=False)
class Analogy(Answered):
    @property
    def _pairs(self) -> list[tuple[int, int]]:
        a, b, c = self.ranking.inputs
        return [(a, b), (c, self.answer_row)]

    @property
    def figure(self) -> go.Figure:
        return pair_arrows(self.space, self._pairs, HEIGHT, width=440, size=24)

    @property
    def summary(self) -> str:
        a, b, c = (self.space.labels[row] for row in self.ranking.inputs)
        return f"{a} is to {b} as {c} is to {self.answer}"

    @property
    def reading(self) -> str:
        angle = _degrees(agreement(self.space, self._pairs)[0])
        return (
            "Parallel arrows mean the same step. A flat picture flatters them: in all "
            f"{self.space.dim:,} dimensions they are {angle} apart. "
            f"{self._if_inputs_were_allowed()}"
        )


@dataclass(frozen=True, repr=False)
class WordSum(Answered):
    """`weights` has the weight of each word's row."""

    weights: dict[int, float]

    @property
    def figure(self) -> go.Figure:
        return sum_arrows(self.space, self.weights, self.answer_row)

    @property
    def small_figure(self) -> go.Figure | None:
        """The parallelogram of b - a + c, sized for a panel. Other sums have none."""
        if list(self.weights.values()) != [1, -1, 1]:
            return None
        b, a, c = self.weights
        return pair_arrows(self.space, [(a, b), (c, self.answer_row)], 190, width=280, size=19)

    @property
    def summary(self) -> str:
        return f"{' '.join(written(self.space, self.weights))} ≈ {self.answer}"

    @property
    def reading(self) -> str:
        angle = _degrees(self.ranking.scores[self.answer_row])
        return (
            "Each word is one step. The answer points most nearly along the dotted sum: "
            f"{angle} off it in all {self.space.dim:,} dimensions. "
            f"{self._if_inputs_were_allowed()}"
        )


@dataclass(frozen=True, repr=False)
class PlaneAnalogy(Answered):
    """b - a + c as the textbook works it, with no scaling. `reached` is that point."""

    reached: tuple[float, float]

    @property
    def figure(self) -> go.Figure:
        return plane_analogy(self.space, *self.ranking.inputs)

    @property
    def summary(self) -> str:
        a, b, c = (self.space.labels[row] for row in self.ranking.inputs)
        return f"{b} − {a} + {c} = [{self.reached[0]:g}, {self.reached[1]:g}]"

    @property
    def reading(self) -> str:
        a, b, c = (self.space.labels[row] for row in self.ranking.inputs)
        best = self.ranking.top(4, allow_inputs=True)
        cosines = ", ".join(f"{self.space.labels[row]} {cosine:.3f}" for row, cosine in best)
        return f"The step from {a} to {b} is repeated from {c}. Cosines with its end: {cosines}."


def analogy(
    space: Space,
    a: str,
    b: str,
    c: str,
    rule: str = "3CosAdd",
    corpus: Corpus | None = None,
    among: int | None = None,
) -> Analogy:
    """a is to b as c is to what? It is answered `among` so many of the commonest words."""
    row_a, row_b, row_c = (row_of(space, word, corpus) for word in (a, b, c))
    if row_a == row_b:
        raise Refusal("The first two words are the same, so there is no step. Change one.")
    return Analogy(space, solve(space, row_a, row_b, row_c, rule), rule).among(among)


def word_sum(
    space: Space, text: str, corpus: Corpus | None = None, among: int | None = None
) -> WordSum:
    """A sum such as `paris - france + italy`, answered `among` so many of the commonest words."""
    weights = parse_sum(space, text, corpus)
    ranking = add_words(space, list(weights), list(weights.values()))
    return WordSum(space, ranking, "3CosAdd", weights).among(among)


def analogy_by_hand(space: Space, a: str, b: str, c: str) -> PlaneAnalogy:
    """An analogy among vectors of two numbers."""
    point, ranking = raw_analogy(space, *(row_of(space, word) for word in (a, b, c)))
    x, y = (round(float(value), 4) + 0.0 for value in point)  # adding 0 turns -0 into 0
    return PlaneAnalogy(space, ranking, "3CosAdd", (x, y))


def _degrees(cosine: float) -> str:
    return f"{math.degrees(math.acos(min(max(cosine, -1), 1))):.0f}°"
