"""Phrases of two words, counted in each document beside the words that they are made of."""

import numpy as np
from scipy import sparse

from lexiscope.engine.corpus.corpus import Corpus

MOST_WORDS = 100_000  # the commonest; so a pair and its document fit one 64-bit number


def pair_matrix(corpus: Corpus, least: int) -> tuple[list[str], sparse.csr_array]:
    """Neighbours that are no stop words and occur `least` times; a row for each document."""
    size = min(int(np.count_nonzero(corpus.counts >= least)), MOST_WORDS)
    stop_words = corpus.tokeniser.stop_words
    usable = np.zeros(len(corpus.words), bool)
    usable[:size] = [word.lower() not in stop_words for word in corpus.words[:size]]
    is_usable = usable[corpus.tokens]
    starts_pair = is_usable & np.append(is_usable[1:], False)
    starts_pair[corpus.offsets[1:] - 1] = False
    places = np.flatnonzero(starts_pair)
    documents = np.repeat(np.arange(len(corpus)), np.diff(np.searchsorted(places, corpus.offsets)))

    pairs = corpus.tokens[places].astype(np.int64) * size + corpus.tokens[places + 1]
    pairs, documents = np.divmod(np.sort(pairs * len(corpus) + documents), len(corpus))
    firsts = np.flatnonzero(np.diff(pairs, prepend=-1))
    counts = np.diff(firsts, append=len(pairs))
    common = counts >= least
    rows = documents[np.repeat(common, counts)]
    columns = np.repeat(np.arange(common.sum()), counts[common])
    entries = np.ones(len(rows), np.float32), (rows, columns)
    matrix = sparse.csr_array(entries, shape=(len(corpus), common.sum()))

    words = corpus.words
    kept = pairs[firsts[common]].tolist()
    return [f"{words[pair // size]} {words[pair % size]}" for pair in kept], matrix
