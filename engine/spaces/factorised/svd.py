"""PPMI + SVD: the strongest directions of the word-by-context matrix (Levy and Goldberg 2014)."""

from typing import Any

import numpy as np
from scipy import sparse

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.costs import Cost
from lexiscope.engine.errors import Refusal
from lexiscope.engine.progress import Progress, portion
from lexiscope.engine.spaces.counted.context_counts import SMOOTHING
from lexiscope.engine.spaces.counted.cooccurrence import (
    check_contexts,
    cooccurrence,
    counting_cost,
    expected_cells,
)
from lexiscope.engine.spaces.counted.weighting import ppmi
from lexiscope.engine.spaces.factorised.truncated_svd import svd_cost, truncated_svd
from lexiscope.engine.spaces.method import (
    DIM,
    MIN_COUNT,
    PHRASES,
    SEED,
    WINDOW,
    Method,
    Setting,
    Settings,
    by_corpus_size,
    default_min_count,
    frequent_words,
    vocabulary_size,
)
from lexiscope.engine.spaces.space import Space

WEIGHTING = Setting(
    "weighting",
    "Weighting",
    "What is factorised. Raw counts let the commonest words dominate.",
    str,
    choices=("ppmi", "counts"),
)
POWER = Setting(
    "power",
    "Singular value power",
    "Each dimension is scaled by its singular value to this "
    "power: 0 makes all equal, 1 keeps the matrix's own distances.",
    float,
    0,
    1,
)


def factorised_defaults(corpus: Corpus) -> Settings:
    """What the methods that end in an SVD share: more text supports more dimensions."""
    dim = by_corpus_size(corpus, {0: 10, 2_000: 50, 200_000: 100, 5_000_000: 200})
    return {"dim": dim, "min_count": default_min_count(corpus), "seed": 1, "phrases": False}


def factorise(
    corpus: Corpus, matrix: sparse.csr_array, settings: Settings, progress: Progress
) -> Space:
    """U Σ^power for a matrix that has a row for each of the corpus's most frequent words."""
    if not matrix.nnz:
        raise Refusal(
            "The words are spread so evenly that nothing tells them apart. Add more text."
        )
    parts = truncated_svd(matrix, settings["dim"], settings["seed"], progress)
    size = matrix.shape[0]
    vectors: Any = parts.left * parts.values ** settings["power"]
    notes = parts.notes(settings["dim"])
    return Space(
        corpus.words[:size], vectors, counts=corpus.counts[:size], info=parts.info, notes=notes
    )


def build(corpus: Corpus, settings: Settings, progress: Progress) -> Space:
    size = vocabulary_size(corpus, settings["min_count"])
    nearness = 1 / np.arange(1, settings["window"] + 1)
    matrix = cooccurrence(corpus, size, nearness, portion(progress, 0, 0.3))
    if settings["weighting"] == "ppmi":
        matrix = ppmi(matrix, settings["smoothing"])
    return factorise(corpus, matrix, settings, portion(progress, 0.3, 1))


def cost(corpus: Corpus, settings: Settings) -> Cost:
    words = frequent_words(corpus, settings["min_count"])
    counting = counting_cost(corpus, settings)
    factorising = svd_cost(expected_cells(corpus, settings), 2 * words, settings["dim"])
    return Cost(counting.seconds + factorising.seconds, counting.bytes + factorising.bytes)


SVD = Method(
    "Count each word's contexts, weigh them against chance, and keep the strongest directions.",
    r"\text{PPMI} \approx U_k \Sigma_k V_k^\top, \quad \text{vectors} = U_k \Sigma_k^{\,p}",
    (DIM, WINDOW, MIN_COUNT, WEIGHTING, SMOOTHING, POWER, SEED, PHRASES),
    lambda corpus: (
        factorised_defaults(corpus)
        | {"window": 5, "weighting": "ppmi", "smoothing": 0.75, "power": 0.5}
    ),
    build,
    check_contexts,
    cost,
)
