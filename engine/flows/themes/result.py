"""The themes of a corpus, with the changes that a person has made to them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Integral
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray

from lexiscope.engine.analysis.summaries.groups import LONG_QUOTE, Group
from lexiscope.engine.analysis.themes.finding import NONE, Labels, typicality
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.costs import Cost, costs
from lexiscope.engine.errors import Refusal
from lexiscope.engine.flows.savable import Savable
from lexiscope.engine.flows.sheet_rows import rows_table
from lexiscope.engine.flows.sorted_rows import SortedRows, Sorting
from lexiscope.engine.flows.themes import editing, stale_names
from lexiscope.engine.flows.themes.arrangement import (
    OTHER,
    POSSIBLY_NEW,
    Arrangement,
    theme_columns,
)
from lexiscope.engine.flows.themes.saved import sorter_of
from lexiscope.engine.flows.themes.vectors import vectors_title
from lexiscope.engine.running import Runner, run_here
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.workspace.decisions.sorters import Sorter
from lexiscope.engine.workspace.decisions.themes import ThemeEdit

if TYPE_CHECKING:
    import pandas as pd
    import plotly.graph_objects as go

QUOTES = 3
READ_FOR_QUOTES = 2000  # rows, of which all but a few may be copies


@dataclass(frozen=True, repr=False, eq=False)
class Themes(SortedRows, Savable):
    """`table` is the sheet plus `theme` and `subtheme`. A change gives new themes.

    A theme is called by its name, and a subtheme by its own or as "Theme > Subtheme".
    """

    corpus: Corpus
    space: Space
    found: Arrangement
    edits: tuple[ThemeEdit, ...]
    settings: dict[str, Any]
    run: Runner = run_here

    @cached_property
    def arrangement(self) -> Arrangement:
        return self.found.after(self.edits)

    @cached_property
    def columns(self) -> dict[str, list[str]]:
        return theme_columns(self.arrangement.subtheme_of, self.arrangement.outline)

    @property
    def names(self) -> list[str]:
        """The themes, largest first and without Other."""
        return [theme.name for theme in self.arrangement.themes]

    @property
    def changes(self) -> list[str]:
        """What has been changed, in order."""
        return [editing.in_words(edit) for edit in self.edits]

    @property
    def summary(self) -> str:
        now = self.arrangement
        themes = _counted(len(now.themes), "theme")
        subthemes = _counted(int(np.count_nonzero(now.sizes[:-1])), "subtheme")
        sentence = f"{themes} and {subthemes} in {len(self.corpus):,} texts"
        if other := now.size(now.other):
            return f"{sentence}; {other:,} left as {OTHER}"
        return sentence

    @property
    def outline(self) -> "pd.DataFrame":
        """Each subtheme under its theme, with its count and its share of all texts."""
        import pandas as pd

        now = self.arrangement
        parts = [part for part in now.parts if part.subtheme is not None or part.is_other]
        rows = [(part.theme, part.name, now.size(part)) for part in parts if now.size(part)]
        frame = pd.DataFrame(rows, columns=["theme", "subtheme", "count"])
        return frame.assign(share=frame["count"] / len(self.corpus))

    @property
    def figure(self) -> "go.Figure":
        from lexiscope.engine.figures.summary import sizes_figure

        now = self.arrangement
        parts = [part for part in (*now.themes, now.other) if now.size(part)]
        return sizes_figure(
            [Group(part.name, now.size(part), part.is_unthemed, {}, [], []) for part in parts]
        )

    @property
    def notes(self) -> list[str]:
        return self.space.notes

    @property
    def origin(self) -> str:
        """How the rows came by their themes."""
        return (
            f"The themes were found automatically, by {vectors_title(self.space)}, and some texts "
            f"will be misplaced. {OTHER} holds those that are like too few of the rest."
        )

    @property
    def sorting(self) -> Sorting:
        remarks = [self.origin]
        if self.edits:
            remarks.append(f"{_counted(len(self.edits), 'change')} made by hand.")
        themes, subthemes = self.columns.values()
        apart = OTHER, POSSIBLY_NEW
        return Sorting("theme", themes, self._ranks, subthemes, apart, tuple(remarks))

    @property
    def given_names(self) -> set[str]:
        """Those that a person gave. The others were made from their rows' phrases."""
        renamed = {str(edit.arguments[1]) for edit in self.edits if edit.action == "rename"}
        return renamed | {str(edit.arguments[0]) for edit in self.edits if edit.action == "add"}

    def rows(self, theme: str | None = None, holding: str = "") -> "pd.DataFrame":
        """The rows of a theme or subtheme, or all: the most typical first, with their columns.

        With `holding`, only those whose text has it, in any case.
        """
        documents = self._documents(theme)
        if wanted := _text(holding, "holding").strip():
            has_it = pc.match_substring(self.corpus.texts, wanted, ignore_case=True).to_numpy()
            documents = documents[has_it[documents]]
        return self._rows_table(documents)

    def _documents(self, theme: str | None) -> Labels:
        rows = np.arange(len(self.corpus))
        if theme is not None:
            rows = self.arrangement.rows(self.arrangement.part(_text(theme, "theme")))
        return rows[np.argsort(-self._ranks[rows], kind="stable")]

    def quotes(self, theme: str) -> "pd.DataFrame":
        """A few whole, typical texts. A theme's come from its largest subthemes."""
        different: dict[str, int] = {}
        for document in self._documents(theme)[:READ_FOR_QUOTES].tolist():
            text = self.corpus.texts[document].as_py()
            different.setdefault(" ".join(text.casefold().split()), document)
            if len(different) == QUOTES:
                break
        return self._rows_table(list(different.values())).iloc[:, :4]

    def rename(self, theme: str, name: str) -> "Themes":
        return self._after(editing.rename(self, _text(theme, "theme"), _text(name, "name")))

    def merge(self, theme: str, into: str) -> "Themes":
        """Put a theme or a subtheme into another, or into Other."""
        return self._after(editing.merge(self, _text(theme, "theme"), _text(into, "into")))

    def split(self, theme: str) -> "Themes":
        """Divide a theme or a subtheme in two."""
        return self._after(editing.split(self, _text(theme, "theme")))

    def move(self, rows: Iterable[int], to: str) -> "Themes":
        """`rows` are numbered as in the sheet, and as `rows()` lists them."""
        listed = list(rows) if isinstance(rows, Iterable) else [rows]
        if not all(isinstance(row, Integral) for row in listed):
            raise Refusal("rows must be whole numbers, such as [2, 17].")
        return self._after(editing.move(self, [int(row) for row in listed], _text(to, "to")))

    def add(self, name: str, description: str = "") -> "Themes":
        """A new theme, of the rows that match its description, or else its name."""
        description = _text(description, "description")
        return self._after(editing.add(self, _text(name, "name"), description))

    def undo(self) -> "Themes":
        if not self.edits:
            raise Refusal("These themes are as they were found, so there is nothing to undo.")
        return replace(self, edits=self.edits[:-1])

    def sorter(self, name: str) -> Sorter:
        """These themes, with every change, in the form that sorts another sheet."""
        return sorter_of(self, name)

    def __repr__(self) -> str:
        return f"{self.summary}\n{self.outline!r}"

    def _after(self, edit: ThemeEdit) -> "Themes":
        return replace(self, edits=(*self.edits, stale_names.renewed(self, edit)))

    def _rows_table(self, documents: Any) -> "pd.DataFrame":
        now = self.arrangement
        found = theme_columns(now.subtheme_of[documents], now.outline)
        return rows_table(self.corpus, documents, found)

    @cached_property
    def _ranks(self) -> NDArray[np.float32]:
        subjects = self.corpus, self.space, self.arrangement.subtheme_of
        return self.run("Choosing quotes", quote_ranks, *subjects)


def _ranking_cost(corpus: Corpus, space: Space, subtheme_of: Labels) -> Cost:
    cells = space.vectors.nnz * 10 if space.is_sparse else space.vectors.size
    return Cost(0.02 + 4e-9 * cells, 40 * len(space) + cells)


@costs(_ranking_cost)
def quote_ranks(corpus: Corpus, space: Space, subtheme_of: Labels) -> NDArray[np.float32]:
    """Higher is quoted first: each subtheme's most typical text of a readable length, by size."""
    ranks = typicality(space.vectors, subtheme_of)
    is_long = pc.utf8_length(corpus.texts).to_numpy() > LONG_QUOTE
    for place in np.unique(subtheme_of[subtheme_of != NONE]):
        rows = np.flatnonzero(subtheme_of == place)
        best = rows[np.lexsort((-ranks[rows], is_long[rows]))[0]]
        ranks[best] = 2 + len(rows) / len(corpus)
    return ranks


def _counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def _text(value: Any, name: str) -> str:
    if not isinstance(value, str):
        raise Refusal(f"{name} must be text, not {type(value).__name__}.")
    return value
