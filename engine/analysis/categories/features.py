"""The ways to turn texts into features. Whatever is fitted is fitted on the training rows alone."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from lexiscope.engine.corpus.arrays import count_distinct, ranges, starts
from lexiscope.engine.corpus.corpus import Corpus, count_matrix, term_matrix
from lexiscope.engine.spaces.counted.trigrams import spelling_matrix
from lexiscope.engine.spaces.counted.weighting import idf
from lexiscope.engine.spaces.documents import averages
from lexiscope.engine.spaces.documents.method import document_method
from lexiscope.engine.spaces.documents.terms import lsa_dim, reduced, weighted
from lexiscope.engine.spaces.documents.word_vectors import as_read_by, joined, word_rows
from lexiscope.engine.spaces.factorised.truncated_svd import truncated_svd
from lexiscope.engine.spaces.space import Space, Vectors, row_lengths, unit_rows

WORDS = "TF-IDF"
LETTERS = "Letter runs"
LSA = "LSA"
MEAN = "Mean vector"
SIF = "SIF"
OPENING = "Opening words"
BROUGHT = "Your vectors"
COMBINED = "Combined"
BY_NAME = {"tfidf": WORDS, "lsa": LSA, "mean": MEAN, "sif": SIF}  # as `lx.embed` calls them

HALF_LIFE = 2  # words; a short text tends to name its subject first
ENOUGH_TEXTS = 30  # the main direction of fewer is a topic, not what all texts share
RUN_LENGTHS = (3, 4)
BLOCK = 4000  # rows
Rows = NDArray[np.intp]
Dense = NDArray[np.float32]
Fitted = Callable[[Rows], Vectors]


@dataclass(frozen=True)
class _WordVectors:
    """The corpus as the vectors spell it, and the counts and vectors of the words that they know.

    `rows` has each word's place among those. An unknown word's is the last row, which is zeros.
    """

    corpus: Corpus
    rows: NDArray[np.int32]
    counts: sparse.csr_array
    plain: Dense
    weighted: Dense


@dataclass(frozen=True)
class Features:
    """`sentences` are a pretrained model's or the user's own vectors, for the documents in turn.

    `smoothed` has all of those, drawn towards their neighbours.
    """

    corpus: Corpus
    words: Space
    sentences: Sequence[Space] = ()
    smoothed: Space | None = None

    @staticmethod
    def of(
        corpora: Sequence[Corpus],
        words: Space,
        sentences: Sequence[Space] = (),
        smoothed: Space | None = None,
    ) -> "Features":
        """The documents of these corpora in turn. There is one of `sentences` for each, or none."""
        return Features(joined(corpora), words, sentences, smoothed)

    @property
    def methods(self) -> list[str]:
        """Of two that do equally well, the later is preferred."""
        by_model = [*self.smoothed_methods, *self._sentence_methods]
        return [WORDS, LETTERS, LSA, MEAN, SIF, *by_model, COMBINED]

    def parts(self, method: str) -> list[str]:
        """LSA and the plain mean are left out of the combination: they repeat other parts."""
        if method == COMBINED:
            return [WORDS, LETTERS, SIF, *self._sentence_methods, OPENING]
        return [method]

    def fitted(self, method: str, training: Rows) -> Fitted:
        """What gives one part of any rows' features, at length 1, so that all have an equal say."""
        fitters: dict[str, Callable[[Rows], Fitted]] = {
            WORDS: partial(_fit_tfidf, lambda rows: self._words_and_pairs[rows]),
            LETTERS: partial(_fit_tfidf, lambda rows: self.counts[rows] @ self._spelling),
            LSA: self._fit_lsa,
            MEAN: lambda training: self._plain_means,
            SIF: self._fit_sif,
            OPENING: lambda training: self._openings,
        }
        if method in self._sentence_methods:
            return self._sentence_vectors.__getitem__
        if self.smoothed is not None and method in self.smoothed_methods:
            return self.smoothed.vectors.__getitem__
        return fitters[method](training)

    def meanings(self, training: Rows) -> Fitted:
        """The dense vectors that best tell what a text is about."""
        return self.fitted(self._sentence_methods[0] if self.sentences else SIF, training)

    def known(self, method: str, training: Rows) -> NDArray[np.bool_]:
        """Which documents hold a word that the training rows or the method's vectors know."""
        known = np.bincount(self.counts[training].indices, minlength=len(self.corpus.words)) > 0
        parts = set(self.parts(method))
        if method in self.smoothed_methods:
            parts = set(self._sentence_methods)
        if method in (MEAN, SIF):
            known &= word_rows(self.words, self.corpus.words) >= 0
        if parts & {MEAN, SIF, *self._sentence_methods}:
            known |= self._has_word_vector
        if not parts.intersection(self._sentence_methods):
            return self._holding(known)
        model = document_method(self.sentences[0])
        if model is None or model.vocabulary is None:
            has_vector = row_lengths(self._sentence_vectors) > 0
            if method == COMBINED:
                has_vector |= self._holding(known)
            return has_vector
        vocabulary = model.vocabulary(self.sentences[0])
        in_model = np.array([word.lower() in vocabulary for word in self.corpus.words], bool)
        return self._holding(known | (in_model & _alphabetic(self.corpus.words)))

    @cached_property
    def counts(self) -> sparse.csr_array:
        return term_matrix(self.corpus)

    def _holding(self, words: NDArray[np.bool_]) -> NDArray[np.bool_]:
        return self.counts @ words.astype(np.float32) > 0

    def _fit_lsa(self, training: Rows) -> Fitted:
        terms = _fit_tfidf(self.counts.__getitem__, training)
        basis = truncated_svd(terms(training), lsa_dim(len(training))).right
        return lambda rows: unit_rows(reduced(terms(rows), basis))

    def _fit_sif(self, training: Rows) -> Fitted:
        vectors = self._word_vectors

        def means(rows: Rows) -> Dense:
            return averages.average(vectors.counts[rows], vectors.weighted)

        if len(training) < ENOUGH_TEXTS:
            return lambda rows: unit_rows(means(rows))
        common = averages.common_direction(means(training))
        return lambda rows: unit_rows(averages.without(common, means(rows)))

    def _plain_means(self, rows: Rows) -> Any:
        vectors = self._word_vectors
        return unit_rows(averages.average(vectors.counts[rows], vectors.plain))

    def _openings(self, rows: Rows) -> Any:
        """A weighted mean in which each word counts for less than the one before it."""
        vectors = self._word_vectors
        corpus = vectors.corpus
        lengths = np.minimum(corpus.offsets[rows + 1] - corpus.offsets[rows], 10 * HALF_LIFE)
        positions = ranges(np.zeros_like(lengths), lengths)
        weights = (0.5 ** (positions / HALF_LIFE)).astype(np.float32)
        tokens = corpus.tokens[ranges(corpus.offsets[rows], lengths)]
        entries = (weights, vectors.rows[tokens], starts(lengths))
        fading = sparse.csr_array(entries, (len(rows), len(vectors.weighted)))
        return unit_rows(fading @ vectors.weighted)

    @cached_property
    def _sentence_methods(self) -> list[str]:
        """The title of the `sentences`, if there are any."""
        if not self.sentences:
            return []
        model = document_method(self.sentences[0])
        return [BROUGHT if model is None else model.title]

    @property
    def smoothed_methods(self) -> list[str]:
        if self.smoothed is None:
            return []
        return [f"{self._sentence_methods[0]} with neighbours"]

    @cached_property
    def _sentence_vectors(self) -> Dense:
        return np.vstack([unit_rows(space.vectors) for space in self.sentences])

    @cached_property
    def _words_and_pairs(self) -> sparse.csr_array:
        """A text's start counts as a word, so the pairs also say how the text opens."""
        tokens = self.corpus.tokens
        offsets = self.corpus.offsets
        size = len(self.corpus.words)
        pairs = np.roll(tokens, 1).astype(np.int64)
        pairs[offsets[:-1][np.diff(offsets) > 0]] = size
        pairs *= size
        pairs += tokens
        ids, different = _numbered(pairs)
        del pairs
        return sparse.hstack([self.counts, count_matrix(ids, offsets, different)], "csr")

    @cached_property
    def _spelling(self) -> sparse.csr_array:
        """Words x runs of letters, which survive typing errors, abbreviations and endings."""
        runs = [spelling_matrix(self.corpus.words, length)[0] for length in RUN_LENGTHS]
        return sparse.hstack(runs, "csr")

    @cached_property
    def _word_vectors(self) -> _WordVectors:
        corpus = as_read_by(self.words, self.corpus)
        is_known = word_rows(self.words, corpus.words) >= 0
        known = list(compress(corpus.words, is_known))
        rows = np.where(is_known, np.cumsum(is_known) - 1, len(known)).astype(np.int32)
        zeros = np.zeros((1, self.words.dim), np.float32)
        plain = np.vstack([averages.word_parts(self.words, known, sif=False)[0], zeros])
        by_rarity = np.vstack([averages.word_parts(self.words, known, sif=True)[0], zeros])
        counts = self.counts if corpus is self.corpus else term_matrix(corpus)
        known_counts = counts[:, np.flatnonzero(is_known)]
        known_counts.resize(len(corpus), len(known) + 1)
        return _WordVectors(corpus, rows, known_counts, plain, by_rarity)

    @cached_property
    def _has_word_vector(self) -> NDArray[np.bool_]:
        """Vectors made from these very texts know every word in them, which proves nothing."""
        words = self.corpus.words
        if self.words.corpus_id is not None and self.words.corpus_id == self.corpus.id:
            return np.zeros(len(words), bool)
        return (word_rows(self.words, words) >= 0) & _alphabetic(words)


