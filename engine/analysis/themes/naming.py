"""Names for groups of texts: the phrases that are common in a group and rare outside it."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy import sparse

from lexiscope.engine.corpus.arrays import to_arrow
from lexiscope.engine.corpus.corpus import Corpus, from_texts
from lexiscope.engine.corpus.languages import iso_stop_words
from lexiscope.engine.corpus.tokeniser import Tokeniser
from lexiscope.engine.costs import Cost

MOST_TEXTS = 20_000
MOST_LETTERS = 4_000_000  # in all; longer texts are read only as far as this allows
LONGEST_PHRASE = 3
FULLER = 0.35  # a word gives way to a phrase that has this share of its uses
EVERYDAY_WEIGHT = 0.3  # for words such as `please` and `still`
PARTICLES = ("up", "out", "off", "down")  # stop words that may end a phrase
CANDIDATES = 40
NAME_PHRASES = 3
ENOUGH_LETTERS = 22
MINOR = 0.2  # of the best phrase's score; a weaker one is added only to tell names apart
SPELLINGS_READ = 12
Rows = NDArray[np.intp]


def naming_cost(corpus: Corpus, rows: int) -> Cost:
    """Of reading the corpus for names, with some work on so many of its rows."""
    words = min(len(corpus.tokens), MOST_LETTERS / 5)
    return Cost(0.05 + 2e-6 * words + 2e-5 * rows, 200 * words + 4000 * rows)


class Namer:
    """It reads the texts afresh, since a corpus may have been stemmed or have lost words."""

    def __init__(self, corpus: Corpus, rows: Rows | None = None) -> None:
        """An even sample of the corpus is read, and of any `rows` that have to be named."""
        self._rows = _even_sample(np.arange(len(corpus)), MOST_TEXTS)
        if rows is not None:
            self._rows = np.union1d(self._rows, _even_sample(rows, MOST_TEXTS // 20))
        texts = corpus.texts.take(to_arrow(self._rows))
        texts = pc.utf8_slice_codeunits(texts, 0, MOST_LETTERS // len(self._rows))
        self._texts = texts.to_pylist()
        plain = from_texts(texts, Tokeniser(corpus.tokeniser.language))
        self._words = plain.words
        self._dull = corpus.tokeniser.stop_words
        self._phrases, self._uses = _phrases(plain, self._dull)
        self._everywhere = self._uses.sum(axis=0) / len(self._rows)
        everyday = iso_stop_words(corpus.tokeniser.language)
        is_everyday = np.array([word in everyday for word in plain.words], bool)
        is_weak = is_everyday[self._phrases[:, 0]] & (self._phrases[:, 1] < 0)
        self._weights = np.where(is_weak, EVERYDAY_WEIGHT, 1)

    def names(self, groups: Sequence[Rows], taken: Iterable[str] = ()) -> list[str]:
        """A different name for each group of documents, and none of those `taken`."""
        used = {name.casefold() for name in taken}
        names = []
        for rows in groups:
            name = _unused_name(self._best_phrases(rows), used)
            used.add(name.casefold())
            names.append(name)
        return names

    def _best_phrases(self, rows: Rows) -> list[tuple[str, float]]:
        """A phrase scores p log(p / q): p is its rate in the group's texts, and q in all texts."""
        members = np.flatnonzero(np.isin(self._rows, rows))
        held = np.unique(self._uses[members].indices)
        uses = self._uses[members][:, held].tocsc()
        p = uses.sum(axis=0) / max(len(members), 1)
        scores = p * (np.log(p / self._everywhere[held]) + 0.01) * self._weights[held]
        candidates = {
            at: [self._words[word] for word in self._phrases[held[at]] if word >= 0]
            for at in np.argsort(-scores, kind="stable")[:CANDIDATES].tolist()
        }
        chosen: list[tuple[str, float]] = []
        stems: set[str] = set()
        for best, words in candidates.items():
            fuller = [
                at
                for at, longer in candidates.items()
                if set(words) <= set(longer) and p[at] >= FULLER * p[best]
            ]
            for at in sorted(fuller, key=lambda at: -len(candidates[at])):
                own = {_stem(word) for word in candidates[at] if word not in self._dull}
                holders = members[uses.indices[uses.indptr[at] : uses.indptr[at + 1]]]
                texts = [self._texts[text] for text in holders[:SPELLINGS_READ]]
                spelt = "" if own & stems else _as_written(candidates[at], texts)
                if spelt:
                    stems |= own
                    chosen.append((spelt, scores[best]))
            if len(chosen) > NAME_PHRASES:
                break
        return chosen


