"""What the Python API's corpora and spaces hold: the engine's own values."""

from typing import Any

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.errors import Refusal
from lexiscope.engine.spaces.space import Space


class CorpusHandle:
    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus


class SpaceHandle:
    """A space, with the corpus and the other spaces that it was made from where those are at hand.

    `parents` has the keys of `Space.parents`.
    """

    def __init__(
        self,
        space: Space,
        corpus: Corpus | None = None,
        parents: dict[str, "SpaceHandle"] | None = None,
    ) -> None:
        self._space = space
        self._corpus = corpus
        self._parents = parents or {}


def corpus_in(value: Any, name: str = "corpus") -> Corpus:
    if not isinstance(value, CorpusHandle):
        raise Refusal(
            f"{name} must be a corpus, not {type(value).__name__}. "
            "Make one with lx.read or lx.from_texts."
        )
    return value._corpus


def space_in(value: Any, name: str = "space") -> Space:
    if not isinstance(value, SpaceHandle):
        raise Refusal(
            f"{name} must be a space, not {type(value).__name__}. "
            "Make one with lx.train, lx.embed, lx.load or lx.showcase."
        )
    return value._space
