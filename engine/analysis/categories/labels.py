"""Labels as people type them, and the column that holds them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lexiscope.engine.corpus.arrays import strings, to_arrow, to_numpy
from lexiscope.engine.corpus.columns import find_name
from lexiscope.engine.corpus.sheets import filled_rows

CorrectedRows: TypeAlias = frozenset[tuple[int, str]]  # documents and their right categories
LABEL_NAME = re.compile(
    r"(?i)[ck]at[eé]gor|label|\bclass|\bclas[se]e|klasse|sentiment|topic|intent|th[eè]m[ea]|\btema"
    r"|etiquet|rubri|wbs"
)
VAGUE_NAME = re.compile(r"(?i)type|group|code|\btag|kind")
OTHER_NAME = re.compile(
    r"(?i)\b(month|date|day|week|year|quarter|period|time|vendor|supplier|customer|author|owner"
    r"|region|country|city|currency|monat|datum|lieferant|mois|fournisseur|mes|fecha|proveedor"
    r"|predicted|second|third)\b"
)
DATE = re.compile(r"\d{4}[-/.]\d\d?([-/.]\d\d?.*)?|\d\d?[-/.]\d\d?[-/.]\d{4}.*")
MOSTLY = 0.8
SAMPLE = 5000  # rows


def number_labels(cells: Sequence[str]) -> tuple[list[str], NDArray[np.intp]]:
    """The categories in order, and each cell's, or -1 if it is blank.

    `Travel` and `travel ` are one category, under its commonest spelling.
    """
    spellings: dict[str, str] = {}
    counts = Counter(cells)
    for cell, _ in counts.most_common():
        spellings.setdefault(_folded(cell), cell.strip())
    keys = in_natural_order(filter(None, spellings))
    number = {key: at for at, key in enumerate(keys)}
    ids = {cell: number.get(_folded(cell), -1) for cell in counts}
    return [spellings[key] for key in keys], np.array([ids[cell] for cell in cells], np.intp)


def spelt_as(categories: Sequence[str], label: str) -> str:
    """The category that a label stands for, or else the label itself."""
    same = (category for category in categories if _folded(category) == _folded(label))
    return next(same, label.strip())


def in_natural_order(names: Iterable[str]) -> list[str]:
    """1.2 comes before 1.10."""
    return sorted(names, key=lambda name: re.sub(r"\d+", lambda run: run[0].zfill(12), name))


def propose_label_column(metadata: pa.Table) -> str | None:
    """The column of a sheet's own labels: named as labels are, or filled in for some rows only."""
    signs = _signs_of_labels(metadata)
    convincing = [
        name for name, (is_named, is_partial, *_) in signs.items() if is_named or is_partial
    ]
    return max(convincing, key=signs.__getitem__, default=None)


def likeliest_label_column(metadata: pa.Table) -> str | None:
    """For a sheet that was given as examples, so that one of its columns should be labels."""
    signs = _signs_of_labels(metadata)
    return max(signs, key=signs.__getitem__, default=None)


def own_label_column(metadata: pa.Table, column: str, labels: Iterable[str]) -> str | None:
    """Where a sheet has labels like another's: under the same name, or else with its categories."""
    same = find_name(metadata.column_names, column)
    if same is not None:
        return same
    proposed = propose_label_column(metadata)
    if proposed is None:
        return None
    categories = set(map(_folded, set(labels)))
    cells = _filled(metadata[proposed])
    known = sum(_folded(cell) in categories for cell in cells)
    return proposed if known >= MOSTLY * len(cells) else None


def _signs_of_labels(metadata: pa.Table) -> dict[str, tuple[bool, bool, bool, int]]:
    """For each column whose values repeat as categories do; the strongest sign comes first."""
    signs = {}
    for name in metadata.column_names:
        words = name.replace("_", " ")
        is_named = bool(LABEL_NAME.search(words))
        is_vague = bool(VAGUE_NAME.search(words))
        cells = _filled(metadata[name])
        different = set(cells)
        if not is_named and (OTHER_NAME.search(words) or all(map(DATE.fullmatch, different))):
            continue
        most_different = len(cells) * (0.9 if is_named or is_vague else 0.25)
        if 2 <= len(different) <= most_different:
            filled = np.count_nonzero(to_numpy(pc.binary_length(strings(metadata[name]))))
            is_partial = bool(filled <= MOSTLY * len(metadata))
            signs[name] = is_named, is_partial, is_vague, -len(different)
    return signs


def _filled(column: pa.ChunkedArray) -> list[str]:
    """The first cells that hold anything, wherever they are."""
    cells = strings(column)
    return [cell.strip() for cell in cells.take(to_arrow(filled_rows(cells)[:SAMPLE])).to_pylist()]


def _folded(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", cell).casefold().split()).rstrip(".")
