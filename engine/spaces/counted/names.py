"""Names for a million rows or columns, of which a page shows ten, written on demand."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.corpus.sheets import row_numbers

NAME_LENGTH = 32
ROWS_AT_ONCE = 50_000


class LazyNames(Sequence[str]):
    """Reads like a list. A subclass is a dataclass of arrays, which the cache maps from disk."""

    @abstractmethod
    def name(self, place: int) -> str: ...

    @abstractmethod
    def every_name(self) -> list[str]: ...

    @cached_property
    def _listed(self) -> list[str]:
        return self.every_name()

    def __getitem__(self, place: Any) -> Any:
        if "_listed" in vars(self):
            return self._listed[place]
        places = range(len(self))[place]
        if isinstance(places, range):
            return [self.name(each) for each in places]
        return self.name(places)

    def __iter__(self) -> Iterator[str]:
        return iter(self._listed)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, list | LazyNames) and self._listed == list(other)


@dataclass(frozen=True, eq=False)
class Openings(LazyNames):
    """`12: It was the best of times, it was…`. `texts` has one character more than is shown."""

    numbers: NDArray[np.int64]
    texts: pa.Table

    def __len__(self) -> int:
        return len(self.numbers)

    def name(self, place: int) -> str:
        return _opening(self.numbers[place], self.texts.column(0)[place].as_py())

    def every_name(self) -> list[str]:
        return list(map(_opening, self.numbers.tolist(), self.texts.column(0).to_pylist()))


@dataclass(frozen=True, eq=False)
class PlacedWords(LazyNames):
    """`the (-1)`: column `i` is word number `ids[i]` of `words`, standing at `offsets[i]`."""

    words: pa.Table
    ids: NDArray[np.int32]
    offsets: NDArray[np.int16]

    def __len__(self) -> int:
        return len(self.ids)

    def name(self, place: int) -> str:
        return _placed(self.words.column(0)[self.ids[place]].as_py(), self.offsets[place])

    def every_name(self) -> list[str]:
        words = self.words.column(0).to_pylist()
        return list(map(_placed, map(words.__getitem__, self.ids.tolist()), self.offsets.tolist()))


def document_names(corpus: Corpus) -> Sequence[str]:
    """A short name for each document: its title, or else its row and first words."""
    titles = _distinct_titles(corpus)
    if titles:
        return titles
    # Arrow sets aside four bytes a character, so a few rows are cut at a time.
    batches = corpus.documents.to_batches(ROWS_AT_ONCE)
    cut = [pc.utf8_slice_codeunits(batch.column(0), 0, NAME_LENGTH + 1) for batch in batches]
    openings = pa.chunked_array(cut, corpus.texts.type)
    return Openings(row_numbers(corpus), pa.Table.from_arrays([openings], ["opening"]))


def _distinct_titles(corpus: Corpus) -> list[str]:
    """The documents' titles, with repeated ones numbered; none unless most of them differ."""
    columns = {name.lower(): name for name in corpus.metadata.column_names}
    if "title" not in columns:
        return []
    titles = corpus.metadata[columns["title"]].to_pylist()
    uses = Counter(titles)
    if not all(titles) or 2 * len(uses) <= len(titles):
        return []
    return [
        f"{title} ({number})" if uses[title] > 1 else title
        for number, title in zip(row_numbers(corpus).tolist(), titles, strict=True)
    ]


def _opening(number: int, text: str) -> str:
    opening = " ".join(text[:NAME_LENGTH].split())
    ending = "…" if len(text) > NAME_LENGTH else ""
    return f"{number}: {opening}{ending}"


def _placed(word: str, offset: int) -> str:
    return f"{word} ({offset:+})"
