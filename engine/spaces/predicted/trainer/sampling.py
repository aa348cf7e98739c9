"""The two things that word2vec leaves to chance: which words are read, and which are negatives."""

from itertools import count
from math import gcd

import numpy as np
from numpy.typing import ArrayLike, NDArray


def keep_probability(share: ArrayLike, sample: float) -> NDArray[np.float64]:
    """The chance that a word is read, given its share z of the corpus: (sqrt(z/t) + 1) t/z.

    A threshold `sample` (t) of 0 keeps every word.
    """
    z = np.asarray(share, np.float64)
    if sample == 0:
        return np.ones_like(z)
    return np.minimum(1, (np.sqrt(z / sample) + 1) * sample / z)


def negative_distribution(counts: ArrayLike, power: float = 0.75) -> NDArray[np.float64]:
    """The chance that each word is drawn as a negative: in proportion to count ** 0.75."""
    weights = np.asarray(counts, np.float64) ** power
    return weights / weights.sum()


def negative_deck(counts: ArrayLike) -> NDArray[np.int32]:
    """A deck that holds each word in that proportion, to be dealt from a random place.

    It is shuffled by steps of the golden ratio, so any few cards in a row are a fair mix of
    frequent and rare words. That learns better than independent draws.
    """
    chances = negative_distribution(counts)
    cards = min(8_000_000, max(100_000, 32 * len(chances)))
    copies = np.diff(np.rint(np.cumsum(chances) * cards), prepend=0).astype(np.int64)
    in_order = np.repeat(np.arange(len(chances), dtype=np.int32), copies)
    stride = next(step for step in count(int(0.6180339887 * cards)) if gcd(step, cards) == 1)
    return in_order[np.arange(cards) * stride % cards]
