"""A document is the words in it: weighted by TF-IDF, or reduced from that by LSA."""

from typing import Any

import numpy as np
from scipy import sparse

from lexiscope.engine.corpus.corpus import Corpus, term_matrix
from lexiscope.engine.progress import Progress
from lexiscope.engine.spaces.counted.weighting import idf, tfidf, with_values
from lexiscope.engine.spaces.documents.rows import document_space
from lexiscope.engine.spaces.factorised.truncated_svd import truncated_svd
from lexiscope.engine.spaces.method import DIM, Method, Settings, vocabulary_size
from lexiscope.engine.spaces.space import Space, row_lengths

LSA_DIM = 200
FORMULA = (
    r"x_{dt} \propto (1 + \ln \text{count}(t, d)) \left(1 + \ln \frac{1 + N}{1 + n_t}\right), "
    r"\quad \|x_d\| = 1"
)


def weighted(counts: sparse.csr_array, weights: Any) -> sparse.csr_array:
    """Smoothed TF-IDF with logged counts, so that saying a word twice is not twice the news."""
    return tfidf(with_values(counts, 1 + np.log(counts.data)), smoothed=True, weights=weights)


def reduced(matrix: sparse.csr_array, basis: np.ndarray) -> np.ndarray:
    """Rows of length 1 along LSA's directions. Rounding error is not taken for a direction."""
    vectors = matrix @ basis
    vectors[row_lengths(vectors) < 1e-4] = 0
    return vectors


def build_tfidf(corpus: Corpus, settings: Settings, progress: Progress) -> Space:
    progress(0, "Counting words")
    counts = term_matrix(corpus)
    weights = idf(counts, smoothed=True)
    arrays = {"idf": weights}
    return document_space(
        corpus, weighted(counts, weights), [], features=corpus.words, arrays=arrays
    )


def build_lsa(corpus: Corpus, settings: Settings, progress: Progress) -> Space:
    counts = term_matrix(corpus)
    weights = idf(counts, smoothed=True)
    matrix = weighted(counts, weights)
    parts = truncated_svd(matrix, settings["dim"], progress=progress)
    return document_space(
        corpus,
        reduced(matrix, parts.right),
        parts.notes(settings["dim"]),
        arrays={"idf": weights, "basis": parts.right},
        info=parts.info,
    )


def lsa_dim(documents: int) -> int:
    """Far fewer directions than documents, or nothing would be generalised."""
    return max(min(documents, 4), min(LSA_DIM, documents // 4))


def has_words(corpus: Corpus, settings: Settings) -> None:
    vocabulary_size(corpus, 1)


TFIDF = Method(
    "A document is its words, with rare ones counting most. Only shared words make a match.",
    FORMULA,
    (),
    lambda corpus: {},
    build_tfidf,
    has_words,
)
LSA = Method(
    "TF-IDF reduced to its strongest directions, which merge words that occur together.",
    r"X \approx U_k \Sigma_k V_k^\top, \quad v_d = x_d V_k",
    (DIM,),
    lambda corpus: {"dim": lsa_dim(len(corpus))},
    build_lsa,
    has_words,
)
