"""What a saved categoriser holds: what it learnt from, so that it can learn more next time."""

from typing import Annotated

import msgspec

from lexiscope.engine.analysis.categories.dictionary import MOST_ENTRIES

VECTORS = "vectors"  # the name of the examples' array, if the user brought them
Name = Annotated[str, msgspec.Meta(min_length=1, max_length=1000)]


class Stored(msgspec.Struct, frozen=True, kw_only=True):
    """`model` is what `lx.embed` calls it. `own_words` says that word vectors had been chosen."""

    text_column: str
    label_column: str
    model: Name | None
    own_words: bool
    checksum: str = ""  # of the model's files, which finds it under another name


class StoredExamples(Stored, frozen=True, kw_only=True):
    """`corrected` are the places of the examples that were corrections."""

    texts: list[str]
    labels: list[str]
    corrected: list[int]

    def __post_init__(self) -> None:
        if not self.texts or len(self.texts) != len(self.labels):
            raise ValueError("its labels do not fit its texts")
        if not all(0 <= place < len(self.texts) for place in self.corrected):
            raise ValueError("a correction has no text")


class StoredDefinitions(Stored, frozen=True, kw_only=True):
    """Each entry is a name, a code and a text, and each correction a text and an entry's name.

    A row whose best score is under `least_score` fits nothing.
    """

    entries: Annotated[list[tuple[Name, Name, str]], msgspec.Meta(max_length=MOST_ENTRIES)]
    level: Annotated[int, msgspec.Meta(ge=1)] | None
    corrections: list[tuple[str, str]]
    least_score: float
