"""What themes and categories have in common: the user's file back, and a summary to hand in."""

import os
from typing import TYPE_CHECKING

from lexiscope.engine.analysis.summaries.groups import Sorting
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.flows.result import Result
from lexiscope.engine.flows.summaries.summary import QUOTES, Summary, summarise
from lexiscope.engine.sheets.added_columns import Columns
from lexiscope.engine.sheets.own_file import own_table, save_own_file
from lexiscope.engine.tables import output_path

if TYPE_CHECKING:
    import pandas as pd

__all__ = ["SortedRows", "Sorting"]


class SortedRows(Result):
    """A result that has `corpus`, `columns` to add to its sheet, and a `sorting` to summarise."""

    if TYPE_CHECKING:  # each may be a field or a property

        @property
        def corpus(self) -> Corpus: ...

        @property
        def columns(self) -> Columns: ...

        @property
        def sorting(self) -> Sorting: ...

    @property
    def table(self) -> "pd.DataFrame":
        """The sheet's own rows and columns, and then the added ones."""
        return own_table(self.corpus, self.columns)

    def to_file(self, path: str | os.PathLike[str]) -> list[str]:
        """Save the file that was read, with the columns added, as .xlsx or .csv.

        The sentences that come back name whatever could not be kept.
        """
        return save_own_file(self.corpus, self.columns, output_path(path))

    def summarise(self, by: str | None = None, quotes: int = QUOTES) -> Summary:
        """Counts, quotes and a cross-table, which its `to_file` saves as .html or .xlsx.

        `by` is any column, or "month". Without it the likeliest is taken; "" means none.
        """
        return summarise(self.corpus, self.sorting, by, quotes)
