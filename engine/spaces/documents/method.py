"""What a way of making documents' vectors says about itself, so that no caller needs its name."""

from __future__ import annotations

from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.spaces.method import Method, Settings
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
    One that can run `other_models` has the setting "model", and `with_model` gives it for each.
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
    with_model: Callable[[str], DocumentMethod] | None = None
    other_models: Callable[[], list[str]] = list

    @property
    def is_pretrained(self) -> bool:
        return self.vocabulary is not None


def document_methods() -> dict[str, DocumentMethod]:
    """Each by its key in the table of methods, and each of its other models as `key:model`.

    This is asked afresh each time, since a model may have been added.
    """
    methods = {}
    for key in DOCUMENTS:
        method = METHODS[key].method
        assert isinstance(method, DocumentMethod)
        methods[key] = method
        if method.with_model is not None:
            methods |= {f"{key}:{name}": method.with_model(name) for name in method.other_models()}
    return methods


def method_with(key: str, settings: Settings) -> DocumentMethod:
    """The method of a key in the table, for the model that the settings name."""
    method = METHODS[key].method
    assert isinstance(method, DocumentMethod)
    if method.with_model is not None and "model" in settings:
        return method.with_model(str(settings["model"]))
    return method


def document_method(space: Space) -> DocumentMethod | None:
    """None for vectors that were made elsewhere."""
    if space.method not in DOCUMENTS:
        return None
    return method_with(space.method, space.settings)


def key_of(method: DocumentMethod) -> str:
    return next(key for key, listed in document_methods().items() if listed.name == method.name)
