"""A categorised sheet: what to download, and what to review."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexiscope.engine.analysis.categories.labels import spelt_as
from lexiscope.engine.analysis.categories.predictions import Ids, Predictions
from lexiscope.engine.corpus.cell_values import has_formats, rows_to_hand_back
from lexiscope.engine.corpus.columns import unique_names
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.corpus.sheets import row_numbers
from lexiscope.engine.costs import Cost, costs
from lexiscope.engine.errors import Refusal
from lexiscope.engine.flows.result import Result

if TYPE_CHECKING:
    import pandas as pd

LISTED = 500
LONGEST = 400  # characters of a text
CORRECTION = "Your correction"


@dataclass(frozen=True, repr=False, kw_only=True)
class Categorised(Result):
    """`predictions` have learnt from `corrections`. Those `pending` count for their own rows alone.

    Both give a category for some documents.
    """

    RUNNERS_UP: ClassVar[dict[str, int]] = {}  # further columns of the sheet, by their place

    corpus: Corpus
    predictions: Predictions
    settings: dict[str, Any]
    corrections: Mapping[int, str] = field(default_factory=dict)
    pending: Mapping[int, str] = field(default_factory=dict)

    @property
    def table(self) -> "pd.DataFrame":
        """The sheet's own rows and columns, plus `predicted` and `confidence`."""
        return categorised_sheet(self.corpus, self.final, self.RUNNERS_UP)

    @property
    def review(self) -> "pd.DataFrame":
        """The least confident rows, and then any others that were corrected."""
        import pandas as pd

        documents = self.reviewed_documents
        texts = pc.utf8_slice_codeunits(self.corpus.texts.take(documents), 0, LONGEST)
        corrections = [self.shown_corrections.get(document) for document in documents.tolist()]
        columns = {
            "Row": row_numbers(self.corpus)[documents],
            "Text": texts.to_pylist(),
            "Predicted": self.predictions.names()[documents],
            "Confidence": self.predictions.confidence[documents],
            CORRECTION: pd.array(corrections, "string"),
        }
        return pd.DataFrame(columns | self._evidence(documents))

    @property
    def categories(self) -> list[str]:
        return list(self.final.categories)

    @property
    def notes(self) -> list[str]:
        return list(self.predictions.notes)

    def corrected(self, corrections: Mapping[int, str]) -> Self:
        """The result with these rows, numbered as in `review`, corrected. Nothing is refitted."""
        return replace(self, pending={**self.pending, **by_document(self.corpus, corrections)})

    @cached_property
    def final(self) -> Predictions:
        """With every correction in place."""
        return self.predictions.corrected(self.shown_corrections)

    @cached_property
    def shown_corrections(self) -> dict[int, str]:
        every = {**self.corrections, **self.pending}
        names = {label: self._category_for(label) for label in set(every.values())}
        return {document: names[label] for document, label in every.items()}

    @cached_property
    def reviewed_documents(self) -> Ids:
        doubtful = self.predictions.doubtful_first[:LISTED]
        corrected = np.array(list(self.shown_corrections), np.intp)
        return np.append(doubtful, np.setdiff1d(corrected, doubtful))

    def _category_for(self, label: str) -> str:
        return spelt_as(self.predictions.categories, label)

    def _evidence(self, documents: Ids) -> dict[str, Any]:
        """Further columns of the review."""
        return {}


def _sheet_cost(corpus: Corpus, found: Predictions, runners_up: dict[str, int]) -> Cost:
    cells = len(corpus) * corpus.documents.num_columns
    if has_formats(corpus.dialect):
        return Cost(5e-6 * cells, 400 * cells)
    return Cost(5e-7 * len(corpus), corpus.texts.nbytes + 100 * len(corpus))


@costs(_sheet_cost)
def categorised_sheet(
    corpus: Corpus, found: Predictions, runners_up: dict[str, int]
) -> "pd.DataFrame":
    return with_categories(*rows_to_hand_back(corpus), found, runners_up)


def with_categories(
    table: pa.Table, rows: Ids, found: Predictions, runners_up: dict[str, int]
) -> "pd.DataFrame":
    """A table as it is, plus the answers. Document d is in row `rows[d]`."""
    added = {
        "predicted": found.names(),
        "confidence": found.confidence.astype(float).round(3),
        **{name: found.names(place) for name, place in runners_up.items()},
    }
    frame = table.to_pandas()
    names = unique_names([*table.column_names, *added])[table.num_columns :]
    for name, values in zip(names, added.values(), strict=True):
        blank = "" if values.dtype == object else 0
        cells = np.full(len(table), blank, values.dtype)
        cells[rows] = values
        frame[name] = cells
    return frame


def by_document(corpus: Corpus, corrections: Mapping[int, str]) -> dict[int, str]:
    """Corrections of numbered rows, checked, as corrections of documents."""
    if not isinstance(corrections, Mapping):
        raise Refusal("Give corrections as a dictionary, such as {12: 'Travel'}.")
    documents = {row: document for document, row in enumerate(row_numbers(corpus).tolist())}
    for row, label in corrections.items():
        if row not in documents:
            raise Refusal(f"There is no text in row {row!r}. Rows are numbered as in the review.")
        if not isinstance(label, str) or not label.strip():
            raise Refusal(f"The correction of row {row} must name a category, not {label!r}.")
    return {documents[row]: label for row, label in corrections.items()}


def by_row(corpus: Corpus, corrections: Mapping[int, str]) -> dict[int, str]:
    """The reverse of `by_document`."""
    rows = row_numbers(corpus)
    return {int(rows[document]): label for document, label in sorted(corrections.items())}
