"""The ways to turn texts into features. Whatever is fitted is fitted on the training rows alone."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from scipy import sparse

from lexiscope.engine.corpus.arrays import ranges, starts
from lexiscope.engine.corpus.corpus import Corpus, count_matrix, from_texts, term_matrix
from lexiscope.engine.spaces.counted.trigrams import spelling_matrix
from lexiscope.engine.spaces.counted.weighting import by_column, idf, with_values
from lexiscope.engine.spaces.documents import averages, word_vectors
from lexiscope.engine.spaces.documents.terms import lsa_dim, reduced, weighted
from lexiscope.engine.spaces.factorised.truncated_svd import truncated_svd
from lexiscope.engine.spaces.showcase import load_showcase
from lexiscope.engine.spaces.space import Space, Vectors, unit_rows

WORDS, LETTERS, LSA, MEAN, SIF, MINILM, COMBINED = (
    "TF-IDF", "Letter runs", "LSA", "Mean vector", "SIF", "MiniLM", "Combined",
)  # fmt: skip
OPENING = "Opening words"
HALF_LIFE = 2  # words; a short text tends to name its subject first
ENOUGH_TEXTS = 30  # the main direction of fewer is a topic, not what all texts share
RUN_LENGTHS = (3, 4)
BLOCK = 4000  # rows
Rows = NDArray[np.intp]


@dataclass(frozen=True)
class Features:
    """`sentences` are MiniLM's vectors for the corpus's documents, if the model is in use."""

    corpus: Corpus
    words: Space
    sentences: NDArray[np.float32] | None = None

    @staticmethod
    def of(
        corpora: Sequence[Corpus], sentences: Sequence[Space] = (), words: Space | None = None
    ) -> "Features":
        """The documents of these corpora in turn, with MiniLM's space of each if it is in use."""
        corpus = corpora[0]
        if len(corpora) > 1:
            texts = pa.chunked_array([chunk for each in corpora for chunk in each.texts.chunks])
            corpus = from_texts(texts, corpus.tokeniser)
        vectors = np.vstack([space.vectors for space in sentences]) if sentences else None
        return Features(
            corpus, words or word_vectors.automatic_words([corpus], load_showcase()), vectors
        )

    @property
    def methods(self) -> list[str]:
        return [WORDS, LETTERS, LSA, MEAN, SIF, *[MINILM] * (self.sentences is not None), COMBINED]

    def parts(self, method: str) -> list[str]:
        """LSA and the plain mean are left out of the combination: they repeat other parts."""
        joined = [part for part in self.methods if part in (WORDS, LETTERS, SIF, MINILM)]
        return [*joined, OPENING] if method == COMBINED else [method]

    def fitted(self, method: str, training: Rows) -> Callable[[Rows], Vectors]:
        """What gives any rows' features. Each part has length 1, so that all have an equal say."""
        if method == COMBINED:
            parts = [self.fitted(part, training) for part in self.parts(method)]
            return lambda rows: sparse.hstack([sparse.csr_array(f(rows)) for f in parts], "csr")
        if method == WORDS:
            return _tfidf(self._words_and_pairs.__getitem__, training)
        if method == LETTERS:
            return _tfidf(lambda rows: self.counts[rows] @ self._spelling, training)
        if method == LSA:
            terms = _tfidf(self.counts.__getitem__, training)
            basis = truncated_svd(terms(training), lsa_dim(len(training))).right
            return lambda rows: unit_rows(reduced(terms(rows), basis))
        if method == SIF:
            common = averages.common_direction(self._means(training, sif=True))
            common *= len(training) >= ENOUGH_TEXTS
            return lambda rows: unit_rows(averages.without(common, self._means(rows, sif=True)))
        if method == MEAN:
            return lambda rows: unit_rows(self._means(rows, sif=False))
        return self._openings if method == OPENING else np.asarray(self.sentences).__getitem__

    def known(self, method: str, training: Rows) -> NDArray[np.bool_]:
        """Which documents hold a word that the training rows or the method's vectors know."""
        known = np.bincount(self.counts[training].indices, minlength=len(self.corpus.words)) > 0
        parts = self.parts(method)
        if method in (MEAN, SIF):
            known &= word_vectors.rows_of(self.words, self.corpus.words) >= 0
        if {MEAN, SIF, MINILM} & set(parts):
            known |= self._has_vector
        if MINILM in parts:
            known |= self._in_minilm
        return self.counts @ known.astype(np.float32) > 0

    @cached_property
    def counts(self) -> sparse.csr_array:
        return term_matrix(self.corpus)

    @cached_property
    def _words_and_pairs(self) -> sparse.csr_array:
        """A text's start counts as a word, so the pairs also say how the text opens."""
        tokens, offsets, size = self.corpus.tokens, self.corpus.offsets, len(self.corpus.words)
        before = np.roll(tokens, 1).astype(np.int64)
        before[offsets[:-1][np.diff(offsets) > 0]] = size
        pairs, ids = np.unique(before * size + tokens, return_inverse=True)
        return sparse.hstack([self.counts, count_matrix(ids, offsets, len(pairs))], "csr")

    @cached_property
    def _spelling(self) -> sparse.csr_array:
        """Words x runs of letters, which survive typing errors, abbreviations and endings."""
        runs = [spelling_matrix(self.corpus.words, length)[0] for length in RUN_LENGTHS]
        return sparse.hstack(runs, "csr")

    @cached_property
    def _word_vectors(self) -> tuple[Corpus, sparse.csr_array, dict[bool, Any]]:
        """The corpus as the vectors spell it, its counts of known words, and each word's vector,
        plain and weighted by SIF."""
        corpus = word_vectors.as_read_by(self.words, self.corpus)
        parts = {
            sif: averages.word_parts(self.words, corpus.words, sif=sif) for sif in (False, True)
        }
        counts = self.counts if corpus is self.corpus else term_matrix(corpus)
        known = with_values(counts, counts.data * by_column(counts, parts[True][1]))
        return corpus, known, {sif: vectors for sif, (vectors, _) in parts.items()}

    def _means(self, rows: Rows, sif: bool) -> Any:
        _, counts, vectors = self._word_vectors
        return averages.average(counts[rows], vectors[sif])

    def _openings(self, rows: Rows) -> Any:
        """A weighted mean in which each word counts for less than the one before it."""
        corpus, _, vectors = self._word_vectors
        lengths = np.minimum(corpus.offsets[rows + 1] - corpus.offsets[rows], 10 * HALF_LIFE)
        fading = np.float32(0.5 ** (ranges(0 * lengths, lengths) / HALF_LIFE))
        cells = fading, corpus.tokens[ranges(corpus.offsets[rows], lengths)], starts(lengths)
        return unit_rows(sparse.csr_array(cells, (len(rows), len(corpus.words))) @ vectors[True])

    @cached_property
    def _has_vector(self) -> NDArray[np.bool_]:
        """Vectors made from these very texts know every word in them, which proves nothing."""
        own = self.words.corpus_id == self.corpus.id
        words = [word.lower() for word in self.corpus.words]
        return (word_vectors.rows_of(self.words, words) >= 0) & _alphabetic(words) & (not own)

    @cached_property
    def _in_minilm(self) -> NDArray[np.bool_]:
        from lexiscope.engine.spaces.transformers.minilm import encoder

        pieces, words = encoder().vocabulary, self.corpus.words
        return np.array([word.lower() in pieces for word in words], bool) & _alphabetic(words)


def _alphabetic(words: list[str]) -> NDArray[np.bool_]:
    return np.array([len(word) > 1 and not word[0].isdigit() for word in words], bool)


def _tfidf(counts_of: Callable[[Rows], Any], training: Rows) -> Callable[[Rows], Any]:
    """Terms that no training row holds are dropped."""
    seen = counts_of(training)
    held = np.bincount(seen.indices, minlength=seen.shape[1]) > 0
    columns, weights = np.cumsum(held, dtype=np.int32) - 1, idf(seen, smoothed=True)[held]

    def features(rows: Rows) -> sparse.csr_array:
        counts = counts_of(rows)
        kept = held[counts.indices]
        offsets = starts(kept)[counts.indptr].astype(counts.indptr.dtype)
        cells = counts.data[kept], columns[counts.indices[kept]], offsets
        return weighted(sparse.csr_array(cells, shape=(len(rows), len(weights))), weights)

    return features


def blocks(count: int) -> list[Rows]:
    """The first rows in blocks, so that the features of all are never in memory at once."""
    return np.array_split(np.arange(count), max(1, count // BLOCK))
