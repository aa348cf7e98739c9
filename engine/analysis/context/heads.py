"""What each attention head does with a sentence. Its first and last pieces are special tokens."""

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.corpus.languages import stop_words

Weights = NDArray[np.float32]  # layers x heads x reader x read; each row adds up to 1

HABITS = ("itself", "the piece before", "the piece after", "special tokens", "other words")
PRONOUNS = frozenset(["he", "him", "his", "she", "her", "it", "its", "they", "them", "their"])


def habit_shares(weights: Weights) -> NDArray[np.float32]:
    """Where the ordinary pieces' attention goes: layers x heads x `HABITS`, adding up to 1."""
    count = weights.shape[-1]
    reader, read = np.indices((count, count))
    is_special = (read == 0) | (read == count - 1)
    conditions = [is_special, read == reader, read == reader - 1, read == reader + 1]
    habits = np.select(conditions, [3, 0, 1, 2], default=4)
    shares = [
        (weights * (habits == habit))[..., 1:-1, :].sum(axis=-1).mean(axis=-1)
        for habit in range(len(HABITS))
    ]
    return np.stack(shares, axis=-1)


def links(weights: Weights, pieces: list[str]) -> Weights:
    """The weights from one word to another, with every other weight at 0.

    Function words are left out, as far as the sentence has others.
    """
    spellings = np.array(pieces)
    is_word = np.array([piece.removeprefix("##").isalnum() for piece in pieces])
    is_telling = is_word & ~np.isin(spellings, list(stop_words("en") - PRONOUNS))
    if len(set(spellings[is_telling])) > 1:
        is_word = is_telling
    return weights * (is_word[:, None] & is_word & (spellings[:, None] != spellings))


def most_informative(weights: Weights, pieces: list[str]) -> tuple[int, int]:
    """The layer and head, from 0, in which words single out words that are not next to them.

    Most heads rest on special tokens or look one step aside, whatever the sentence says.
    """
    between_words = links(weights, pieces)
    reader, read = np.indices(weights.shape[-2:])
    distant = between_words * (abs(reader - read) > 1)
    chosen = distant if distant.any() else between_words
    strongest = chosen.max(axis=-1)
    # Each word counts once, so that a head in which all read the same one gains nothing by it.
    is_strongest = chosen == strongest[..., None]
    scores = np.square((chosen * is_strongest).max(axis=-2)).sum(axis=-1)
    layer, head = np.unravel_index(scores.argmax(), scores.shape)
    return int(layer), int(head)
