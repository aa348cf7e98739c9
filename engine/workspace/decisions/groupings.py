"""Clusters that a person has named, and points that they have selected."""

from lexiscope.engine.workspace.decisions.decision import Decision


class Selection(Decision, frozen=True):
    """Rows of a space. `name` stands for them in an address."""

    KIND = "selections"

    space_id: str
    name: str
    rows: list[int]

    @property
    def key(self) -> str:
        return f"{self.name} of {self.space_id}"

    @property
    def about(self) -> tuple[str, ...]:
        return (self.space_id,)
