"""A page with every choice on it, saved under a name."""

from typing import Annotated
from urllib.parse import urlencode

import msgspec

from lexiscope.engine.workspace.decisions.decision import Decision

HOME = "home"


class SavedView(Decision, frozen=True):
    KIND = "views"

    name: str
    page: Annotated[str, msgspec.Meta(pattern=r"^[a-z_]+\Z")]
    query: dict[str, list[str]]

    @property
    def key(self) -> str:
        return self.name

    @property
    def address(self) -> str:
        """Relative to the app. Home is served at its root."""
        path = "" if self.page == HOME else self.page
        return f"./{path}?{urlencode(self.query, doseq=True)}"

    def shows(self, id: str) -> bool:
        return any(id in value for values in self.query.values() for value in values)
