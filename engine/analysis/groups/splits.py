"""Two groups of a corpus's documents, and which two to propose."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.analysis.groups.selection import (
    DOCUMENT,
    FILE,
    NUMBERING,
    column_of,
    field_named,
    selected,
    units_of,
)
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.corpus.ordering import Field
from lexiscope.engine.costs import Cost, costs
from lexiscope.engine.errors import Refusal

MOST_VALUES = 2_000  # of a column of labels, to choose from in a list
FEW_VALUES = 12
MOST_PROPOSED = 20  # files in a proposed group
LONGEST_NAME = 40


@dataclass(frozen=True)
class Split:
    """Each group is some values or ranges of a column. With no `other`, it is all the rest."""

    column: str
    group: tuple[str, ...]
    other: tuple[str, ...] = ()

    @property
    def names(self) -> list[str]:
        return [_name(self.group), _name(self.other) if self.other else "the rest"]


@dataclass(frozen=True)
class Column:
    """A column to choose documents by. `values` are a label's, the wordiest first, of `size`.

    The `proposed` split has no group if it could only set one file against one.
    """

    kind: str
    values: list[str]
    size: int
    proposed: Split


def members(corpus: Corpus, split: Split) -> list[NDArray[np.intp]]:
    """The documents of each group. Those with a blank cell are in neither."""
    if not split.group:
        raise Refusal("Choose the first group.")
    field = field_named(corpus, split.column)
    group = selected(field, split.group)
    other = selected(field, split.other) if split.other else ~group & (field.codes >= 0)
    if shared := np.count_nonzero(group & other):
        raise Refusal(f"Both sides hold the same {shared:,} document(s). Let them differ.")
    for name, mask in zip(split.names, (group, other), strict=True):
        if not np.diff(corpus.offsets)[mask].any():
            raise Refusal(f"The side “{name}” has 0 words. Choose other values of {split.column}.")
    return [np.flatnonzero(group), np.flatnonzero(other)]


def chosen_split(
    corpus: Corpus, column: str | None, group: Sequence[str], other: Sequence[str]
) -> Split:
    """The split that was asked for. What is not given is proposed."""
    if column is None and (group or other):
        raise Refusal("Say which column the groups are values of.")
    if other and not group:
        raise Refusal("Give the first group too.")
    if column is None:
        return next(iter(splittable_columns(corpus).values())).proposed
    column = column_of(corpus, column)
    if group:
        return Split(column, tuple(group), tuple(other))
    found = _described(corpus, column, _texts(corpus))
    if found is None:
        raise Refusal(f"Every document has the same “{column}”. Choose another column.")
    return found.proposed


def _describing_cost(corpus: Corpus) -> Cost:
    return Cost(3e-6 * len(corpus) * (1 + corpus.metadata.num_columns), 100 * len(corpus))


@costs(_describing_cost)
def columns_of(corpus: Corpus) -> dict[str, Column]:
    """The columns that vary, the likeliest first. Failing any, the documents' numbers."""
    texts = _texts(corpus)
    for names in (corpus.metadata.column_names, [NUMBERING]):
        described = {name: _described(corpus, name, texts) for name in names}
        found = [(name, column) for name, column in described.items() if column is not None]
        if found:
            return dict(sorted(found, key=lambda item: _unlikeliness(item[1])))
    return {}


@costs(_describing_cost)
def splittable_columns(corpus: Corpus) -> dict[str, Column]:
    columns = columns_of(corpus)
    if not columns:
        raise Refusal(
            "This corpus is one document, so it has no groups. Add several files or a table, or "
            "read it by paragraph. The concordance and the rate of words work as it is."
        )
    return columns


def _texts(corpus: Corpus) -> NDArray[np.intp]:
    return units_of(corpus, FILE if FILE in corpus.metadata.column_names else DOCUMENT)


def _described(corpus: Corpus, column: str, texts: NDArray[np.intp]) -> Column | None:
    """Numbers and dates are cut near the middle of the text, and labels give the two wordiest."""
    field = field_named(corpus, column)
    known = field.codes >= 0
    sizes = np.bincount(field.codes[known], np.diff(corpus.offsets)[known], len(field.values))
    if np.count_nonzero(sizes) < 2:
        return None
    wordiest = [field.values[at] for at in np.argsort(-sizes, kind="stable")[:MOST_VALUES]]
    if field.ordered and len(field.values) > 2:
        at = _middle(field.values, sizes)
        proposed = Split(column, (f"before {at}",), (f"from {at}",))
    elif field.ordered:
        proposed = Split(column, (field.values[0],), (field.values[1],))
    else:
        proposed = Split(column, (wordiest[0],), (wordiest[1],))
        if len(wordiest) > 2 and min(_text_counts(field, proposed, texts)) < 2:
            half = min(len(wordiest) // 2, MOST_PROPOSED)
            proposed = Split(column, tuple(sorted(wordiest)[:half]))
    if len(wordiest) > 2 and max(_text_counts(field, proposed, texts)) < 2:
        proposed = Split(column, ())
    return Column(field.kind, [] if field.ordered else wordiest, len(field.values), proposed)


def _text_counts(field: Field, split: Split, texts: NDArray[np.intp]) -> list[int]:
    """How many different files, or else documents, each group has."""
    group = selected(field, split.group)
    other = selected(field, split.other) if split.other else ~group
    return [int(np.count_nonzero(np.bincount(texts[mask]))) for mask in (group, other)]


def _unlikeliness(column: Column) -> tuple[int, int]:
    if not column.proposed.group:
        return 3, 0
    if column.kind in ("year", "date"):
        return 0, 0
    if column.size <= FEW_VALUES and column.kind == "number":
        return 1, 0
    if column.size <= FEW_VALUES and column.proposed.other:
        return 1, column.size
    return 2, column.size


def _name(choices: tuple[str, ...]) -> str:
    name = ", ".join(choices)
    if len(name) > LONGEST_NAME and len(choices) > 1:
        return f"{choices[0][:LONGEST_NAME]} and {len(choices) - 1} more"
    return name[: 2 * LONGEST_NAME]


def _middle(cells: list[str], sizes: NDArray[np.number]) -> str:
    """Of the ordered cells, where to cut so that both sides have much text."""
    share_below = (np.cumsum(sizes) - sizes) / sizes.sum()
    unevenness = np.abs(share_below - 0.5)
    is_century = np.array([re.fullmatch(r"\d\d00", cell) is not None for cell in cells])
    unevenness[is_century] -= 0.2
    return cells[1 + int(np.argmin(unevenness[1:]))]
