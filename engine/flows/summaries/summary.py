"""A summary of sorted rows: each group's count, share and quotes, and a cross-table."""

import os
from dataclasses import dataclass
from numbers import Integral
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, Any

from lexiscope.engine.analysis.summaries.cross_tables import (
    CrossTable,
    cross_column,
    cross_table,
    proposed_column,
)
from lexiscope.engine.analysis.summaries.groups import Group, Sorting, groups_of
from lexiscope.engine.corpus.columns import unique_names
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.costs import Cost, costs
from lexiscope.engine.errors import Refusal
from lexiscope.engine.files import atomic_write
from lexiscope.engine.flows.result import Result
from lexiscope.engine.tables import output_path

if TYPE_CHECKING:
    import pandas as pd
    import plotly.graph_objects as go

QUOTES = 3
MOST_QUOTES = 20
PLURALS = {"theme": "themes", "category": "categories"}


@dataclass(frozen=True, repr=False)
class Summary(Result):
    """`source` names the file, if there is one. `remarks` say how the rows were sorted."""

    source: str
    noun: str
    groups: list[Group]
    cross: CrossTable | None
    remarks: list[str]
    settings: dict[str, Any]

    @property
    def title(self) -> str:
        plural = PLURALS[self.noun].title()
        return f"{plural} in {self.source}" if self.source else plural

    @property
    def total(self) -> int:
        return sum(group.count for group in self.groups)

    @property
    def summary(self) -> str:
        named = [group for group in self.groups if not group.is_leftover]
        if not named:
            return f"None of the {self.total:,} texts has a {self.noun}."
        left = self.total - sum(group.count for group in named)
        texts = f"{self.total - left:,} of {self.total:,}" if left else f"All {self.total:,}"
        largest = named[0]
        if len(named) == 1:
            return f"{texts} texts fall into one {self.noun}, “{largest.name}”."
        size = f"{largest.count:,} ({largest.count / self.total:.1%})"
        lead = f"The largest is “{largest.name}”, with {size}."
        if named[1].count == largest.count:
            tied = sum(group.count == largest.count for group in named)
            lead = f"The {tied} largest have {size} each."
        return f"{texts} texts fall into {len(named):,} {PLURALS[self.noun]}. {lead}"

    @property
    def table(self) -> "pd.DataFrame":
        """Each group's count, and its share of all texts."""
        import pandas as pd

        rows = [(group.name, group.count, group.count / self.total) for group in self.groups]
        return pd.DataFrame(rows, columns=[self.noun, "count", "share"])

    @property
    def quotes(self) -> "pd.DataFrame":
        """Each group's most typical texts, whole, with their rows in the sheet."""
        import pandas as pd

        rows = []
        for group in self.groups:
            rows += [(group.name, *quote) for quote in zip(group.rows, group.quotes, strict=True)]
        return pd.DataFrame(rows, columns=[self.noun, "row", "quote"])

    @property
    def cross_table(self) -> "pd.DataFrame":
        """Each group's count under each value of the column `by`."""
        import pandas as pd

        cross = self._crossed()
        frame = pd.DataFrame(cross.counts, columns=unique_names([self.noun, *cross.headings])[1:])
        frame.insert(0, self.noun, [group.name for group in self.groups])
        return frame

    @property
    def figure(self) -> "go.Figure":
        from lexiscope.engine.figures.summary import sizes_figure

        return sizes_figure(self.groups)

    @property
    def cross_figure(self) -> "go.Figure":
        from lexiscope.engine.figures.summary import cross_figure

        return cross_figure(self.groups, self._crossed())

    def to_file(self, path: str | os.PathLike[str]) -> None:
        """Save as one HTML file that needs no network, or as an .xlsx workbook."""
        target = output_path(path)
        data = summary_bytes(self, summary_suffix(target))
        with atomic_write(target) as file:
            file.write(data)

    def _crossed(self) -> CrossTable:
        if self.cross is None:
            raise Refusal("This summary has no cross-table. Name a column: summarise(by=...).")
        return self.cross


def _summary_cost(corpus: Corpus, sorting: Sorting, by: Any = None, quotes: Any = QUOTES) -> Cost:
    """The worst column is one of dates that all differ."""
    each = 2e-6 if by == "" else 2e-5
    return Cost(each * len(corpus), 3 * corpus.texts.nbytes + 300 * len(corpus))


@costs(_summary_cost)
def summarise(
    corpus: Corpus, sorting: Sorting, by: str | None = None, quotes: int = QUOTES
) -> Summary:
    """`by` is the cross-table's column or "month"; None for the likeliest; empty for no table."""
    if not isinstance(quotes, Integral) or not 0 <= int(quotes) <= MOST_QUOTES:
        raise Refusal(f"quotes must be a whole number from 0 to {MOST_QUOTES}, not {quotes!r}.")
    if not isinstance(by, str | None):
        raise Refusal(f'by must be the name of a column, or "month", not {by!r}.')
    if by is None:
        by = proposed_column(corpus, set(sorting.labels))
    groups, codes = groups_of(corpus, sorting, quotes)
    cross = cross_table(corpus, cross_column(corpus, by), codes) if by else None
    settings = {"by": cross.column if cross else "", "quotes": int(quotes)}
    remarks = [*sorting.remarks, *_about_rows(corpus)]
    return Summary(_source(corpus), sorting.noun, groups, cross, remarks, settings)


def summary_suffix(path: Path) -> str:
    suffix = path.suffix.lower().removeprefix(".")
    if suffix not in ("html", "htm", "xlsx"):
        raise Refusal(f"A summary cannot be saved as {path.name}. End the name in .html or .xlsx.")
    return suffix


def _file_cost(summary: Summary, suffix: str) -> Cost:
    return Cost(5e-4 * len(summary.groups), 2e4 * len(summary.groups))


@costs(_file_cost)
def summary_bytes(summary: Summary, suffix: str) -> bytes:
    from lexiscope.engine.flows.summaries.html_file import summary_html
    from lexiscope.engine.flows.summaries.workbook import summary_workbook

    if suffix == "xlsx":
        return summary_workbook(summary)
    return summary_html(summary).encode(errors="replace")


def _about_rows(corpus: Corpus) -> list[str]:
    if corpus.sheet is None or corpus.sheet_rows is None:
        return ["Rows are numbered from 1, in the order in which they were read."]
    sheet = corpus.dialect.get("sheet")
    place = f"sheet {sheet}" if sheet else "the file"
    remarks = [f"Rows are numbered as in {place}."]
    if blank := len(corpus.sheet) - len(corpus):
        remarks.append(f"{blank:,} row(s) with no text are not counted.")
    return remarks


def _source(corpus: Corpus) -> str:
    files = corpus.reading.get("files", [])
    return PurePath(files[0]).name if len(files) == 1 else ""
