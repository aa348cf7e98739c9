"""What a user may choose about a file of vectors, and what reading it gives."""

from dataclasses import dataclass, field
from typing import Any

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.corpus.options import AUTOMATIC, Reading
from lexiscope.engine.errors import Refusal
from lexiscope.engine.spaces.space import Space

KINDS = ("words", "documents")


@dataclass(frozen=True)
class VectorChoices:
    """Any that is None is worked out from the files; `first` then means every row.

    `vector_column` names a column of lists, or a range of columns of numbers such as `d0:d299`.
    `reading` has a table's sheet, separator, header row, encoding and order of dates.
    """

    first: int | None = None
    text_column: str | None = None
    vector_column: str | None = None
    kind: str | None = None
    reading: Reading = AUTOMATIC

    def check(self) -> None:
        if self.first is not None and self.first < 1:
            raise Refusal(f"The number of rows to read must be 1 or more, not {self.first}.")
        if self.kind not in (None, *KINDS):
            raise Refusal(f"The rows are {' or '.join(KINDS)}, not {self.kind}.")


GUESSED = VectorChoices()


@dataclass(frozen=True)
class Outline:
    """How a table was read, and the columns that could be chosen. A plain vector file has none."""

    kind: str = "words"
    text_column: str | None = None
    vector_columns: list[str] = field(default_factory=list)
    text_columns: list[str] = field(default_factory=list)
    list_columns: list[str] = field(default_factory=list)
    number_columns: list[str] = field(default_factory=list)
    sheets: list[str] = field(default_factory=list)
    dialect: dict[str, Any] = field(default_factory=dict)
    unclear_dates: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Loaded:
    """A space, and the choices that gave it with every guess filled in.

    `corpus` holds the texts of documents, and the other columns of words or documents.
    """

    space: Space
    settings: VectorChoices
    corpus: Corpus | None = None
    outline: Outline = field(default_factory=Outline)
