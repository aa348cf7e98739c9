"""The step from one word to another: whether pairs share it, and a plane in which to draw it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.analysis.analogies.solving import Ranking
from lexiscope.engine.analysis.evaluation.intervals import ranks
from lexiscope.engine.errors import Refusal
from lexiscope.engine.spaces.space import Space, as_dense, unit_rows

Pairs = Sequence[tuple[int, int]]
Points = NDArray[np.float32]


@dataclass(frozen=True)
class Member:
    """How one pair fares when its first word takes the mean step of all the other pairs."""

    agreement: float  # the cosine of its own step and theirs
    answer: int
    rank: int  # of its second word


def unit_vectors(space: Space, rows: Sequence[int]) -> Points:
    """The rows at length 1, without the columns of a sparse space that none of them uses."""
    vectors = space.unit[list(rows)]
    return as_dense(vectors[:, np.unique(vectors.indices)] if space.is_sparse else vectors)


def pair_vectors(space: Space, pairs: Pairs) -> tuple[Points, Points]:
    vectors = unit_vectors(space, [row for pair in pairs for row in pair])
    return vectors[0::2], vectors[1::2]


def agreement(space: Space, pairs: Pairs) -> NDArray[np.float32]:
    """The cosine of each pair's step with the mean step of the others; 1 is parallel."""
    starts, ends = pair_vectors(space, pairs)
    steps = ends - starts
    others = steps.sum(axis=0) - steps
    return (unit_rows(steps) * unit_rows(others)).sum(axis=1).clip(-1, 1)


def family(space: Space, pairs: Pairs) -> list[Member]:
    """Each pair put to the test by the others (3CosAvg; Drozd, Gladkova and Matsuoka 2016)."""
    if len(pairs) < 2:
        raise Refusal(
            f"A family needs two pairs that this space knows, and it knows {len(pairs)}. "
            "Type other pairs, or choose a larger space."
        )
    starts, ends = (space.unit[list(side)] for side in zip(*pairs, strict=True))
    total = (ends - starts).sum(axis=0)
    members = []
    for (start, end), cosine in zip(pairs, agreement(space, pairs), strict=True):
        first, second = as_dense(space.unit[[start, end]])
        target = first + (total - (second - first)) / (len(pairs) - 1)
        ranking = Ranking(space.unit @ target, [start])
        members.append(Member(float(cosine), ranking.top(1)[0][0], ranking.rank(end)))
    return members


def flatten_pairs(space: Space, pairs: Pairs) -> tuple[Points, Points]:
    """Where the pairs start and end in a plane: x along their mean step, y to keep them apart."""
    starts, ends = pair_vectors(space, pairs)
    across = unit_rows((ends - starts).mean(axis=0))
    plane = _plane(across, (starts + ends) / 2, evenly=True)
    return starts @ plane, ends @ plane


def flatten_sum(space: Space, weights: dict[int, float], answer: int) -> tuple[Points, Points]:
    """A sum's terms laid head to tail from the origin, and its answer; x runs along the sum."""
    vectors = unit_vectors(space, [*weights, answer])
    path = np.cumsum([0 * vectors[0], *(vectors[:-1].T * list(weights.values())).T], axis=0)
    plane = _plane(unit_rows(path[-1]), path)
    return path @ plane, vectors[-1] @ plane


def _plane(across: Points, points: Points, evenly: bool = False) -> Points:
    """`across`, and the direction at right angles to it along which the points vary most.

    With `evenly` it is the direction that keeps that order and spaces them most nearly alike.
    """
    rest = points - np.outer(points @ across, across)
    rest -= rest.mean(axis=0)
    if np.abs(rest).max(initial=0) < 1e-6:
        return np.stack([across, 0 * across], axis=1)
    heights = np.linalg.eigh(rest @ rest.T)[1][:, -1]
    heights = heights if heights[0] >= 0 else -heights
    up = np.linalg.lstsq(rest, ranks(heights), rcond=0.1)[0] if evenly else heights @ rest
    return np.stack([across, unit_rows(up)], axis=1)
