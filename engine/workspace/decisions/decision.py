"""What every kind of decision says about itself."""

import pkgutil
from functools import cache
from importlib import import_module
from typing import ClassVar, Self

import msgspec

from lexiscope.engine.workspace import decisions


class Decision(msgspec.Struct, frozen=True):
    """A record that is checked against its annotations whenever it is read.

    `KIND` names its folder. Recording a decision replaces the one of that kind with the same `key`.
    One may come from another person's export, so its reader checks row numbers against their space.
    """

    KIND: ClassVar[str]

    @property
    def key(self) -> str:
        raise NotImplementedError

    @property
    def about(self) -> tuple[str, ...]:
        """The ids of the corpora, texts and spaces that it means nothing without."""
        return ()

    def joined_with(self, imported: Self) -> Self:
        """This decision, with the rows or clusters that only an imported one of its key has."""
        joined = {}
        for name, value in msgspec.structs.asdict(self).items():
            if isinstance(value, dict):
                joined[name] = getattr(imported, name) | value
        return msgspec.structs.replace(self, **joined)


@cache
def every_kind() -> tuple[type[Decision], ...]:
    """The kinds in this folder. A new file here is stored, exported and checked with the rest."""
    for module in pkgutil.iter_modules(decisions.__path__):
        import_module(f"{decisions.__name__}.{module.name}")
    return tuple(sorted(Decision.__subclasses__(), key=lambda kind: kind.KIND))


def kind_in_words(kind: type[Decision]) -> str:
    return kind.KIND.replace("_", " ")
