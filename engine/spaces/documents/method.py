"""What a way of making documents' vectors says about itself, so that no caller needs its name."""

from __future__ import annotations

from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.spaces.method import Method
from lexiscope.engine.spaces.methods import DOCUMENTS, METHODS
from lexiscope.engine.spaces.space import Space, Vectors

if TYPE_CHECKING:
    from lexiscope.engine.spaces.documents.collection import Collection

Shares: TypeAlias = tuple[list[str], NDArray[np.floating]]  # a document's words, and each one's


@dataclass(frozen=True, kw_only=True)
class DocumentMethod(Method):
    """`name` is what `lx.embed` takes, and `title` what a page shows.

    `place` gives the vectors of new texts, each from that text alone. `explain` gives what each
    word of a document adds to its cosine with a unit vector; `caveat` says if that is inexact.
    A method that averages word vectors has `over_words`, which builds on any of them.
    A pretrained one has `vocabulary`, the words that it knows, and may not be `is_installed`.
    """

    name: str
    title: str
    place: Callable[[Collection, Sequence[str]], Vectors]
    explain: Callable[[Collection, int, NDArray[np.float32]], Shares]
    seconds_to_explain: float = 0.001
    caveat: str = ""
    over_words: Callable[[Corpus, Space], Space] | None = None
    vocabulary: Callable[[Space], Container[str]] | None = None
    is_installed: Callable[[], bool] = lambda: True

    @property
    def is_pretrained(self) -> bool:
        return self.vocabulary is not None


def document_methods() -> dict[str, DocumentMethod]:
    """Each by its key in the table of methods."""
    methods = {key: METHODS[key].method for key in DOCUMENTS}
    return {key: method for key, method in methods.items() if isinstance(method, DocumentMethod)}


def document_method(space: Space) -> DocumentMethod | None:
    """None for vectors that were made elsewhere."""
    return document_methods().get(space.method)


def key_of(method: DocumentMethod) -> str:
    return next(key for key, listed in document_methods().items() if listed is method)
