"""Themes or a categoriser, kept under a name so that they can sort another sheet."""

import math
from collections.abc import Mapping
from typing import Annotated, Any, Literal, TypeVar

import msgspec
import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.errors import Refusal
from lexiscope.engine.workspace.decisions.decision import Decision
from lexiscope.engine.workspace.names import LONGEST_NAME, tidy_name

T = TypeVar("T")
Kind = Literal["themes", "examples", "definitions"]
Size = Annotated[int, msgspec.Meta(ge=0, le=2**31)]


class StoredArray(msgspec.Struct, frozen=True):
    """Finite numbers, as little-endian bytes."""

    dtype: Literal["<f4", "<i8"]
    shape: Annotated[list[Size], msgspec.Meta(min_length=1, max_length=2)]
    data: bytes

    def __post_init__(self) -> None:
        if math.prod(self.shape) * np.dtype(self.dtype).itemsize != len(self.data):
            raise ValueError("an array does not have the size that it states")
        if not np.isfinite(np.frombuffer(self.data, self.dtype)).all():
            raise ValueError("an array holds a missing or infinite number")

    @staticmethod
    def of(array: NDArray[Any]) -> "StoredArray":
        dtype: Literal["<f4", "<i8"] = "<f4" if array.dtype.kind == "f" else "<i8"
        return StoredArray(dtype, list(array.shape), array.astype(dtype).tobytes())


class Sorter(Decision, frozen=True):
    """Saved themes or a saved categoriser. It needs nothing else that is in the workspace.

    What its `facts` and `arrays` are depends on its `kind`, and is checked when they are read.
    """

    KIND = "sorters"

    name: Annotated[str, msgspec.Meta(min_length=1, max_length=LONGEST_NAME)]
    kind: Kind
    facts: dict[str, Any]
    arrays: dict[str, StoredArray] = {}

    @staticmethod
    def of(name: str, kind: Kind, facts: Any, arrays: Mapping[str, NDArray[Any]]) -> "Sorter":
        """`facts` is a dictionary, a dataclass or a `msgspec.Struct`."""
        plain = msgspec.json.decode(msgspec.json.encode(facts))
        stored = {key: StoredArray.of(array) for key, array in arrays.items()}
        return Sorter(tidy_name(name), kind, plain, stored)

    @property
    def key(self) -> str:
        return self.name

    def facts_as(self, kind: type[T]) -> T:
        """The facts, checked against the annotations and the `__post_init__` of `kind`."""
        try:
            return msgspec.convert(self.facts, kind, str_keys=True)
        except (msgspec.ValidationError, Refusal) as problem:
            raise self.damaged(problem) from None

    def array(self, name: str) -> NDArray[Any]:
        if name not in self.arrays:
            raise self.damaged(f"it has no {name}")
        stored = self.arrays[name]
        return np.frombuffer(stored.data, stored.dtype).reshape(stored.shape).copy()

    def damaged(self, reason: object) -> Refusal:
        return Refusal(f"“{self.name}” is damaged ({reason}). Save it again from its sheet.")

    def __repr__(self) -> str:
        what = "themes" if self.kind == "themes" else "categoriser"
        return f"<Saved {what} “{self.name}”>"
