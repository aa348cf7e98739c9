"""Pairs of words that belong together, such as `new york`, joined into one word."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.corpus.arrays import BLOCK, count_distinct
from lexiscope.engine.corpus.corpus import Corpus, ranked
from lexiscope.engine.corpus.terms import EMOJI
from lexiscope.engine.corpus.tokeniser import NUMBER_WORD


@dataclass(frozen=True)
class Scoring:
    """A pair is a phrase if it occurs `min_count` times and scores above `threshold`.

    npmi:    ln(p(ab) / (p(a) p(b))) / -ln p(ab), from -1 to 1 (Bouma 2009)
    mikolov: (n(ab) - min_count) / (n(a) n(b)), times the number of different words and pairs
    """

    formula: str = "npmi"
    threshold: float = 0.65
    min_count: int = 10
    content_words_only: bool = True  # no stop words, numbers, letters, hashtags, emoji or repeats


@dataclass(frozen=True)
class Phrase:
    first: str
    second: str
    count: int
    score: float

    @property
    def word(self) -> str:
        return f"{self.first}_{self.second}"


def find_phrases(corpus: Corpus, scoring: Scoring = Scoring()) -> list[Phrase]:
    """The corpus's phrases, most frequent first."""
    eligible = _eligible(corpus, scoring)
    # Mikolov's formula needs the number of all different pairs, so it counts the rare ones too.
    counted = eligible if scoring.formula == "npmi" else np.ones_like(eligible)
    pairs, n_ab = _count_pairs(corpus, counted)
    different = len(corpus.words) + len(pairs)
    frequent = n_ab >= scoring.min_count
    a, b = np.divmod(pairs[frequent], len(corpus.words))
    n_ab = n_ab[frequent]
    n_a = corpus.counts[a]
    n_b = corpus.counts[b]
    n = len(corpus.tokens)
    if scoring.formula == "npmi":
        score = np.log((n_ab / n) / ((n_a / n) * (n_b / n))) / -np.log(n_ab / n)
    else:
        score = (n_ab - scoring.min_count) / (n_a * n_b) * different
    good = (score > scoring.threshold) & eligible[a] & eligible[b]
    if scoring.content_words_only:
        good &= a != b
    rows = np.flatnonzero(good)[np.argsort(-n_ab[good], kind="stable")]
    words = corpus.words
    return [Phrase(words[a[i]], words[b[i]], int(n_ab[i]), float(score[i])) for i in rows]


def join_phrases(corpus: Corpus, scoring: Scoring = Scoring()) -> Corpus:
    """The corpus with each phrase as one word. Of two phrases that overlap, the left one wins."""
    phrases = find_phrases(corpus, scoring)
    if not phrases:
        return corpus
    size = len(corpus.words)
    index = dict(corpus.index)
    a, b = np.array([(index[phrase.first], index[phrase.second]) for phrase in phrases]).T
    joined = np.array([index.setdefault(phrase.word, len(index)) for phrase in phrases])
    order = np.argsort(a * size + b)
    known = (a * size + b)[order]
    joined = joined[order]

    matches = []
    for places, pairs in _pairs(corpus, np.isin(range(size), a), np.isin(range(size), b)):
        phrase = np.searchsorted(known, pairs).clip(max=len(known) - 1)
        hit = known[phrase] == pairs
        matches.append((places[hit], joined[phrase[hit]]))
    places, new = map(np.concatenate, zip(*matches, strict=True))
    run_start = np.maximum.accumulate(np.where(np.diff(places, prepend=-2) > 1, places, 0))
    taken = (places - run_start) % 2 == 0
    places = places[taken]
    new = new[taken]

    tokens = np.delete(corpus.tokens, places + 1)
    tokens[places - np.arange(len(places))] = new
    words, counts, tokens = ranked(list(index), tokens)
    offsets = corpus.offsets - np.searchsorted(places, corpus.offsets)
    return replace(corpus, words=words, counts=counts, tokens=tokens, offsets=offsets)


def _eligible(corpus: Corpus, scoring: Scoring) -> NDArray[np.bool_]:
    eligible = corpus.counts >= scoring.min_count
    if scoring.content_words_only:
        listed = corpus.tokeniser.stop_words | {NUMBER_WORD.lower()}
        for row, word in enumerate(corpus.words[: eligible.sum()]):
            is_letter = len(word) == 1 and word.isascii()
            is_number = word.lstrip("-.")[:1].isdigit()
            is_sign = word[0] in "#@" or EMOJI.match(word)
            eligible[row] = not (is_letter or is_number or is_sign or word.lower() in listed)
    return eligible


def _count_pairs(
    corpus: Corpus, counted: NDArray[np.bool_]
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Each different pair and its count."""
    every = np.empty(len(corpus.tokens), np.int64)
    filled = 0
    for _, pairs in _pairs(corpus, counted, counted):
        every[filled : filled + len(pairs)] = pairs
        filled += len(pairs)
    return count_distinct(every[:filled])


def _pairs(
    corpus: Corpus, may_lead: NDArray[np.bool_], may_follow: NDArray[np.bool_]
) -> Iterator[tuple[NDArray[np.intp], NDArray[np.int64]]]:
    """Block by block, the places of such pairs within a document, and each as `a * words + b`."""
    for start in range(0, len(corpus.tokens), BLOCK):
        block = corpus.tokens[start : start + BLOCK + 1]
        wanted = may_lead.take(block[:-1]) & may_follow.take(block[1:])
        low, high = np.searchsorted(corpus.offsets, [start + 1, start + len(block)])
        wanted[corpus.offsets[low:high] - start - 1] = False
        at = np.flatnonzero(wanted)
        yield at + start, block[at].astype(np.int64) * len(corpus.words) + block[at + 1]
