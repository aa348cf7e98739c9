"""Labels as people type them, and the column that holds them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TypeAlias

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

CorrectedRows: TypeAlias = frozenset[tuple[int, str]]  # documents and their right categories
LABEL_NAME = re.compile(r"(?i)categor|label|class|sentiment|topic|wbs|type|group|code|tag")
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
    """The column whose values repeat as categories do; a name such as `category` counts most."""
    signs = {}
    for name in metadata.column_names:
        cells = [cell.strip() for cell in metadata[name][:SAMPLE].to_pylist() if cell.strip()]
        different = len(set(cells))
        named = bool(LABEL_NAME.search(name))
        most_different = len(cells) * (0.9 if named else 0.25)
        if 2 <= different <= most_different:
            has_blanks = len(cells) < min(SAMPLE, len(metadata))
            signs[name] = named, has_blanks, -different
    return max(signs, key=signs.__getitem__, default=None)


def _folded(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", cell).casefold().split()).rstrip(".")
