"""Which rows are in which subtheme, and which subthemes in which theme."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lexiscope.engine.analysis.themes.finding import NONE, Labels
from lexiscope.engine.errors import Refusal
from lexiscope.engine.workspace.decisions.themes import Subtheme, ThemeEdit

OTHER = "Other"
POSSIBLY_NEW = "Possibly new"
STEP = " › "


@dataclass(frozen=True)
class Part:
    """A theme, one of its subthemes, or Other. `members` are places in the outline, or NONE."""

    theme: str
    subtheme: str | None
    members: list[int]

    @property
    def path(self) -> str:
        if self.subtheme is None:
            return self.theme
        return f"{self.theme}{STEP}{self.subtheme}"

    @property
    def name(self) -> str:
        return self.theme if self.subtheme is None else self.subtheme

    @property
    def is_other(self) -> bool:
        return self.members == [NONE]

    @property
    def is_unthemed(self) -> bool:
        return self.theme in (OTHER, POSSIBLY_NEW)


@dataclass(frozen=True, eq=False)
class Arrangement:
    """`subtheme_of` has each document's place in `outline`, or NONE.

    A subtheme that has lost all its rows keeps its place, and is not shown.
    """

    subtheme_of: Labels
    outline: list[Subtheme]

    def after(self, edits: Iterable[ThemeEdit]) -> "Arrangement":
        subtheme_of = self.subtheme_of.copy()
        outline = self.outline
        for edit in edits:
            subtheme_of[list(edit.moved)] = list(edit.moved.values())
            outline = edit.outline
        return Arrangement(subtheme_of, outline)

    @cached_property
    def sizes(self) -> Labels:
        """The rows of each subtheme, and last of Other, which NONE therefore indexes."""
        return np.roll(np.bincount(self.subtheme_of + 1, minlength=len(self.outline) + 1), -1)

    def size(self, part: Part) -> int:
        return int(self.sizes[part.members].sum())

    def rows(self, part: Part) -> Labels:
        return np.flatnonzero(np.isin(self.subtheme_of, part.members))

    @cached_property
    def themes(self) -> list[Part]:
        """The largest first, as are each one's members; then Possibly new, but not Other."""
        members: dict[str, list[int]] = {}
        for place in np.argsort(-self.sizes[:-1], kind="stable").tolist():
            if self.sizes[place]:
                members.setdefault(self.outline[place].theme, []).append(place)
        parts = [Part(theme, None, places) for theme, places in members.items()]
        return sorted(parts, key=lambda part: (part.is_unthemed, -self.size(part)))

    @property
    def other(self) -> Part:
        return Part(OTHER, None, [NONE])

    @property
    def possibly_new(self) -> Part:
        """It has no members unless saved themes were applied."""
        found = (theme for theme in self.themes if theme.name == POSSIBLY_NEW)
        return next(found, Part(POSSIBLY_NEW, None, []))

    def places_of(self, theme: str) -> list[int]:
        """Those of a theme's subthemes in the outline, the empty ones included."""
        return [place for place, entry in enumerate(self.outline) if entry.theme == theme]

    def subthemes(self, theme: Part) -> list[Part]:
        if theme.is_other:
            return []
        return [Part(theme.theme, self.outline[place].name, [place]) for place in theme.members]

    @cached_property
    def parts(self) -> list[Part]:
        """Each theme and then its subthemes; Other is last."""
        nested = [[theme, *self.subthemes(theme)] for theme in self.themes]
        return [part for parts in nested for part in parts] + [self.other]

    def part(self, name: str) -> Part:
        """By its path, such as `Cards > Lost card`, or by a subtheme's name if only one has it."""
        wanted = folded(name)
        found = [part for part in self.parts if folded(part.path) == wanted]
        found = found or [part for part in self.parts if folded(part.name) == wanted]
        if len(found) > 1:
            raise Refusal(f"Several subthemes are called “{name}”. Say “{found[0].path}”.")
        if not found:
            listed = "; ".join(theme.name for theme in self.themes)
            raise Refusal(f"There is no theme or subtheme “{name}”. The themes are: {listed}.")
        return found[0]


def folded(name: str) -> str:
    return " ".join(name.replace(" > ", STEP).casefold().split())


def theme_columns(subtheme_of: Labels, outline: list[Subtheme]) -> dict[str, list[str]]:
    """Each document's names. NONE is -1, and so indexes the last."""
    themes = np.array([*(each.theme for each in outline), OTHER], object)
    subthemes = np.array([*(each.name for each in outline), OTHER], object)
    return {"theme": themes[subtheme_of].tolist(), "subtheme": subthemes[subtheme_of].tolist()}
