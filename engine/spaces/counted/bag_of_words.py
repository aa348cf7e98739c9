"""Bags of words. A row of the matrix is a document; a column is a word's document vector."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from lexiscope.engine.corpus.corpus import Corpus, count_matrix, term_matrix
from lexiscope.engine.costs import Cost
from lexiscope.engine.progress import Progress, quiet
from lexiscope.engine.spaces.counted.names import document_names
from lexiscope.engine.spaces.counted.weighting import FORMULAS, binary, tfidf
from lexiscope.engine.spaces.method import (
    COUNTING,
    MIN_COUNT,
    Method,
    Setting,
    Settings,
    check_vocabulary,
    vocabulary_size,
)
from lexiscope.engine.spaces.space import Space

NGRAMS = Setting("ngrams", "Words in a term", "2 adds pairs such as “it was” as terms.", int, 1, 5)
IDF_FORMULA = Setting(
    "weighting",
    "Formula",
    "The textbook's, or scikit-learn's smoothed one.",
    str,
    choices=("textbook", "smoothed"),
)


@dataclass(frozen=True)
class Bag:
    """`matrix` is documents x terms. Terms come most frequent first."""

    terms: list[str]
    counts: NDArray[np.int64]
    matrix: sparse.csr_array


def bag_of_words(
    corpus: Corpus,
    weighting: str = "counts",
    ngrams: int = 1,
    min_count: int = 1,
    progress: Progress = quiet,
) -> Bag:
    """`weighting` is a key of `FORMULAS`. A term is a run of up to `ngrams` words."""
    size = vocabulary_size(corpus, min_count)
    progress(0, "Counting words")
    matrix = term_matrix(corpus)
    if size < len(corpus.words):
        matrix = matrix[:, :size]
    bag = Bag(corpus.words[:size], corpus.counts[:size], matrix)
    if ngrams > 1:
        bag = _with_ngrams(bag, corpus, ngrams, min_count, progress)
    if weighting == "counts":
        return bag
    if weighting == "binary":
        return Bag(bag.terms, bag.counts, binary(bag.matrix))
    weighted = tfidf(bag.matrix, smoothed=weighting == "smoothed", lengths=np.diff(corpus.offsets))
    return Bag(bag.terms, bag.counts, weighted)


def _with_ngrams(
    words: Bag, corpus: Corpus, ngrams: int, min_count: int, progress: Progress
) -> Bag:
    """An n-gram is a shorter one and the next word, and is frequent only if that one is."""
    bags = [words]
    size = len(corpus.words)
    room = np.repeat(corpus.offsets[1:], np.diff(corpus.offsets)) - np.arange(len(corpus.tokens))
    places = np.flatnonzero(corpus.tokens < len(words.terms))
    ids = corpus.tokens[places].astype(np.int64)
    for n in range(2, ngrams + 1):
        progress((n - 1) / ngrams, f"Counting runs of {n} words")
        fits = room[places] >= n
        places = places[fits]
        codes = ids[fits] * size + corpus.tokens[places + n - 1]
        codes, ids, counts = np.unique(codes, return_inverse=True, return_counts=True)
        kept = counts >= min_count
        frequent = kept[ids]
        new_ids = np.cumsum(kept) - 1
        places = places[frequent]
        ids = new_ids[ids[frequent]]
        shorter = bags[-1].terms
        terms = [f"{shorter[c // size]} {corpus.words[c % size]}" for c in codes[kept].tolist()]
        offsets = np.searchsorted(places, corpus.offsets)
        bags.append(Bag(terms, counts[kept], count_matrix(ids, offsets, len(terms))))
    terms = [term for bag in bags for term in bag.terms]
    counts = np.concatenate([bag.counts for bag in bags])
    order = np.argsort(-counts, kind="stable")
    matrix = sparse.hstack([bag.matrix for bag in bags], "csr").tocsc()[:, order].tocsr()
    return Bag([terms[term] for term in order.tolist()], counts[order], matrix)


def build(corpus: Corpus, settings: Settings, progress: Progress) -> Space:
    bag = bag_of_words(corpus, **settings, progress=progress)
    vectors = bag.matrix.T.tocsr()
    return Space(bag.terms, vectors, counts=bag.counts, features=document_names(corpus))


def cost(corpus: Corpus, settings: Settings) -> Cost:
    """At worst about half of the runs of each length are different, and each keeps its text."""
    tokens = len(corpus.tokens)
    runs = tokens * (settings["ngrams"] - 1)
    return Cost(
        seconds=4e-8 * tokens + 3e-7 * runs + 3e-7 * len(corpus),
        bytes=20 * tokens + runs * (40 + 100 / settings["min_count"]),
    )


DOCUMENT = Method(
    "A word is the documents it occurs in, so words on the same topic are close.",
    FORMULAS["counts"],
    (COUNTING, NGRAMS, MIN_COUNT),
    lambda corpus: {"weighting": "counts", "ngrams": 1, "min_count": 1},
    build,
    check_vocabulary,
    cost,
)
TFIDF = Method(
    "A word is its share of each document, discounted by how many documents hold it.",
    rf"\begin{{aligned}} &\text{{textbook:}} & {FORMULAS['textbook']} \\ "
    rf"&\text{{smoothed:}} & {FORMULAS['smoothed']} \end{{aligned}}",
    (IDF_FORMULA, NGRAMS, MIN_COUNT),
    lambda corpus: {"weighting": "textbook", "ngrams": 1, "min_count": 1},
    build,
    check_vocabulary,
    cost,
)
