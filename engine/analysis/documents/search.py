"""Documents nearest to a query, and the words that carried each match."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.analysis.similarity.neighbours import best, nearest
from lexiscope.engine.corpus.tokeniser import Tokeniser
from lexiscope.engine.spaces.documents.collection import Collection
from lexiscope.engine.spaces.space import as_dense, row_lengths, unit_rows

CARRIERS = 3
MINOR = 0.25  # of the strongest word's share; a word below it is not named


@dataclass(frozen=True)
class Match:
    document: int
    cosine: float
    carriers: list[str]


def query_direction(collection: Collection, query: str) -> NDArray[np.float32]:
    """The query's vector at length 1, or zeros if the method knows no word of it."""
    return unit_rows(as_dense(collection.embed([query])))[0]


def telling_words(collection: Collection, query: str) -> list[str]:
    """The query's different words as they were typed, less the stop words."""
    tokeniser = collection.corpus.tokeniser
    words = Tokeniser(tokeniser.language, lower_case=False)(query)
    return [word for word in dict.fromkeys(words) if word.lower() not in tokeniser.stop_words]


def unknown_words(collection: Collection, words: list[str]) -> list[str]:
    """Those that have no vector. A pretrained model reads any word, if need be in pieces."""
    if not words or collection.method.is_pretrained:
        return []
    lengths = row_lengths(collection.embed(words))
    return [word for word, length in zip(words, lengths, strict=True) if length == 0]


def matches(collection: Collection, direction: NDArray[np.float32], top: int) -> list[Match]:
    """The documents with a positive cosine, best first."""
    return [
        Match(document, cosine, _carriers(collection, document, direction))
        for document, cosine in nearest(collection.space, direction, top)
        if cosine > 0
    ]


def _carriers(collection: Collection, document: int, direction: NDArray[np.float32]) -> list[str]:
    words, shares = collection.word_shares(document, direction)
    least = MINOR * shares.max(initial=0)
    return [words[at] for at in best(shares, CARRIERS) if shares[at] > least]
