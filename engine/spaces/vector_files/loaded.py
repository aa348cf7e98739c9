"""What a user may choose about a file of vectors, and what reading it gives."""

from dataclasses import dataclass, field

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.errors import Refusal
from lexiscope.engine.spaces.space import Space

KINDS = ("words", "documents")


@dataclass(frozen=True)
class VectorChoices:
    """Any that is None is worked out from the files; `first` then means every row.

    `vector_column` names a column of lists, or a range of columns of numbers such as `d0:d299`.
    """

    first: int | None = None
    text_column: str | None = None
    vector_column: str | None = None
    kind: str | None = None

    def check(self) -> None:
        if self.first is not None and self.first < 1:
            raise Refusal(f"The number of rows to read must be 1 or more, not {self.first}.")
        if self.kind not in (None, *KINDS):
            raise Refusal(f"The rows are {' or '.join(KINDS)}, not {self.kind}.")


GUESSED = VectorChoices()


@dataclass(frozen=True)
class Loaded:
    """A space, with the choices that gave it and the columns that could be chosen instead.

    `corpus` holds the texts of documents, and the other columns of words or documents.
    """

    space: Space
    choices: VectorChoices
    corpus: Corpus | None = None
    text_columns: list[str] = field(default_factory=list)
    vector_columns: list[str] = field(default_factory=list)  # those that were read
    list_columns: list[str] = field(default_factory=list)
    number_columns: list[str] = field(default_factory=list)
