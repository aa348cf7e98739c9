"""What every kind of decision says about itself."""

from typing import ClassVar

import msgspec


class Decision(msgspec.Struct, frozen=True):
    """A record that is checked against its annotations whenever it is read.

    `KIND` names its folder. Recording a decision replaces the one of that kind with the same `key`.
    """

    KIND: ClassVar[str]

    @property
    def key(self) -> str:
        raise NotImplementedError

    @property
    def about(self) -> tuple[str, ...]:
        """The ids of the corpora, texts and spaces that it means nothing without."""
        return ()
