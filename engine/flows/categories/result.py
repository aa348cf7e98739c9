"""A categorised sheet: what to download, and what to review."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.analysis.categories.labels import spelt_as
from lexiscope.engine.analysis.categories.predictions import Ids, Predictions
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.corpus.sheets import row_numbers
from lexiscope.engine.errors import Refusal
from lexiscope.engine.flows.categories.review import Review, found_documents
from lexiscope.engine.flows.savable import Savable
from lexiscope.engine.flows.sorted_rows import SortedRows, Sorting
from lexiscope.engine.running import Runner, run_here
from lexiscope.engine.sheets.added_columns import Filled

if TYPE_CHECKING:
    import pandas as pd

POSSIBLY_NEW = "Possibly new"


@dataclass(frozen=True, repr=False, kw_only=True)
class Categorised(SortedRows, Savable):
    """`predictions` have learnt from `corrections`. Those `pending` count for their own rows alone.

    Both give a category for some documents. A saved categoriser says which are `far` from all that
    it knows.
    """

    RUNNERS_UP: ClassVar[dict[str, int]] = {}  # further columns of the sheet, by their place

    corpus: Corpus
    predictions: Predictions
    settings: dict[str, Any]
    corrections: Mapping[int, str] = field(default_factory=dict)
    pending: Mapping[int, str] = field(default_factory=dict)
    far: NDArray[np.bool_] | None = None
    has_own_words: bool = False

    @property
    def columns(self) -> dict[str, Any]:
        """What is added to the sheet."""
        final = self.final
        columns: dict[str, Any] = {
            "predicted": final.names(),
            "confidence": Filled(final.confidence.astype(float).round(3), others=0.0),
        }
        for name, place in self.RUNNERS_UP.items():
            columns[name] = final.names(place)
        if self.far is not None:
            columns["possibly new"] = np.where(self._still_new, "yes", "").astype(object)
        return columns

    @property
    def sorting(self) -> Sorting:
        labels = np.where(self._still_new, POSSIBLY_NEW, self.final.names())
        remarks = (f"{self.summary}.", *self.notes)
        return Sorting(
            "category",
            labels.tolist(),
            self.final.confidence,
            leftovers=(POSSIBLY_NEW,),
            remarks=remarks,
        )

    @property
    def review(self) -> "pd.DataFrame":
        """Every row, least confident first, with its whole text and the sheet's other columns."""
        return self.find().table

    def find(
        self,
        search: str = "",
        category: str | None = None,
        only: str = "all",
        page: int | None = None,
        run: Runner = run_here,
    ) -> Review:
        """The rows that hold the words of `search` in any column, as a result with a `table`.

        `only` is predicted, new, unassigned, corrected or labelled. A `page` has 500 rows.
        """
        if not isinstance(search, str):
            raise Refusal(f"search must be text, not {type(search).__name__}.")
        if page is not None and (not isinstance(page, int) or page < 1):
            raise Refusal(f"page must be a whole number from 1, not {page!r}.")
        return Review(self, found_documents(self, search, category, only, run), page)

    @cached_property
    def possibly_new(self) -> NDArray[np.bool_]:
        """The documents that fit nothing that a saved categoriser knows."""
        if self.far is None:
            return np.zeros(len(self.corpus), bool)
        return (self.far | self.predictions.unassigned) & ~self.predictions.given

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

    def evidence(self, documents: Ids) -> dict[str, Any]:
        """Further columns of the review."""
        return {}

    @property
    def _still_new(self) -> NDArray[np.bool_]:
        return self.possibly_new & ~self.final.given

    @property
    def _new_rows(self) -> str:
        """The end of the summary."""
        if self.far is None:
            return ""
        return f"; {int(self._still_new.sum()):,} possibly new"

    def _category_for(self, label: str) -> str:
        return spelt_as(self.predictions.categories, label)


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
