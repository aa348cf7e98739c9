"""A document is the words in it: weighted by TF-IDF, or reduced from that by LSA."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from lexiscope.engine.corpus.corpus import Corpus, count_matrix, term_matrix
from lexiscope.engine.corpus.encode import encode_with
from lexiscope.engine.costs import Cost
from lexiscope.engine.progress import Progress
from lexiscope.engine.spaces.counted.weighting import idf, tfidf, with_values
from lexiscope.engine.spaces.documents.collection import Collection
from lexiscope.engine.spaces.documents.method import DocumentMethod, Shares
from lexiscope.engine.spaces.documents.rows import document_space
from lexiscope.engine.spaces.factorised.truncated_svd import truncated_svd
from lexiscope.engine.spaces.method import DIM, Settings, vocabulary_size
from lexiscope.engine.spaces.space import Space, row_lengths

LSA_DIM = 200
Dense = NDArray[np.float32]


def weighted(counts: sparse.csr_array, weights: Dense) -> sparse.csr_array:
    """Smoothed TF-IDF with logged counts, so that saying a word twice is not twice the news."""
    logged = np.log(counts.data)
    logged += 1
    return tfidf(with_values(counts, logged), smoothed=True, weights=weights)


def reduced(matrix: sparse.csr_array, basis: Dense) -> Dense:
    """Rows of length 1 along LSA's directions. Rounding error is not taken for a direction."""
    vectors = matrix @ basis
    vectors[row_lengths(vectors) < 1e-4] = 0
    return vectors


def lsa_dim(documents: int) -> int:
    """Far fewer directions than documents, or nothing would be generalised."""
    return max(min(documents, 4), min(LSA_DIM, documents // 4))


def check_has_words(corpus: Corpus, settings: Settings) -> None:
    vocabulary_size(corpus, 1)


def _tfidf_cost(corpus: Corpus, settings: Settings) -> Cost:
    tokens = len(corpus.tokens)
    return Cost(6e-8 * tokens + 5e-7 * len(corpus), 20 * tokens)


def _lsa_cost(corpus: Corpus, settings: Settings) -> Cost:
    counting = _tfidf_cost(corpus, settings)
    dim = min(settings["dim"], len(corpus), len(corpus.words))
    cells = dim * (len(corpus) + len(corpus.words))
    seconds = 0.5 + 2e-8 * dim * len(corpus.tokens) + 1e-7 * cells
    return Cost(counting.seconds + seconds, counting.bytes + 12 * cells)


def _build_tfidf(corpus: Corpus, settings: Settings, progress: Progress) -> Space:
    progress(0, "Counting words")
    counts = term_matrix(corpus)
    weights = idf(counts, smoothed=True)
    vectors = weighted(counts, weights)
    return document_space(corpus, vectors, features=corpus.words, arrays={"idf": weights})


def _build_lsa(corpus: Corpus, settings: Settings, progress: Progress) -> Space:
    counts = term_matrix(corpus)
    weights = idf(counts, smoothed=True)
    matrix = weighted(counts, weights)
    factors = truncated_svd(matrix, settings["dim"], progress=progress)
    return document_space(
        corpus,
        reduced(matrix, factors.right),
        factors.notes(settings["dim"]),
        arrays={"idf": weights, "basis": factors.right},
        info=factors.info,
    )


def _place_tfidf(collection: Collection, texts: Sequence[str]) -> sparse.csr_array:
    corpus = collection.corpus
    tokens, offsets = encode_with(texts, corpus.tokeniser, corpus.index)
    counts = count_matrix(tokens, offsets, len(corpus.words))
    return weighted(counts, collection.space.arrays["idf"])


def _place_lsa(collection: Collection, texts: Sequence[str]) -> Dense:
    return reduced(_place_tfidf(collection, texts), collection.space.arrays["basis"])


def _explain_tfidf(collection: Collection, document: int, direction: Dense) -> Shares:
    row = collection.space.vectors[[document]]
    words = [collection.corpus.words[word] for word in row.indices]
    return words, row.data * direction[row.indices]


def _explain_lsa(collection: Collection, document: int, direction: Dense) -> Shares:
    corpus = collection.corpus
    space = collection.space
    tokens = corpus.tokens[corpus.offsets[document] : corpus.offsets[document + 1]]
    counts = count_matrix(tokens, np.array([0, len(tokens)]), len(corpus.words))
    row = weighted(counts, space.arrays["idf"])
    along = space.arrays["basis"][row.indices] @ direction
    length = np.linalg.norm(space.vectors[document])
    return [corpus.words[word] for word in row.indices], row.data * along / length


TFIDF = DocumentMethod(
    name="tfidf",
    title="TF-IDF",
    summary="A document is its words, with rare ones counting most. Only shared words make a "
    "match.",
    formula=r"x_{dt} \propto (1 + \ln \text{count}(t, d)) "
    r"\left(1 + \ln \frac{1 + N}{1 + n_t}\right), \quad \|x_d\| = 1",
    settings=(),
    defaults=lambda corpus: {},
    check=check_has_words,
    cost=_tfidf_cost,
    build=_build_tfidf,
    place=_place_tfidf,
    explain=_explain_tfidf,
)
LSA = DocumentMethod(
    name="lsa",
    title="LSA",
    summary="TF-IDF reduced to its strongest directions, which merge words that occur together.",
    formula=r"X \approx U_k \Sigma_k V_k^\top, \quad v_d = x_d V_k",
    settings=(DIM,),
    defaults=lambda corpus: {"dim": lsa_dim(len(corpus))},
    check=check_has_words,
    cost=_lsa_cost,
    build=_build_lsa,
    place=_place_lsa,
    explain=_explain_lsa,
)
