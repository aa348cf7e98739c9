"""COALS (Rohde, Gonnerman and Plaut 2005): correlations of words with their contexts, then SVD."""

import numpy as np
from scipy import sparse

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.progress import Progress, portion
from lexiscope.engine.spaces.counted.cooccurrence import check_contexts, cooccurrence
from lexiscope.engine.spaces.counted.weighting import by_column, by_row, margins, with_values
from lexiscope.engine.spaces.factorised.svd import POWER, cost, factorise, factorised_defaults
from lexiscope.engine.spaces.method import (
    DIM,
    MIN_COUNT,
    PHRASES,
    SEED,
    WINDOW,
    Method,
    Setting,
    Settings,
    vocabulary_size,
)
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.spaces.vocabulary import CONTENT_ONLY, content_words, has_content_words

COLUMNS = Setting(
    "columns",
    "Context words",
    "Only this many of the commonest words count as contexts.",
    int,
    2,
    10**7,
)


def correlations(counts: sparse.csr_array) -> sparse.csr_array:
    """The square root of each positive correlation between a word and a context."""
    words, contexts = margins(counts)
    total = max(1, words.sum())
    p = by_row(counts, words / total)
    q = by_column(counts, contexts / total)
    spread = np.sqrt(p * (1 - p)) * np.sqrt(q * (1 - q))
    r = (counts.data / np.float32(total) - p * q) / np.where(spread > 0, spread, np.inf)
    return with_values(counts, np.sqrt(np.maximum(r, 0)))


def build(corpus: Corpus, settings: Settings, progress: Progress) -> Space:
    size = vocabulary_size(corpus, settings["min_count"])
    ramp = np.arange(settings["window"], 0, -1)
    counts = cooccurrence(corpus, size, ramp, portion(progress, 0, 0.4))
    columns = content_words(corpus, settings)[: settings["columns"]]
    return factorise(corpus, correlations(counts[:, columns]), settings, portion(progress, 0.4, 1))


def check_columns(corpus: Corpus, settings: Settings) -> None:
    check_contexts(corpus, settings)
    content_words(corpus, settings)


COALS = Method(
    "Correlate each word with its contexts, keep what is positive, and reduce that by SVD.",
    r"x_{ab} = \sqrt{\max(0, r_{ab})}, \quad "
    r"r_{ab} = \frac{P(a, b) - P(a) P(b)}{\sqrt{P(a) (1 - P(a)) \, P(b) (1 - P(b))}}",
    (DIM, WINDOW, MIN_COUNT, COLUMNS, CONTENT_ONLY, POWER, SEED, PHRASES),
    lambda corpus: (
        factorised_defaults(corpus)
        | {"window": 4, "columns": 14_000, "content_only": has_content_words(corpus), "power": 0.0}
    ),
    build,
    check_columns,
    cost,
)
