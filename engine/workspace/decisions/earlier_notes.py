"""A note of format 1 that waits to become a typed decision."""

from typing import Any

from lexiscope.engine.workspace.decisions.decision import Decision


class EarlierNote(Decision, frozen=True):
    """It stays while something that it names is missing, which an import may yet bring."""

    KIND = "earlier_notes"

    topic: str
    value: Any

    @property
    def key(self) -> str:
        return self.topic

    @property
    def about(self) -> tuple[str, ...]:
        return (self.topic.rpartition(" of ")[2],)
