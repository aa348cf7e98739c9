"""A page with every choice on it, saved under a name."""

from lexiscope.engine.workspace.decisions.decision import Decision


class SavedView(Decision, frozen=True):
    KIND = "views"

    name: str
    page: str
    query: dict[str, list[str]]

    @property
    def key(self) -> str:
        return self.name
