"""Latent semantic analysis (Deerwester et al. 1990): the SVD of the word-by-document matrix."""

import numpy as np
from scipy import sparse

from lexiscope.engine.corpus.corpus import Corpus, count_matrix
from lexiscope.engine.costs import Cost
from lexiscope.engine.progress import Progress, portion
from lexiscope.engine.spaces.counted.weighting import by_column, margins, tfidf, with_values
from lexiscope.engine.spaces.factorised.passages import PASSAGE, default_passage, passage_offsets
from lexiscope.engine.spaces.factorised.svd import POWER, factorise, factorised_defaults
from lexiscope.engine.spaces.factorised.truncated_svd import svd_cost
from lexiscope.engine.spaces.method import (
    DIM,
    MIN_COUNT,
    PHRASES,
    SEED,
    Method,
    Setting,
    Settings,
    frequent_words,
    vocabulary_size,
)
from lexiscope.engine.spaces.space import Space

WEIGHTING = Setting(
    "weighting",
    "Weighting",
    "Entropy and TF-IDF both discount words that occur everywhere.",
    str,
    choices=("entropy", "tfidf", "counts"),
)


def log_entropy(counts: sparse.csr_array) -> sparse.csr_array:
    """ln(1 + count), times 1 for a term in one document, down to 0 for one spread evenly."""
    documents, terms = counts.shape
    shares = counts.data / margins(counts)[1][counts.indices]
    entropy = -np.bincount(counts.indices, shares * np.log(shares), terms)
    weights = (1 - entropy / np.log(documents)).round(9)
    return with_values(counts, np.log1p(counts.data) * by_column(counts, weights))


def build(corpus: Corpus, settings: Settings, progress: Progress) -> Space:
    size = vocabulary_size(corpus, settings["min_count"])
    progress(0, "Counting words")
    offsets = passage_offsets(corpus, settings)
    matrix = count_matrix(corpus.tokens, offsets, len(corpus.words))[:, :size]
    if settings["weighting"] == "entropy":
        matrix = log_entropy(matrix)
    elif settings["weighting"] == "tfidf":
        matrix = tfidf(matrix, smoothed=True)
    return factorise(corpus, matrix.T.tocsr(), settings, portion(progress, 0.1, 1))


def check(corpus: Corpus, settings: Settings) -> None:
    vocabulary_size(corpus, settings["min_count"])
    passage_offsets(corpus, settings)


def cost(corpus: Corpus, settings: Settings) -> Cost:
    tokens = len(corpus.tokens)
    rows = len(passage_offsets(corpus, settings)) + frequent_words(corpus, settings["min_count"])
    factorising = svd_cost(tokens, rows, settings["dim"])
    return Cost(factorising.seconds, 36 * tokens + factorising.bytes)


LSA = Method(
    "Reduce the word-by-document counts by SVD, so words from similar documents are close.",
    r"X \approx U_k \Sigma_k V_k^\top, \quad x_{td} = \ln(1 + \text{count}(t, d)) "
    r"\left(1 - \frac{H(t)}{\ln N}\right)",
    (DIM, MIN_COUNT, WEIGHTING, PASSAGE, POWER, SEED, PHRASES),
    lambda corpus: (
        factorised_defaults(corpus)
        | {"weighting": "entropy", "passage": default_passage(corpus), "power": 1.0}
    ),
    build,
    check,
    cost,
)
