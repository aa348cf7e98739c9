"""A document is the average of its words' vectors: plain, or SIF (Arora, Liang and Ma 2017)."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from lexiscope.engine.corpus.corpus import Corpus, from_texts, term_matrix
from lexiscope.engine.errors import Refusal
from lexiscope.engine.progress import Progress, portion, quiet
from lexiscope.engine.spaces.documents.rows import document_space
from lexiscope.engine.spaces.documents.terms import has_words
from lexiscope.engine.spaces.method import Method
from lexiscope.engine.spaces.methods import build_space
from lexiscope.engine.spaces.showcase import load_showcase
from lexiscope.engine.spaces.space import Space, row_lengths, unit_rows

A = 0.001
ENOUGH_KNOWN = 0.6  # of a corpus's words; English has over 0.9, and other languages under 0.5
OWN_VECTORS = "svd"  # the method for a corpus that the showcase cannot read
Dense = NDArray[np.float32]


def sif_weights(words: Space) -> Dense:
    """a / (a + p(w)). Vectors that came without counts get p(w) from their rank, by Zipf's law."""
    counts = 1 / np.arange(1, len(words) + 1) if words.counts is None else words.counts
    return (A / (A + counts / counts.sum())).astype(np.float32)


def average(counts: sparse.csr_array, vectors: Dense) -> Dense:
    """Each document's mean vector, given documents x words and one vector for each word."""
    return (counts @ vectors) / np.maximum(counts.sum(axis=1), 1)[:, None]


def common_direction(sentences: Dense) -> Dense:
    """The first singular vector of the uncentred matrix; zero if some sentence has no other."""
    first = np.linalg.eigh((sentences.T @ sentences).astype(np.float64))[1][:, -1].astype("f")
    along = sentences[np.abs(sentences @ first) > 0.99 * row_lengths(sentences)]
    return first * bool((row_lengths(without(first, unit_rows(along))) > 1e-4).all())


def without(direction: Dense, sentences: Dense) -> Dense:
    return sentences - np.outer(sentences @ direction, direction)


def rows_in(words: Space, wanted: list[str]) -> NDArray[np.intp]:
    """Each word's row, or -1. An unknown `pump's` is taken for `pump`."""
    index = words.index
    return np.array([index.get(w, index.get(w.partition("'")[0], -1)) for w in wanted], np.intp)


def word_parts(words: Space, wanted: list[str], sif: bool) -> tuple[Dense, NDArray[np.bool_]]:
    """What each wanted word brings to an average, and whether it has a vector at all."""
    rows = rows_in(words, wanted)
    weights = (rows >= 0) * (sif_weights(words)[rows] if sif else np.float32(1))
    return words.dense(rows) * weights[:, None], rows >= 0


def averaged(corpus: Corpus, words: Space, sif: bool) -> Dense:
    """The mean of each document's known words; with `sif` weighted, but with nothing removed."""
    corpus = as_read_by(words, corpus)
    vectors, known = word_parts(words, corpus.words, sif)
    return average(term_matrix(corpus)[:, known], vectors[known])


def as_read_by(words: Space, corpus: Corpus) -> Corpus:
    """The corpus in the word vectors' own spelling: they may be lower case, or stemmed."""
    same = corpus.tokeniser == words.tokeniser
    return corpus if same else from_texts(corpus.texts, words.tokeniser)


def average_space(corpus: Corpus, words: Space, sif: bool = True) -> Space:
    """The documents by SIF, or by their plain mean, over any dense word vectors."""
    if words.is_sparse:
        raise Refusal("Averaging needs dense word vectors. Choose a trained model.")
    vectors = averaged(corpus, words, sif)
    direction = common_direction(vectors) if sif else np.zeros(words.dim, np.float32)
    notes = []
    if direction.any():
        vectors = without(direction, vectors)
    elif sif:
        notes.append("The common direction was not removed: some documents have no other.")
    space = document_space(corpus, vectors, notes, arrays={"common": direction})
    return replace(space, method="doc-sif" if sif else "doc-mean", tokeniser=corpus.tokeniser)


def can_read(words: Space, corpus: Corpus) -> bool:
    """Whether the vectors know most of the corpus's words, numbers and codes aside."""
    if corpus.tokeniser.language != words.tokeniser.language:
        return False
    if corpus.tokeniser.stem:
        corpus = from_texts(corpus.texts[:: max(1, len(corpus) // 1000)], words.tokeniser)
    common = [word.lower() for word in corpus.words[:20_000]]
    counts = corpus.counts[: len(common)] * np.array([word.isalpha() for word in common], bool)
    return bool(counts[rows_in(words, common) >= 0].sum() > ENOUGH_KNOWN * counts.sum())


def default_words(corpus: Corpus, progress: Progress = quiet) -> Space:
    """The showcase vectors for English; for anything else, vectors made from the corpus itself."""
    showcase = load_showcase()
    if not can_read(showcase, corpus):
        with suppress(Refusal):  # texts of single words have no contexts to learn from
            return build_space(corpus, OWN_VECTORS, progress=progress)
    return showcase


def _method(summary: str, formula: str, sif: bool) -> Method:
    def build(corpus: Corpus, settings: dict[str, Any], progress: Progress) -> Space:
        return average_space(corpus, default_words(corpus, portion(progress, 0, 0.9)), sif)

    return Method(summary, formula, (), lambda corpus: {}, build, has_words)


MEAN = _method(
    "A document is the average of its words' vectors, so different words can still match.",
    r"v_d = \frac{1}{|d|} \sum_{w \in d} v_w",
    sif=False,
)
SIF = _method(
    "An average in which common words count little, less the direction that all documents share.",
    r"v_d = \frac{1}{|d|} \sum_{w \in d} \frac{a}{a + p(w)} v_w, \quad "
    r"v_d \leftarrow v_d - u u^\top v_d, \quad a = 0.001",
    sif=True,
)
