"""Sorting a map's points into a few named bands, by a number or by their corpus's metadata."""

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.analysis.clusters.kmeans import cluster_sums
from lexiscope.engine.corpus.corpus import Corpus, term_matrix
from lexiscope.engine.spaces.space import Space

STEPS = 6
MOST_CATEGORIES = 10
NUMBER = re.compile(r"-?(0|[1-9]\d{0,14})(\.\d+)?")


@dataclass(frozen=True)
class Bands:
    """Point `i` is in `names[ids[i]]`. At -1 it is in none, and `rest` says what that means."""

    ids: NDArray[np.intp]
    names: list[str]
    ordered: bool = False
    rest: str = ""


def by_number(values: NDArray[np.number], pattern: str = "{:,.10g}") -> Bands:
    """Ranges that hold about as many points each, lowest first."""
    cuts = np.quantile(values, np.arange(1, STEPS) / STEPS, method="lower")
    ids = np.unique(np.searchsorted(cuts, values), return_inverse=True)[1]
    ranges = (values[ids == band] for band in range(ids.max() + 1))
    ends = (dict.fromkeys(map(pattern.format, (each.min(), each.max()))) for each in ranges)
    return Bands(ids, [" to ".join(pair) for pair in ends], ordered=True)


def by_metadata(space: Space, rows: NDArray[np.intp], corpus: Corpus, column: str) -> Bands:
    """A document has its own value. A word has the value whose documents use it most often,
    for their length."""
    documents = _by_cell([(cell or "").strip() for cell in corpus.metadata[column].to_pylist()])
    if space.kind == "documents":
        return Bands(documents.ids[rows], documents.names, documents.ordered, documents.rest)
    ids = np.full(len(rows), -1)
    if documents.names:
        uses = cluster_sums(term_matrix(corpus), documents.ids)
        rates = uses / np.maximum(uses.sum(axis=1, keepdims=True), 1)
        favourite = np.append(np.where(uses.any(axis=0), rates.argmax(axis=0), -1), -1)
        ids = favourite[[corpus.index.get(space.labels[row], -1) for row in rows]]
    return Bands(ids, documents.names, documents.ordered, "none of these")


def _by_cell(cells: list[str]) -> Bands:
    counts = Counter(filter(None, cells))
    if len(counts) > MOST_CATEGORIES and all(map(NUMBER.fullmatch, counts)):
        ranges = by_number(np.array([float(cell) for cell in cells if cell]), "{:.10g}")
        ids = np.full(len(cells), -1)
        ids[np.array(list(map(bool, cells)))] = ranges.ids
        return Bands(ids, ranges.names, True, "(blank)")
    place = {name: band for band, (name, _) in enumerate(counts.most_common(MOST_CATEGORIES))}
    rest = "(other or blank)" if len(counts) > len(place) else "(blank)"
    return Bands(np.array([place.get(cell, -1) for cell in cells]), list(place), False, rest)
