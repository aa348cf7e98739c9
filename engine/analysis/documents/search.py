"""Documents nearest to a query, and the words that carried each match."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.analysis.similarity.neighbours import best, nearest
from lexiscope.engine.corpus.corpus import count_matrix
from lexiscope.engine.corpus.languages import stop_words
from lexiscope.engine.spaces.documents.averages import without, word_parts
from lexiscope.engine.spaces.documents.embed import AVERAGES, Collection
from lexiscope.engine.spaces.documents.terms import weighted
from lexiscope.engine.spaces.space import as_dense, unit_rows
from lexiscope.engine.spaces.transformers.minilm import encoder

CARRIERS = 3
MINOR = 0.25  # of the strongest word's share; a word below it is not named
PROBED = 25  # of a document's commonest words, which MiniLM reads alone


@dataclass(frozen=True)
class Match:
    document: int
    cosine: float
    carriers: list[str]


def search(collection: Collection, query: str, top: int = 5) -> list[Match]:
    """Best first. There are none if the method knows no word of the query."""
    asked = unit_rows(as_dense(collection.embed([query])))[0]
    matches = []
    for document, cosine in nearest(collection.space, asked, top):
        if cosine > 0:
            words, shares = word_shares(collection, document, asked)
            strong = [at for at in best(shares, CARRIERS) if shares[at] > MINOR * shares.max() > 0]
            matches.append(Match(document, cosine, [words[at] for at in strong]))
    return matches


def word_shares(
    collection: Collection, document: int, asked: NDArray[np.float32]
) -> tuple[list[str], NDArray[np.floating]]:
    """A document's words, and what each adds to its cosine with a unit vector. They sum to it.

    MiniLM's vector is no sum of words. There each gets its own cosine, read alone, as evidence.
    """
    corpus, space = collection.corpus, collection.space
    counts = Counter(corpus.words_of(document))
    if space.method == "doc-minilm":
        dull = stop_words(corpus.tokeniser.language)
        words = sorted(counts, key=lambda word: (word in dull, -counts[word]))[:PROBED]
        return words, (encoder().embed(words) @ asked) ** 3
    length = np.linalg.norm(space.dense([document]))
    if space.method in AVERAGES:
        if collection.words.tokeniser != corpus.tokeniser:
            counts = Counter(collection.words.tokeniser(corpus.texts[document].as_py()))
        parts, known = word_parts(collection.words, list(counts), space.method == "doc-sif")
        times = np.array(list(counts.values())) * known
        return list(counts), times * (without(space.arrays["common"], parts) @ asked) / (
            times.sum() * length
        )
    ids = corpus.tokens[corpus.offsets[document] : corpus.offsets[document + 1]]
    row = weighted(
        count_matrix(ids, np.array([0, len(ids)]), len(corpus.words)), space.arrays["idf"]
    )
    along = (
        space.arrays["basis"][row.indices] @ asked
        if "basis" in space.arrays
        else asked[row.indices]
    )
    return [corpus.words[word] for word in row.indices], row.data * along / length
