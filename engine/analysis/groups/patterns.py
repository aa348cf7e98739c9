"""Where a word, a phrase or a pattern such as `econom* growth|crisis` occurs."""

import re

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray

from lexiscope.engine.corpus.arrays import strings, to_numpy
from lexiscope.engine.corpus.corpus import BLOCK, Corpus

WILDCARDS = {"*": "%", "?": "_"}  # as SQL's LIKE spells them
SIGNS = re.compile(r"[*?|]")

Pattern = list[list[int]]  # for each place in a phrase, the words that may stand there
Places = NDArray[np.intp]


def term_ids(corpus: Corpus, typed: str) -> list[int]:
    """A word's id, or the ids of a phrase's words; empty if the corpus lacks any of them."""
    typed = typed.strip()
    for words in (
        [typed],
        typed.split("_"),
        corpus.tokeniser(typed),
        corpus.tokeniser(typed.replace("_", " ")),
    ):
        if words and all(word in corpus.index for word in words):
            return [corpus.index[word] for word in words]
    return []


def pattern_of(corpus: Corpus, typed: str, wildcards: bool = True) -> Pattern:
    """`*` is any letters, `?` is one, and `|` parts other words for the same place."""
    if not wildcards or not SIGNS.search(typed):
        return [[word] for word in term_ids(corpus, typed)]
    pattern: Pattern = []
    for part in re.sub(r"\s*\|\s*", "|", typed).split():
        if SIGNS.search(part):
            options = (_words_like(corpus, option) for option in part.split("|"))
            pattern.append(sorted({word for words in options for word in words}))
        elif corpus.tokeniser(part):
            pattern += [[word] for word in term_ids(corpus, part)] or [[]]
    return pattern


def places_of(corpus: Corpus, pattern: Pattern) -> Places:
    """The token position at which each match starts. No match spans two documents."""
    if not pattern or not all(pattern):
        return np.zeros(0, np.intp)
    rarest = int(np.argmin([corpus.counts[words].sum() for words in pattern]))
    places = _places_of_any(corpus, pattern[rarest]) - rarest
    if len(pattern) == 1:
        return places
    places = places[places >= 0]
    places = places[places + len(pattern) <= corpus.offsets[documents_at(corpus, places) + 1]]
    for step, words in enumerate(pattern):
        places = places[_mask(corpus, words)[corpus.tokens[places + step]]]
    return places


def places_of_all(corpus: Corpus, patterns: list[Pattern]) -> Places:
    """Where any of the patterns starts. All the single words take one pass together."""
    words = [word for pattern in patterns if len(pattern) == 1 for word in pattern[0]]
    phrases = [places_of(corpus, pattern) for pattern in patterns if len(pattern) > 1]
    places = places_of(corpus, [words])
    return np.unique(np.concatenate([places, *phrases])) if phrases else places


def documents_at(corpus: Corpus, places: Places) -> NDArray[np.intp]:
    return np.searchsorted(corpus.offsets, places, "right") - 1


def _words_like(corpus: Corpus, typed: str) -> list[int]:
    if not SIGNS.search(typed):
        ids = term_ids(corpus, typed)
        return ids if len(ids) == 1 else []
    escaped = re.sub(r"[%_\\]", r"\\\g<0>", corpus.tokeniser.normalise(typed))
    matches = pc.match_like(strings(corpus.words), escaped.translate(str.maketrans(WILDCARDS)))
    return list(to_numpy(pc.indices_nonzero(matches)).tolist())


def _places_of_any(corpus: Corpus, words: list[int]) -> Places:
    if len(words) == 1:
        return np.flatnonzero(corpus.tokens == words[0])
    wanted = _mask(corpus, words)
    blocks = np.array_split(corpus.tokens, len(corpus.tokens) // BLOCK + 1)
    return np.flatnonzero(np.concatenate([wanted.take(block) for block in blocks]))


def _mask(corpus: Corpus, words: list[int]) -> NDArray[np.bool_]:
    wanted = np.zeros(len(corpus.words), bool)
    wanted[words] = True
    return wanted
