"""The rows that a map or a clustering is about, as its table shows them."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lexiscope.engine.analysis.clusters.names import most_typical
from lexiscope.engine.analysis.projection.subset import (
    Rows,
    Subset,
    among,
    documents_of,
    subset_rows,
)
from lexiscope.engine.corpus.arrays import strings, to_arrow
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.errors import Refusal
from lexiscope.engine.spaces.space import Space

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False)
class LabelledRows:
    """Some `rows` of a space that has `total`. `top` counts them, if they are simply the first.

    Documents have `numbers`, as their file counts them. Rows that come from documents have those
    documents' other `columns`.
    """

    kind: str
    total: int
    top: int | None
    rows: Rows
    labels: pa.Table  # of one column, which the cache maps from disk
    numbers: NDArray[np.integer] | None = None
    columns: pa.Table | None = None

    @property
    def noun(self) -> str:
        return self.kind.removesuffix("s")

    @property
    def left_out(self) -> str:
        """A sentence, if later rows of the space were not taken."""
        if self.top is None or self.top == self.total:
            return ""
        return f"These are the first {self.top:,} of {self.total:,} {self.kind}."

    def holds(self, rows: Rows) -> bool:
        return bool(among(rows, self.rows).all())

    def labels_of(self, rows: Rows) -> list[str]:
        places = to_arrow(np.searchsorted(self.rows, rows))
        return list(self.labels.column(0).take(places).to_pylist())

    def frame(self, found: "pd.DataFrame") -> "pd.DataFrame":
        """A line for each row, with what was `found` for it; both are indexed by row."""
        frame = found.reindex(self.rows)
        frame.insert(0, self.noun, self.labels.column(0).to_pylist())
        if self.numbers is not None:
            frame.insert(0, "number", self.numbers)
        if self.columns is not None:
            for name, cells in zip(self.columns.column_names, self.columns.columns, strict=True):
                while name in frame:
                    name += " (column)"
                frame[name] = cells.to_pylist()
        return frame


def labelled_rows(space: Space, subset: Subset, corpus: Corpus | None) -> LabelledRows:
    rows = subset_rows(space, subset)
    documents = documents_of(space, rows)
    numbers = None
    if space.kind == "documents":
        numbers = documents + 1
        if corpus is not None:
            from lexiscope.engine.corpus.sheets import row_numbers

            numbers = row_numbers(corpus)[documents]
    columns = None
    has_documents = space.kind == "documents" or space.documents is not None
    if has_documents and corpus is not None and corpus.metadata.num_columns:
        columns = corpus.metadata.take(to_arrow(documents))
    top = len(rows) if isinstance(subset, int) else None
    every_label = space.labels if len(rows) < len(space) // 2 else list(space.labels)
    chosen = strings(every_label[row] for row in rows.tolist())
    labels = pa.Table.from_arrays([chosen], ["label"])
    return LabelledRows(space.kind, len(space), top, rows, labels, numbers, columns)


def typical_table(space: Space, rows: Rows, top: int) -> "pd.DataFrame":
    """The most typical of some rows, with their cosines with the centre; indexed by row."""
    import pandas as pd

    found = most_typical(space, rows, top)
    return pd.DataFrame(
        [(space.labels[row], cosine) for row, cosine in found],
        index=[row for row, _ in found],
        columns=[space.kind.removesuffix("s"), "cosine"],
    )


def documents_with(space: Space, corpus: Corpus | None, typed: str) -> Rows:
    """The rows whose label or text holds what was typed, in any case."""
    import pyarrow.compute as pc

    typed = typed.strip()
    hits = np.array(pc.match_substring(strings(space.labels), typed, ignore_case=True))
    if corpus is not None:
        in_text = np.array(pc.match_substring(corpus.texts, typed, ignore_case=True))
        hits |= in_text[documents_of(space, np.arange(len(space)))]
    if not hits.any():
        raise Refusal(f"No document holds “{typed[:60]}”. Try a shorter piece of text.")
    return np.flatnonzero(hits)


def numbers_in(space: Space, subset: Subset) -> float:
    """About how many numbers these rows hold, which is what most work on them grows with."""
    per_row = space.vectors.nnz / len(space) if space.is_sparse else space.dim
    return float(len(subset_rows(space, subset)) * per_row)
