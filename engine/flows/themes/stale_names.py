"""An automatic name is made anew once the rows that it described have been taken away."""

from typing import TYPE_CHECKING

import numpy as np
import pyarrow.compute as pc
from msgspec.structs import replace

from lexiscope.engine.analysis.themes.finding import Labels
from lexiscope.engine.analysis.themes.naming import Namer, naming_cost
from lexiscope.engine.corpus.arrays import to_arrow
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.costs import Cost, costs
from lexiscope.engine.flows.themes.arrangement import OTHER, POSSIBLY_NEW, Arrangement, Part
from lexiscope.engine.workspace.decisions.themes import Subtheme, ThemeEdit

if TYPE_CHECKING:
    from lexiscope.engine.flows.themes.result import Themes

STILL_TRUE = 0.5  # of the share of texts that had a phrase when it was put in the name
Named = tuple[str, Labels, Labels]  # a name, the rows that it was made for, and its rows now


def renewed(themes: "Themes", edit: ThemeEdit) -> ThemeEdit:
    """The edit, with new names for the themes and subthemes that it leaves misnamed."""
    before = themes.arrangement
    after = before.after([edit])
    sizes = {part.path: before.size(part) for part in before.parts}
    kept = themes.given_names
    shrunk = [
        part
        for part in after.parts
        if after.size(part) < sizes.get(part.path, 0)
        and not part.is_unthemed
        and part.name not in kept
        and part.subtheme != part.theme  # it is renamed with its theme
    ]
    if not shrunk:
        return edit
    groups = [(part.name, _first_rows(themes, part), after.rows(part)) for part in shrunk]
    taken = [OTHER, POSSIBLY_NEW, *(part.name for part in after.parts)]
    names = themes.run("Checking the names", fitting_names, themes.corpus, groups, taken)
    outline = list(edit.outline)
    renamed = {}
    for part, name in zip(shrunk, names, strict=True):
        if name != part.name:
            renamed[part.name] = name
            for place in part.members:
                outline[place] = _with_name(outline[place], part, name)
    return replace(edit, outline=outline, renamed=renamed)


def _with_name(entry: Subtheme, part: Part, name: str) -> Subtheme:
    if part.subtheme is not None:
        return Subtheme(entry.theme, name)
    return Subtheme(name, name if entry.name == entry.theme else entry.name)


def _first_rows(themes: "Themes", part: Part) -> Labels:
    """The rows that a part had when it got its name, so that many small changes add up."""
    then = themes.found
    for edit in themes.edits:
        if _members(then, part):
            break
        then = then.after([edit])
    return np.flatnonzero(np.isin(then.subtheme_of, _members(then, part)))


def _members(arrangement: Arrangement, part: Part) -> list[int]:
    outline = arrangement.outline
    if part.subtheme is None:
        return arrangement.places_of(part.theme)
    (place,) = part.members
    return [place] if place < len(outline) and outline[place].name == part.name else []


def _cost(corpus: Corpus, groups: list[Named], taken: list[str]) -> Cost:
    return naming_cost(corpus, sum(len(first) for _, first, _ in groups))


@costs(_cost)
def fitting_names(corpus: Corpus, groups: list[Named], taken: list[str]) -> list[str]:
    """Each group's name as it is, or a new one if a phrase of it has become much rarer."""
    names = [name for name, _, _ in groups]
    stale = {}
    for at, (name, first, rows) in enumerate(groups):
        if (_shares(corpus, name, rows) < STILL_TRUE * _shares(corpus, name, first)).any():
            stale[at] = rows
    if stale:
        namer = Namer(corpus, np.concatenate(list(stale.values())))
        for at, name in zip(stale, namer.names(list(stale.values()), taken), strict=True):
            names[at] = name
    return names


def _shares(corpus: Corpus, name: str, rows: Labels) -> np.ndarray:
    """For each phrase of a name, the share of these texts that have it."""
    texts = corpus.texts.take(to_arrow(rows))
    holders = [pc.match_substring(texts, phrase, ignore_case=True) for phrase in name.split(", ")]
    return np.array([pc.mean(has_it).as_py() or 0.0 for has_it in holders])
