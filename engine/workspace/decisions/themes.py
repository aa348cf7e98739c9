"""The themes of some texts, once a person has changed them."""

from typing import Literal

import msgspec

from lexiscope.engine.fingerprint import fingerprint
from lexiscope.engine.workspace.decisions.decision import Decision


class Subtheme(msgspec.Struct, frozen=True):
    theme: str
    name: str


class ThemeEdit(msgspec.Struct, frozen=True):
    """What was asked, as the method `action` takes it, and what came of it.

    `moved` has the new subtheme of some documents, and `outline` every subtheme afterwards.
    `renamed` has the new name for each automatic one that the change made untrue.
    """

    action: Literal["rename", "merge", "split", "move", "add"]
    arguments: list[str | list[int]]
    outline: list[Subtheme]
    moved: dict[int, int] = {}
    renamed: dict[str, str] = {}


class EditedThemes(Decision, frozen=True):
    """`subtheme_of` and `outline` are the themes as first found, so no later finding shifts them.

    Each document has its place in the outline, or -1. `vectors` is a model's name, a space's id,
    or "saved" and the name of saved themes.
    """

    KIND = "edited_themes"

    texts_id: str
    vectors: str
    seed: int
    subtheme_of: list[int] = []
    outline: list[Subtheme] = []
    edits: list[ThemeEdit] = []

    @property
    def key(self) -> str:
        return fingerprint(self.texts_id, self.vectors, self.seed)

    @property
    def about(self) -> tuple[str, ...]:
        return (self.texts_id,)
