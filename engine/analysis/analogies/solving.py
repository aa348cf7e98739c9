"""a is to b as c is to what? Answered by 3CosAdd or 3CosMul (Levy and Goldberg 2014)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.analysis.similarity.lookup import find
from lexiscope.engine.analysis.similarity.neighbours import best
from lexiscope.engine.spaces.space import Space, as_dense, unit_rows

RULES = ("3CosAdd", "3CosMul")
CLASSICS = (
    "man king woman queen",
    "france paris italy rome",
    "good best smart smartest",
    "walk walked swim swam",
    "big bigger cold colder",
    "father son mother daughter",
    "mouse mice child children",
    "germany german japan japanese",
    "england london russia moscow",
    "go went take took",
    "good best great greatest",
    "he his she her",
    "man men woman women",
    "north south east west",
    "is was are were",
)

Question = tuple[str, ...]


@dataclass(frozen=True)
class Ranking:
    """A score for every row of a space. The `inputs` are the rows that the question named.

    Answers come from the first `among` rows, or from all.
    """

    scores: NDArray[np.float32]
    inputs: list[int]
    among: int | None = None

    def top(self, count: int = 10, allow_inputs: bool = False) -> list[tuple[int, float]]:
        """The best rows and their scores, best first."""
        rows = best(self.scores[: self.among], count, () if allow_inputs else self.inputs)
        return [(int(row), float(self.scores[row])) for row in rows]

    def rank(self, row: int) -> int:
        """The place of `row`, from 1, with the other inputs left out. A tie counts against it."""
        ahead = self.scores >= self.scores[row]
        ahead[[*self.inputs, row]] = False
        return int(ahead[: self.among].sum()) + 1


def add_words(space: Space, rows: Sequence[int], weights: Sequence[float]) -> Ranking:
    """Every word's cosine with a weighted sum of unit vectors."""
    target = space.unit[list(rows)].T @ np.asarray(weights, np.float32)
    return Ranking(space.unit @ unit_rows(target), list(rows))


def solve(space: Space, a: int, b: int, c: int, rule: str = "3CosAdd") -> Ranking:
    """Rank every word as the answer to a : b :: c : ?"""
    if rule == "3CosAdd":
        return add_words(space, [a, b, c], [-1, 1, 1])
    cos_a, cos_b, cos_c = (1 + (space.unit @ as_dense(space.unit[[a, b, c]]).T).T) / 2
    return Ranking(cos_b * cos_c / (cos_a + 1e-6), [a, b, c])


def raw_analogy(space: Space, a: int, b: int, c: int) -> tuple[NDArray[np.float32], Ranking]:
    """b - a + c as the textbook works it, with no scaling to length 1, and each cosine with it."""
    first, second, third = space.dense([a, b, c])
    reached = second - first + third
    return reached, Ranking(space.unit @ unit_rows(reached), [a, b, c])


def solved_examples(space: Space, questions: Iterable[str] = CLASSICS) -> list[Question]:
    """The questions, each "a b c d", for which this space really puts d first."""
    solved = []
    for question in questions:
        rows = [row for word in question.split() if (row := find(space, word)) is not None]
        if len(set(rows)) == 4 and solve(space, rows[0], rows[1], rows[2]).rank(rows[3]) == 1:
            solved.append(tuple(space.labels[row] for row in rows))
    return solved
