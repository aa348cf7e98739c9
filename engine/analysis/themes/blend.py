"""Documents' vectors that need no download: how their words are spelt, and what they mean."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from lexiscope.engine.corpus.corpus import Corpus, term_matrix
from lexiscope.engine.costs import Cost, costs
from lexiscope.engine.progress import Progress, quiet
from lexiscope.engine.spaces.counted.trigrams import spelling_matrix
from lexiscope.engine.spaces.counted.weighting import idf
from lexiscope.engine.spaces.documents.rows import dense_rows, document_space
from lexiscope.engine.spaces.documents.terms import lsa_dim, reduced, weighted
from lexiscope.engine.spaces.factorised.truncated_svd import truncated_svd
from lexiscope.engine.spaces.space import Space, unit_rows

BLEND = "blend"
RUN_LENGTHS = (3, 4)
STOP_WORD_WEIGHT = 0.3
FITTED_WORDS = 500_000  # the directions come from an even sample with about so many


def _cost(corpus: Corpus, meanings: Space) -> Cost:
    tokens = len(corpus.tokens)
    seconds = 1e-5 * min(tokens, FITTED_WORDS) + 2e-6 * tokens + 3e-5 * len(corpus.words)
    return Cost(0.5 + seconds, 3e8 + 30 * tokens + 1600 * len(corpus) + 1000 * len(corpus.words))


@costs(_cost)
def blended(corpus: Corpus, meanings: Space, progress: Progress = quiet) -> Space:
    """`meanings` is the corpus's SIF space. Each half has length 1, for an equal say."""
    counts = term_matrix(corpus)
    weights = idf(counts, smoothed=True)
    stop_words = corpus.tokeniser.stop_words
    weights[[word in stop_words for word in corpus.words]] *= STOP_WORD_WEIGHT
    terms = weighted(counts, weights)
    del counts
    basis = _spelling_basis(corpus, terms, progress)

    def both_halves(documents: slice) -> NDArray[np.float32]:
        spellings = unit_rows(reduced(terms[documents], basis))
        return np.hstack([spellings, unit_rows(meanings.vectors[documents])])

    vectors = dense_rows(corpus, basis.shape[1] + meanings.dim, both_halves)
    return document_space(corpus, vectors, method=BLEND, parents={"meanings": meanings.id})


def _spelling_basis(
    corpus: Corpus, terms: sparse.csr_array, progress: Progress
) -> NDArray[np.float32]:
    """Each word by LSA over runs of letters, which survive typing errors, endings and compounds."""
    runs = [spelling_matrix(corpus.words, length)[0] for length in RUN_LENGTHS]
    letters = unit_rows(sparse.hstack(runs, "csr"))
    filled = np.flatnonzero(np.diff(terms.indptr))
    sample = terms[filled[:: 1 + terms.nnz // FITTED_WORDS]]
    directions = truncated_svd(unit_rows(sample @ letters), lsa_dim(len(corpus)), 1, progress)
    return letters @ directions.right
