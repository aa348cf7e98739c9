"""Sorting a map's points into a few named bands, by a number or by their corpus's metadata."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.analysis.clusters.kmeans import cluster_sums
from lexiscope.engine.analysis.projection.subset import documents_of
from lexiscope.engine.corpus.corpus import Corpus, term_matrix
from lexiscope.engine.corpus.ordering import Field, field_of
from lexiscope.engine.spaces.space import Space

STEPS = 6
MOST_CATEGORIES = 10


@dataclass(frozen=True)
class Bands:
    """Point `i` is in `names[ids[i]]`. At -1 it is in none, and `rest` says what that means."""

    ids: NDArray[np.intp]
    names: list[str]
    ordered: bool = False
    rest: str = ""


def by_number(values: NDArray[np.number], pattern: str = "{:,.10g}") -> Bands:
    """Ranges that hold about as many points each, lowest first."""
    return _ranges(values, pattern.format)


def _ranges(values: NDArray[np.number], written: Callable[[Any], str]) -> Bands:
    cuts = np.quantile(values, np.arange(1, STEPS) / STEPS, method="lower")
    ids = np.unique(np.searchsorted(cuts, values), return_inverse=True)[1]
    names = []
    for band in range(ids.max() + 1):
        inside = values[ids == band]
        lowest = written(inside.min())
        highest = written(inside.max())
        names.append(lowest if lowest == highest else f"{lowest} to {highest}")
    return Bands(ids, names, ordered=True)


def by_metadata(space: Space, rows: NDArray[np.intp], corpus: Corpus, column: str) -> Bands:
    """A row that comes from a document has that document's value. Any other word has the value
    whose documents use it most often, for their length."""
    documents = _by_value(field_of(corpus, column))
    if space.kind == "documents" or space.documents is not None:
        return replace(documents, ids=documents.ids[documents_of(space, rows)])
    ids = np.full(len(rows), -1)
    if documents.names:
        uses = cluster_sums(term_matrix(corpus), documents.ids)
        rates = uses / np.maximum(uses.sum(axis=1, keepdims=True), 1)
        favourite = np.where(uses.any(axis=0), rates.argmax(axis=0), -1)
        words = np.array([corpus.index.get(space.labels[row], -1) for row in rows])
        ids = np.where(words >= 0, favourite[words], -1)
    return replace(documents, ids=ids, rest="none of these")


def _by_value(field: Field) -> Bands:
    """A band for each value, or for ranges of them if there are many and they have an order."""
    if field.ordered and len(field.values) > MOST_CATEGORIES:
        filled = field.codes >= 0
        ranges = _ranges(field.codes[filled], lambda code: field.values[code])
        ids = np.full(len(field.codes), -1)
        ids[filled] = ranges.ids
        return replace(ranges, ids=ids, rest="(blank)")
    names = field.values[:MOST_CATEGORIES]
    rest = "(other or blank)" if len(field.values) > len(names) else "(blank)"
    return Bands(np.where(field.codes < len(names), field.codes, -1), names, rest=rest)
