"""A document is the average of its words' vectors: plain, or SIF (Arora, Liang and Ma 2017)."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

from lexiscope.engine.corpus.corpus import Corpus, from_texts, term_matrix
from lexiscope.engine.progress import Progress, portion
from lexiscope.engine.running import running_here
from lexiscope.engine.spaces.documents.collection import Collection
from lexiscope.engine.spaces.documents.method import DocumentMethod, Shares
from lexiscope.engine.spaces.documents.rows import dense_rows, document_space
from lexiscope.engine.spaces.documents.terms import check_has_words
from lexiscope.engine.spaces.documents.word_vectors import (
    as_read_by,
    automatic_words,
    check_word_vectors,
    tokeniser_for,
    word_rows,
)
from lexiscope.engine.spaces.method import Settings
from lexiscope.engine.spaces.showcase import load_showcase
from lexiscope.engine.spaces.space import Space, row_lengths, unit_rows

A = 0.001
ROWS_AT_ONCE = 1024
Dense = NDArray[np.float32]


def sif_weights(words: Space, rows: ArrayLike) -> Dense:
    """a / (a + p(w)). Vectors that came without counts get p(w) from their rank, by Zipf's law."""
    counts = 1 / np.arange(1, len(words) + 1) if words.counts is None else words.counts
    return (A / (A + counts[np.asarray(rows)] / counts.sum())).astype(np.float32)


def average(counts: sparse.csr_array, vectors: Dense) -> Dense:
    """Each document's mean vector, given documents x words and one vector for each word."""
    sums = counts @ vectors
    sums /= np.maximum(counts.sum(axis=1), 1)[:, None]
    return sums


def common_direction(sentences: Dense) -> Dense:
    """The first singular vector of the uncentred matrix; zero if some sentence has no other."""
    _, eigenvectors = np.linalg.eigh((sentences.T @ sentences).astype(np.float64))
    first = eigenvectors[:, -1].astype(np.float32)
    nearly_along = sentences[np.abs(sentences @ first) > 0.99 * row_lengths(sentences)]
    remainders = row_lengths(without(first, unit_rows(nearly_along)))
    if (remainders <= 1e-4).any():
        return np.zeros_like(first)
    return first


def without(direction: Dense, sentences: Dense) -> Dense:
    return sentences - np.outer(sentences @ direction, direction)


def word_parts(words: Space, wanted: list[str], *, sif: bool) -> tuple[Dense, NDArray[np.bool_]]:
    """What each wanted word brings to an average, and whether it has a vector at all."""
    rows = word_rows(words, wanted)
    known = rows >= 0
    parts = _parts(words, rows, sif=sif)
    parts[~known] = 0
    return parts, known


def _parts(words: Space, rows: NDArray[np.intp], *, sif: bool) -> Dense:
    parts = words.dense(rows)
    if sif:
        parts *= sif_weights(words, rows)[:, None]
    return parts


def averaged(corpus: Corpus, words: Space, *, sif: bool) -> Dense:
    """The mean of each document's known words; with `sif` weighted, but with nothing removed."""
    corpus = as_read_by(words, corpus)
    rows = word_rows(words, corpus.words)
    known = np.flatnonzero(rows >= 0)
    parts = _parts(words, rows[known], sif=sif)

    def means(documents: slice) -> Dense:
        return average(term_matrix(corpus, documents)[:, known], parts)

    return dense_rows(corpus, words.dim, means)


def _over_words(corpus: Corpus, words: Space, *, sif: bool) -> Space:
    check_word_vectors(words)
    vectors = averaged(corpus, words, sif=sif)
    direction = np.zeros(words.dim, np.float32)
    notes = []
    if sif:
        direction = common_direction(vectors)
        for start in range(0, len(vectors), ROWS_AT_ONCE):
            block = vectors[start : start + ROWS_AT_ONCE]
            block[:] = without(direction, block)
        if not direction.any():
            notes.append("The common direction was not removed: some documents have no other.")
    arrays = {"common": direction}
    return document_space(corpus, vectors, notes, arrays=arrays, parents={"words": words.id})


def _build(corpus: Corpus, settings: Settings, progress: Progress, *, sif: bool) -> Space:
    run = running_here(portion(progress, 0, 0.9))
    return _over_words(corpus, automatic_words([corpus], load_showcase(), run), sif=sif)


def _place(collection: Collection, texts: Sequence[str], *, sif: bool) -> Dense:
    words = collection.word_vectors
    means = averaged(from_texts(texts, tokeniser_for(words)), words, sif=sif)
    return without(collection.space.arrays["common"], means)


def _explain(collection: Collection, document: int, direction: Dense, *, sif: bool) -> Shares:
    corpus = collection.corpus
    words = collection.word_vectors
    tokeniser = tokeniser_for(words)
    if tokeniser == corpus.tokeniser:
        counts = Counter(corpus.words_of(document))
    else:
        counts = Counter(tokeniser(corpus.texts[document].as_py()))
    parts, known = word_parts(words, list(counts), sif=sif)
    times = np.where(known, list(counts.values()), 0)
    along = without(collection.space.arrays["common"], parts) @ direction
    length = np.linalg.norm(collection.space.vectors[document])
    return list(counts), times * along / (times.sum() * length)


def _method(name: str, title: str, summary: str, formula: str, *, sif: bool) -> DocumentMethod:
    return DocumentMethod(
        name=name,
        title=title,
        summary=summary,
        formula=formula,
        settings=(),
        defaults=lambda corpus: {},
        check=check_has_words,
        build=partial(_build, sif=sif),
        over_words=partial(_over_words, sif=sif),
        place=partial(_place, sif=sif),
        explain=partial(_explain, sif=sif),
    )


MEAN = _method(
    "mean",
    "Mean vector",
    "A document is the average of its words' vectors, so different words can still match.",
    r"v_d = \frac{1}{|d|} \sum_{w \in d} v_w",
    sif=False,
)
SIF = _method(
    "sif",
    "SIF",
    "An average in which common words count little, less the direction that all documents share.",
    r"v_d = \frac{1}{|d|} \sum_{w \in d} \frac{a}{a + p(w)} v_w, \quad "
    r"v_d \leftarrow v_d - u u^\top v_d, \quad a = 0.001",
    sif=True,
)