def _stem(word: str) -> str:
    """Enough to keep `card` and `cards`, or `verify` and `verified`, out of one name."""
    return word.removesuffix("s").removesuffix("ing")[:5]


def _even_sample(rows: Rows, most: int) -> Rows:
    return rows[np.linspace(0, len(rows) - 1, min(most, len(rows))).astype(np.intp)]


def _phrases(corpus: Corpus, dull: frozenset[str]) -> tuple[NDArray[np.int32], sparse.csr_array]:
    """The words of each phrase, padded with -1, and the root of its count in each document.

    A phrase begins and ends with a word that tells something. One of several words must recur.
    """
    tells = np.array([_tells(word, dull) for word in corpus.words], bool)[corpus.tokens]
    documents = np.repeat(np.arange(len(corpus)), np.diff(corpus.offsets))
    is_particle = np.array([word in PARTICLES for word in corpus.words], bool)[corpus.tokens]
    codes = np.zeros(len(tells), np.int64)
    phrases = []
    uses = []
    for last in range(LONGEST_PHRASE):
        size = max(len(tells) - last, 0)
        joined = codes[:size] * len(corpus.words) + corpus.tokens[last:]
        codes = np.unique(joined, return_inverse=True)[1]
        ends = tells[last:] | is_particle[last:]
        is_phrase = tells[:size] & ends & (documents[:size] == documents[last:])
        starts = np.flatnonzero(is_phrase)
        _, first, ids = np.unique(codes[starts], return_index=True, return_inverse=True)
        cells = np.ones(len(ids), np.float32), (documents[starts], ids)
        held = sparse.csc_array(cells, shape=(len(corpus), len(first)))
        kept = np.flatnonzero(np.diff(held.indptr) >= (2 if last else 1))
        words = np.full((len(kept), LONGEST_PHRASE), -1, np.int32)
        words[:, : last + 1] = corpus.tokens[starts[first[kept], None] + np.arange(last + 1)]
        phrases.append(words)
        uses.append(held[:, kept].sqrt())
    return np.vstack(phrases), sparse.hstack(uses, "csr")


def _tells(word: str, dull: frozenset[str]) -> bool:
    if word in dull or not word[0].isalpha():
        return False
    return len(word) > 1 or not word.isascii()


def _as_written(words: list[str], texts: list[str]) -> str:
    """The phrase's commonest spelling, capitals included. Empty if punctuation always parts it."""
    pattern = re.compile(r"[\s-]*".join(map(re.escape, words)), re.IGNORECASE)
    found = Counter(" ".join(match.split()) for text in texts for match in pattern.findall(text))
    if not found:
        return words[0] if len(words) == 1 else ""
    commonest = found.most_common(1)[0][0]
    if any(word.isupper() for word in commonest.split()):
        return commonest  # such as PIN, whose capitals do not come from opening a sentence
    return max(found, key=lambda spelt: (spelt.islower(), found[spelt]))


def _unused_name(phrases: list[tuple[str, float]], used: set[str]) -> str:
    name = ""
    for number, (phrase, score) in enumerate(phrases):
        is_enough = number == NAME_PHRASES or len(name) >= ENOUGH_LETTERS
        if name and name.casefold() not in used and (is_enough or score < MINOR * phrases[0][1]):
            break
        name = f"{name}, {phrase}" if name else phrase[0].upper() + phrase[1:]
    stem = name or "Unnamed"
    name = stem
    number = 1
    while name.casefold() in used:
        number += 1
        name = f"{stem} {number}"
    return name