def _numbered(keys: NDArray[np.int64]) -> tuple[NDArray[np.int32], int]:
    """`np.unique`'s inverse and its number of values, in half its memory. Sorts `keys` in place."""
    order = np.argsort(keys)
    _, repeats = count_distinct(keys)
    ids = np.empty(len(keys), np.int32)
    ids[order] = np.repeat(np.arange(len(repeats), dtype=np.int32), repeats)
    return ids, len(repeats)


def _alphabetic(words: list[str]) -> NDArray[np.bool_]:
    return np.array([len(word) > 1 and not word[0].isdigit() for word in words], bool)


def _fit_tfidf(counts_of: Callable[[Rows], Any], training: Rows) -> Callable[[Rows], Any]:
    """Terms that no training row holds are dropped."""
    seen = counts_of(training)
    held = np.bincount(seen.indices, minlength=seen.shape[1]) > 0
    columns = np.cumsum(held, dtype=np.int32) - 1
    weights = idf(seen, smoothed=True)[held]

    def features(rows: Rows) -> sparse.csr_array:
        counts = counts_of(rows)
        kept = held[counts.indices]
        offsets = starts(kept)[counts.indptr].astype(counts.indptr.dtype)
        cells = counts.data[kept], columns[counts.indices[kept]], offsets
        return weighted(sparse.csr_array(cells, shape=(len(rows), len(weights))), weights)

    return features


def side_by_side(parts: Sequence[Vectors]) -> sparse.csr_array:
    return sparse.hstack([sparse.csr_array(part) for part in parts], "csr")


def blocks(count: int) -> list[Rows]:
    """The first rows in blocks, so that the features of all are never in memory at once."""
    return np.array_split(np.arange(count), max(1, count // BLOCK))
