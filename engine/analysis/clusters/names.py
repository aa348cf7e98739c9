"""Names for clusters: typical words for words, distinctive terms for documents."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from lexiscope.engine.analysis.clusters.grouping import Clusters
from lexiscope.engine.analysis.projection.subset import documents_of, unit_vectors
from lexiscope.engine.analysis.similarity.neighbours import best
from lexiscope.engine.corpus.corpus import Corpus, term_matrix
from lexiscope.engine.spaces.space import Space, unit_rows

NAME_WORDS = 3
FAMILIARITY = 0.05  # the cosine that a word gives up for each factor of e in frequency rank


def typicality(space: Space, rows: NDArray[np.intp]) -> NDArray[np.float32]:
    """The cosine of each of these rows with their centre."""
    unit = unit_vectors(space, rows)
    return np.asarray(unit @ unit_rows(np.asarray(unit.sum(axis=0))), np.float32)


def most_typical(space: Space, rows: NDArray[np.intp], top: int) -> list[tuple[int, float]]:
    """Those of these rows that are nearest to their centre, with their cosines."""
    cosines = typicality(space, rows)
    return [(int(rows[at]), float(cosines[at])) for at in best(cosines, top)]


def name_clusters(space: Space, clusters: Clusters, corpus: Corpus | None = None) -> list[str]:
    """One name for each cluster. Without their corpus, documents are named by a typical one."""
    groups = clusters.members
    if space.kind == "documents" and corpus is not None and groups:
        names = _distinctive_terms(corpus, [documents_of(space, rows) for rows in groups])
    else:
        names = [_typical_labels(space, rows) for rows in groups]
    return [name or f"cluster {number + 1}" for number, name in enumerate(names)]


def _typical_labels(space: Space, rows: NDArray[np.intp]) -> str:
    if not len(rows):
        return ""
    scores = typicality(space, rows)
    if space.kind == "documents":
        return space.labels[rows[scores.argmax()]][:40]
    chosen: list[str] = []
    typical = rows[best(scores - FAMILIARITY * np.log(rows + 200), 15 * NAME_WORDS)]
    labels = [space.labels[row] for row in typical]
    for label in sorted(labels, key=lambda word: word in space.tokeniser.stop_words):
        if all(label[:5] != word[:5] for word in chosen):  # not leaf, leafs, leaflet
            chosen.append(label)
    return ", ".join(chosen[:NAME_WORDS])


def _distinctive_terms(corpus: Corpus, groups: list[NDArray[np.intp]]) -> list[str]:
    """A term scores p log(p / q): p is its share of the cluster's words, and q of everybody's."""
    counts = term_matrix(corpus)
    counts.data = np.sqrt(counts.data)  # one document that repeats a word must not name them all
    owners = np.repeat(np.arange(len(groups)), [len(group) for group in groups])
    ones = np.ones(len(owners), np.float32)
    shape = (len(groups), len(corpus))
    totals = sparse.csr_array((ones, (owners, np.concatenate(groups))), shape=shape) @ counts
    everywhere = counts.sum(axis=0) / max(counts.sum(), 1)
    dull = corpus.tokeniser.stop_words
    names = []
    for start, end in pairwise(totals.indptr):
        terms = totals.indices[start:end]
        p = totals.data[start:end] / totals.data[start:end].sum()
        scores = p * (np.log(p / everywhere[terms]) + 1e-3)
        words = [corpus.words[term] for term in terms[np.argsort(-scores, kind="stable")[:50]]]
        words.sort(key=lambda word: word in dull)
        names.append(", ".join(words[:NAME_WORDS]))
    return names
