"""Each theme or category with its count, its finer parts and some typical quotes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.corpus.sheets import row_numbers

LONG_QUOTE = 600  # characters; a longer text is quoted only for want of others


@dataclass(frozen=True)
class Sorting:
    """How documents are sorted. `noun` is theme or category.

    `labels`, `finer` and `typicality` have one value for each document. An empty label means none.
    The most typical texts are quoted. `leftovers` are labels to list last, whatever their size.
    `remarks` are what a reader should know about how the labels came about.
    """

    noun: str
    labels: Sequence[str]
    typicality: NDArray[np.floating]
    finer: Sequence[str] | None = None
    leftovers: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()


@dataclass(frozen=True)
class Group:
    """`parts` counts its finer labels, largest first. `quotes[i]` is from sheet row `rows[i]`."""

    name: str
    count: int
    is_leftover: bool
    parts: dict[str, int]
    quotes: list[str]
    rows: list[int]


def groups_of(
    corpus: Corpus, sorting: Sorting, quotes: int
) -> tuple[list[Group], NDArray[np.intp]]:
    """The groups, largest first, and the place of each document's group among them."""
    counts = Counter(sorting.labels)
    leftovers = {"", *sorting.leftovers}
    labels = sorted(counts, key=lambda label: (label in leftovers, -counts[label], label))
    places = {label: place for place, label in enumerate(labels)}
    codes = np.array([places[label] for label in sorting.labels], np.intp)

    texts = corpus.texts.to_pylist()
    is_long = np.array([len(text) > LONG_QUOTE for text in texts])
    order = np.lexsort((-np.asarray(sorting.typicality, float), is_long, codes))
    ends = np.cumsum([counts[label] for label in labels])
    rows = row_numbers(corpus)
    groups = []
    for label, members in zip(labels, np.split(order, ends[:-1]), strict=True):
        quoted = _first_different(texts, members.tolist(), quotes)
        group = Group(
            name=str(label) or f"No {sorting.noun}",
            count=len(members),
            is_leftover=label in leftovers,
            parts=_parts(sorting.finer, members.tolist()),
            quotes=[texts[document] for document in quoted],
            rows=rows[quoted].tolist(),
        )
        groups.append(group)
    return groups, codes


def _first_different(texts: list[str], documents: list[int], wanted: int) -> list[int]:
    found: dict[str, int] = {}
    for document in documents:
        if len(found) == wanted:
            break
        if words := " ".join(texts[document].casefold().split()):
            found.setdefault(words, document)
    return list(found.values())


def _parts(finer: Sequence[str] | None, documents: list[int]) -> dict[str, int]:
    """Nothing if the group is not divided."""
    if finer is None:
        return {}
    counts = Counter(str(finer[document]) for document in documents)
    if len(counts) == 1:
        return {}
    return {name: count for name, count in counts.most_common() if name}
