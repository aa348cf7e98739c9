"""Each document's category, however it was found."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

TOP = 3
Ids = NDArray[np.intp]


@dataclass(frozen=True)
class Predictions:
    """`ranked[d]` are document d's likeliest `categories`, best first, and -1 where there is none.

    `scores` go with them. A document that was `given` its category has that one alone, with a
    confidence of 1.
    """

    categories: list[str]
    ranked: Ids
    scores: NDArray[np.floating]
    confidence: NDArray[np.floating]
    given: NDArray[np.bool_]
    notes: list[str]

    def names(self, place: int = 0) -> NDArray[np.object_]:
        return np.array([*self.categories, ""], object)[self.ranked[:, place]]

    def corrected(self, corrections: Mapping[int, str]) -> "Predictions":
        """The same predictions, with these documents given these categories."""
        ranked = self.ranked.copy()
        confidence = self.confidence.copy()
        given = self.given.copy()
        numbers = {name: number for number, name in enumerate(self.categories)}
        for document, name in sorted(corrections.items()):
            ranked[document] = -1
            ranked[document, 0] = numbers.setdefault(name, len(numbers))
            confidence[document] = 1
            given[document] = True
        return replace(
            self, categories=list(numbers), ranked=ranked, confidence=confidence, given=given
        )

    @property
    def unassigned(self) -> NDArray[np.bool_]:
        return self.ranked[:, 0] < 0

    @property
    def doubtful_first(self) -> Ids:
        """The documents that were not given a category, the least confident first."""
        rows = np.flatnonzero(~self.given)
        return rows[np.argsort(self.confidence[rows], kind="stable")]


def top_categories(scores: Iterable[NDArray[np.floating]]) -> tuple[Ids, NDArray[np.floating]]:
    """From blocks of documents x categories: each document's best categories, and their scores."""
    orders = []
    values = []
    for block in scores:
        order = np.argsort(-block, axis=1, kind="stable")[:, :TOP].copy()
        orders.append(order)
        values.append(np.take_along_axis(block, order, axis=1))
    return np.vstack(orders), np.vstack(values)


def predictions(
    categories: list[str],
    order: Ids,
    scores: NDArray[np.floating],
    confidence: NDArray[np.floating],
    known: NDArray[np.bool_],
    given: Ids,
    notes: list[str],
) -> Predictions:
    """From the `top_categories`. A document with no `known` word gets no category."""
    is_given = given >= 0
    ranked = np.full((len(scores), TOP), -1)
    ranked[known, : order.shape[1]] = order[known]
    ranked[is_given] = -1
    ranked[is_given, 0] = given[is_given]
    confidence = np.where(known, confidence, 0)
    confidence[is_given] = 1
    return Predictions(categories, ranked, scores, confidence, is_given, notes)
