"""Reaching any row of a categorised sheet: by its words, its category or its state."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray

from lexiscope.engine.analysis.categories.predictions import Ids
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.corpus.sheets import row_numbers
from lexiscope.engine.costs import Cost, costs
from lexiscope.engine.errors import Refusal
from lexiscope.engine.flows.result import Result
from lexiscope.engine.running import Runner
from lexiscope.engine.sheets.added_columns import free_names

if TYPE_CHECKING:
    import pandas as pd

    from lexiscope.engine.flows.categories.result import Categorised

PAGE = 500  # rows
CORRECTION = "Your correction"
RESERVED = "_index"  # by the table on the page
STATES = {
    "all": "All rows",
    "predicted": "Predicted",
    "new": "Possibly new",
    "unassigned": "Unassigned",
    "corrected": "Corrected",
    "labelled": "Labelled",
}


@dataclass(frozen=True, repr=False)
class Review(Result):
    """The `found` documents in order. The table has one `page` of them, or all."""

    result: "Categorised"
    found: Ids
    page: int | None = None

    @property
    def pages(self) -> int:
        return max(1, math.ceil(len(self.found) / PAGE))

    @property
    def documents(self) -> Ids:
        if self.page is None:
            return self.found
        return self.found[(self.page - 1) * PAGE : self.page * PAGE]

    @cached_property
    def table(self) -> "pd.DataFrame":
        import pandas as pd

        result = self.result
        documents = self.documents
        corrections = [result.shown_corrections.get(document) for document in documents.tolist()]
        columns = {
            "Row": row_numbers(result.corpus)[documents],
            "Text": pd.array(result.corpus.texts.take(documents).to_pylist(), "string"),
            "Predicted": result.predictions.names()[documents],
            "Confidence": result.predictions.confidence[documents],
            CORRECTION: pd.array(corrections, "string"),
        }
        if result.far is not None:
            columns["Possibly new"] = result.possibly_new[documents]
        evidence = result.evidence(documents)
        others = result.corpus.metadata
        names = free_names([*columns, *evidence, RESERVED], others.column_names, [])
        for name, cells in zip(names, others.columns, strict=True):
            columns[name] = pd.array(cells.take(documents).to_pylist(), "string")
        return pd.DataFrame(columns | evidence)

    @property
    def summary(self) -> str:
        if not len(self.found):
            return "No row fits this search."
        if len(self.documents) == len(self.found):
            return f"{len(self.found):,} row(s), least confident first."
        first = ((self.page or 1) - 1) * PAGE
        shown = f"{first + 1:,} to {first + len(self.documents):,}"
        return f"{shown} of {len(self.found):,} rows, least confident first."


def found_documents(
    result: "Categorised", search: str, category: str | None, only: str, run: Runner
) -> Ids:
    """The least confident first, then corrections that were learnt, and then labelled rows."""
    if only not in STATES:
        raise Refusal(f"only must be one of {', '.join(STATES)}, not {only!r}.")
    predictions = result.predictions
    corrected = np.zeros(len(result.corpus), bool)
    corrected[list(result.shown_corrections)] = True
    wanted = {
        "all": np.ones(len(corrected), bool),
        "predicted": ~predictions.given & ~predictions.unassigned,
        "new": result.possibly_new,
        "unassigned": predictions.unassigned,
        "corrected": corrected,
        "labelled": predictions.given & ~corrected,
    }[only]
    if category is not None:
        if category not in result.categories:
            raise Refusal(f"There is no category “{category}”. See the result's categories.")
        number = result.categories.index(category)
        wanted = wanted & (
            (predictions.ranked[:, 0] == number) | (result.final.ranked[:, 0] == number)
        )
    if search.strip():
        wanted = wanted & run("Searching the rows", rows_with, result.corpus, search.strip())
    given = np.flatnonzero(predictions.given)
    order = np.concatenate(
        [predictions.doubtful_first, given[corrected[given]], given[~corrected[given]]]
    )
    return order[wanted[order]]


@costs(lambda corpus, search: Cost(4e-9 * corpus.documents.nbytes * len(search.split())))
def rows_with(corpus: Corpus, search: str) -> NDArray[np.bool_]:
    """The rows that hold each of the words, in any column and any case; or that have the number."""
    found = np.ones(len(corpus), bool)
    for word in search.split():
        holding = np.zeros(len(corpus), bool)
        for column in corpus.documents.columns:
            holding |= pc.match_substring(column, word, ignore_case=True).to_numpy()
        found &= holding
    if search.isdecimal() and len(search) < 10:
        found |= row_numbers(corpus) == int(search)
    return found
