"""A space of documents beside what it was made from, which is all that new texts need."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.errors import Refusal
from lexiscope.engine.spaces.documents.method import DocumentMethod, Shares, document_method
from lexiscope.engine.spaces.space import Space, Vectors


@dataclass(frozen=True)
class Collection:
    """Row i of `space` is document i of `corpus`. `words` are the vectors that it averages."""

    corpus: Corpus
    space: Space
    words: Space | None = None

    @property
    def method(self) -> DocumentMethod:
        return placing_method(self.space)

    @property
    def word_vectors(self) -> Space:
        if self.words is None:
            raise Refusal(
                "The word vectors that these documents were made from are not at hand, so new "
                "text cannot be placed among them. Embed the corpus again."
            )
        return self.words

    def embed(self, texts: Sequence[str]) -> Vectors:
        """New texts' vectors, with everything that was fitted left as it was."""
        return self.method.place(self, texts)

    def word_shares(self, document: int, direction: NDArray[np.float32]) -> Shares:
        """A document's words, and what each adds to its cosine with a unit vector."""
        return self.method.explain(self, document, direction)


def placing_method(space: Space) -> DocumentMethod:
    """The method that can put new text in a space."""
    method = document_method(space)
    if method is None:
        raise Refusal(
            "These vectors were made elsewhere, so a query, a definition or another sheet cannot "
            "be placed among them. Choose a method such as SIF. They do serve for groups, "
            "near-duplicates and categories from the sheet's own labels."
        )
    return method
