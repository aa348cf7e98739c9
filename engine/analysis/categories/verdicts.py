"""Each document's category, however it was found, and the user's sheet with those added."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lexiscope.engine.corpus.columns import unique_names

if TYPE_CHECKING:
    import pandas as pd

TOP = 3
Ids = NDArray[np.intp]


@dataclass(frozen=True)
class Verdicts:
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

    def corrected(self, corrections: dict[int, str]) -> "Verdicts":
        """The same verdicts, with these documents given these categories."""
        ranked, confidence, given = self.ranked.copy(), self.confidence.copy(), self.given.copy()
        numbers = {name: number for number, name in enumerate(self.categories)}
        for row, name in corrections.items():
            ranked[row] = numbers.setdefault(name, len(numbers)), -1, -1
            confidence[row], given[row] = 1, True
        return Verdicts(list(numbers), ranked, self.scores, confidence, given, self.notes)

    @property
    def unassigned(self) -> NDArray[np.bool_]:
        return self.ranked[:, 0] < 0

    @property
    def doubtful_first(self) -> Ids:
        """The documents that were not given a category, the least confident first."""
        rows = np.flatnonzero(~self.given)
        return rows[np.argsort(self.confidence[rows], kind="stable")]


def leaders(scores: Iterable[NDArray[np.floating]]) -> tuple[Ids, NDArray[np.floating]]:
    """From blocks of documents x categories: each document's best categories, and their scores."""
    orders, values = [], []
    for block in scores:
        orders.append(np.argsort(-block, axis=1, kind="stable")[:, :TOP].copy())
        values.append(np.take_along_axis(block, orders[-1], axis=1))
    return np.vstack(orders), np.vstack(values)


def verdicts(
    categories: list[str],
    order: Ids,
    scores: NDArray[np.floating],
    confidence: NDArray[np.floating],
    known: NDArray[np.bool_],
    given: Ids,
    notes: list[str],
) -> Verdicts:
    """From the `leaders`. A document with no `known` word gets no category."""
    ranked = np.full((len(scores), TOP), -1)
    ranked[known, : order.shape[1]] = order[known]
    ranked[given >= 0] = -1
    ranked[given >= 0, 0] = given[given >= 0]
    confidence = np.where(given >= 0, 1, np.where(known, confidence, 0))
    return Verdicts(categories, ranked, scores, confidence, given >= 0, notes)


def with_verdicts(table: pa.Table, rows: Ids, found: Verdicts, runners_up: bool) -> "pd.DataFrame":
    """The table as it is, plus `predicted` and `confidence`. Document d is in row `rows[d]`."""
    added = {"predicted": found.names(), "confidence": found.confidence.astype(float).round(3)}
    if runners_up:
        added |= {"second": found.names(1), "third": found.names(2)}
    frame = table.to_pandas()
    names = unique_names([*table.column_names, *added])[len(table.column_names) :]
    for name, values in zip(names, added.values(), strict=True):
        cells = np.full(len(table), "" if values.dtype == object else 0, values.dtype)
        cells[rows] = values
        frame[name] = cells
    return frame
