"""Why are these two close? Exactly, where columns have names; by evidence, where they have not."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.analysis.groups.concordance import occurrences
from lexiscope.engine.analysis.groups.patterns import term_ids
from lexiscope.engine.analysis.similarity.neighbours import best
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.spaces.space import Space

SMOOTHING = 0.75
STOP_WORD_WORTH = 0.1  # what is left of a stop word's worth


@dataclass(frozen=True)
class Feature:
    """A column or a context, its value for each of the two words, and what it is worth."""

    name: str
    first: float
    second: float
    worth: float


def cosine_parts(space: Space, a: int, b: int) -> list[Feature]:
    """cos(a, b) = Σ aᵢ bᵢ / (‖a‖ ‖b‖), a term for each shared feature, the largest first."""
    x, y = space.dense([a, b]).astype(np.float64)
    terms = x * y / (np.linalg.norm(x) * np.linalg.norm(y) or 1)
    shared = np.flatnonzero(terms)
    names = space.features or []
    order = shared[np.argsort(-terms[shared], kind="stable")].tolist()
    return [Feature(names[at], float(x[at]), float(y[at]), float(terms[at])) for at in order]


def shared_contexts(corpus: Corpus, a: str, b: str, window: int, top: int = 10) -> list[Feature]:
    """The words found near both more often than chance would have it, with their two counts.

    A context is worth the lesser of its two log ratios to chance, and more when seen more often.
    """
    chance = corpus.counts**SMOOTHING / (corpus.counts**SMOOTHING).sum()
    counts = np.array([_contexts(corpus, word, window) for word in (a, b)])
    ratios = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1) / chance
    expected = counts.sum(axis=1, keepdims=True) * corpus.counts / len(corpus.tokens)
    worth = np.log(ratios.min(axis=0).clip(min=1)) * np.log1p(counts.min(axis=0))
    worth *= (counts > 1.5 * expected).all(axis=0)
    stops = corpus.tokeniser.stop_words
    worth[[corpus.index[word] for word in stops if word in corpus.index]] *= STOP_WORD_WORTH
    own = term_ids(corpus, a) + term_ids(corpus, b)
    return [
        Feature(corpus.words[at], int(counts[0, at]), int(counts[1, at]), float(worth[at]))
        for at in best(worth, top, own)
        if worth[at] > 0
    ]


def _contexts(corpus: Corpus, word: str, window: int) -> NDArray[np.intp]:
    """How often each word stands within the window of a word or phrase, in its own document."""
    places, length = occurrences(corpus, word)[:, None], len(term_ids(corpus, word))
    document = np.searchsorted(corpus.offsets, places, "right")
    near = places + np.r_[-window:0, length : length + window]
    inside = (near >= corpus.offsets[document - 1]) & (near < corpus.offsets[document])
    return np.bincount(corpus.tokens[near[inside]], minlength=len(corpus.words))
