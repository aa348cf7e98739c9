"""Names for clusters: typical words for words, distinctive terms for documents."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from lexiscope.engine.analysis.clusters.grouping import Clusters
from lexiscope.engine.analysis.similarity.neighbours import best
from lexiscope.engine.corpus.corpus import Corpus, term_matrix
from lexiscope.engine.corpus.languages import stop_words
from lexiscope.engine.spaces.space import Space, unit_rows

NAME_WORDS = 3
FAMILIARITY = 0.05  # the cosine that a word gives up for each factor of e in frequency rank


def members(clusters: Clusters) -> list[NDArray[np.intp]]:
    """Each cluster's rows of the space, in order."""
    order = np.argsort(clusters.ids, kind="stable")
    return np.split(
        clusters.rows[order], np.searchsorted(clusters.ids[order], range(clusters.count))
    )[1:]


def typicality(space: Space, rows: NDArray[np.intp]) -> NDArray[np.float32]:
    """The cosine of each of these rows with their centre."""
    unit = unit_rows(space.vectors[rows])
    return np.asarray(unit @ unit_rows(np.asarray(unit.sum(axis=0))), np.float32)


def name_clusters(space: Space, clusters: Clusters, corpus: Corpus | None = None) -> list[str]:
    """One name for each cluster. Without their corpus, documents are named by a typical one."""
    groups = members(clusters)
    if space.kind == "documents" and corpus is not None and groups:
        names = _distinctive_terms(corpus, groups)
    else:
        names = [_typical_labels(space, rows) for rows in groups]
    return [name or f"cluster {number + 1}" for number, name in enumerate(names)]


def _typical_labels(space: Space, rows: NDArray[np.intp]) -> str:
    scores = typicality(space, rows)
    if space.kind == "documents":
        return space.labels[rows[scores.argmax()]][:40]
    chosen: list[str] = []
    for row in rows[best(scores - FAMILIARITY * np.log(rows + 200), 5 * NAME_WORDS)]:
        if all(space.labels[row][:5] != word[:5] for word in chosen):  # not leaf, leafs, leaflet
            chosen.append(space.labels[row])
    return ", ".join(chosen[:NAME_WORDS])


def _distinctive_terms(corpus: Corpus, groups: list[NDArray[np.intp]]) -> list[str]:
    """A term scores p log(p / q): p is its share of the cluster's words, and q of everybody's."""
    counts = term_matrix(corpus)
    counts.data = np.sqrt(counts.data)  # one document that repeats a word must not name them all
    owners = np.repeat(np.arange(len(groups)), list(map(len, groups)))
    entries = np.ones(len(owners), np.float32), (owners, np.concatenate(groups))
    totals = sparse.csr_array(entries, shape=(len(groups), len(corpus))) @ counts
    everywhere = counts.sum(axis=0) / counts.sum()
    dull, names = stop_words(corpus.tokeniser.language), []
    for terms, found in zip(
        *(np.split(a, totals.indptr[1:-1]) for a in (totals.indices, totals.data)), strict=True
    ):
        p = found / found.sum()
        ranked = terms[np.argsort(-p * (np.log(p / everywhere[terms]) + 1e-3), kind="stable")]
        words = sorted((corpus.words[term] for term in ranked[:50]), key=dull.__contains__)
        names.append(", ".join(words[:NAME_WORDS]))
    return names
