"""Directions with a meaning: an axis made from word pairs, and the word that leaves a group."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.analysis.analogies.offsets import Pairs, unit_vectors
from lexiscope.engine.analysis.analogies.solving import add_words
from lexiscope.engine.analysis.similarity.neighbours import best
from lexiscope.engine.errors import Refusal
from lexiscope.engine.spaces.space import Space, unit_rows

COMMON_WORDS = 10_000


def along_axis(space: Space, pairs: Pairs) -> NDArray[np.float32]:
    """Every word's cosine with the mean step from the pairs' first words to their second."""
    if not pairs:
        raise Refusal("An axis needs a pair of different words that this space knows. Type one.")
    rows = [row for pair in pairs for row in pair]
    positions = add_words(space, rows, [-1, 1] * len(pairs)).scores
    if not positions.any():
        raise Refusal("The two ends of an axis are at the same place. Choose other words.")
    return positions


def ends(
    positions: NDArray[np.float32], pairs: Pairs, top: int = 10
) -> tuple[list[int], list[int]]:
    """The common words that lie furthest towards each end, apart from the axis's own."""
    common, own = positions[:COMMON_WORDS], [row for pair in pairs for row in pair]
    low, high = (
        [int(row) for row in best(side, top, own) if side[row] > 0] for side in (-common, common)
    )
    return low, high


def cosine_table(space: Space, rows: Sequence[int]) -> NDArray[np.float32]:
    vectors = unit_vectors(space, rows)
    return (vectors @ vectors.T).round(5)


def odd_one_out(space: Space, rows: Sequence[int]) -> tuple[int | None, NDArray[np.float32]]:
    """The row least like the group's mean, or None in a tie, and each row's cosine with it."""
    if len(rows) < 3:
        raise Refusal("Odd one out needs three different words that this space knows. Add some.")
    vectors = unit_vectors(space, rows)
    cosines = vectors @ unit_rows(vectors.mean(axis=0))
    last, next_to_last = np.argsort(cosines)[:2]
    return rows[last] if cosines[next_to_last] - cosines[last] > 1e-6 else None, cosines
