"""The Word Embedding Association Test (Caliskan, Bryson and Narayanan 2017).

Do the target words X lean more towards the attributes A, and less towards B, than Y do?
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.errors import Refusal
from lexiscope.engine.spaces.space import Space, as_dense

SHUFFLES = 20_000


@dataclass(frozen=True)
class Weat:
    """`leanings` are X's and then Y's. `chance` holds the effect sizes of other splits of them."""

    leanings: NDArray[np.float64]
    effect: float
    p_value: float
    chance: NDArray[np.float64]
    exact: bool


def weat(
    space: Space, x: Sequence[int], y: Sequence[int], a: Sequence[int], b: Sequence[int]
) -> Weat:
    """The effect size, and the share of all splits of the targets whose effect is as large.

    Either direction counts, so the order of the lists changes only the sign of the effect.
    """
    if min(len(x), len(y)) < 2 or not a or not b:
        raise Refusal(
            "The test needs two known words in each list of targets and one in each list of "
            "attributes. Add some, or choose a larger space."
        )
    if both := (set(x) & set(y)) | (set(a) & set(b)):
        raise Refusal(f"“{space.labels[min(both)]}” is on both sides. Take it out of one list.")
    targets = space.unit[[*x, *y]]
    to_a, to_b = (as_dense(targets @ space.unit[list(rows)].T).mean(axis=1) for rows in (a, b))
    leanings = (to_a - to_b).astype(np.float64)
    spread = leanings.std(ddof=1)
    if spread < 1e-6:
        raise Refusal("Every target leans alike here, so there is no score. Try another space.")

    def effect(sum_of_x: NDArray[np.float64]) -> NDArray[np.float64]:
        return (sum_of_x / len(x) - (leanings.sum() - sum_of_x) / len(y)) / spread

    exact = math.comb(len(leanings), len(x)) <= SHUFFLES
    # Splits are drawn over the targets in the space's order, and for the shorter list.
    in_order = leanings[np.argsort([*x, *y])]
    sums = in_order[_splits(len(leanings), min(len(x), len(y)), exact)].sum(axis=1)
    if len(x) > len(y):
        sums = leanings.sum() - sums
    real = effect(leanings[: len(x)].sum(keepdims=True))
    chance = effect(sums)
    if not exact:
        chance[0] = real[0]
    p_value = np.mean(np.abs(chance) >= np.abs(real) - 1e-6)
    return Weat(leanings, float(real[0]), float(p_value), chance, exact)


def _splits(size: int, chosen: int, exact: bool) -> NDArray[np.integer]:
    """Ways to choose some of the targets: all of them, or a seeded sample."""
    if exact:
        return np.array(list(combinations(range(size), chosen)))
    orders = np.tile(np.arange(size, dtype=np.int16), (SHUFFLES, 1))
    return np.random.default_rng(0).permuted(orders, axis=1)[:, :chosen]
