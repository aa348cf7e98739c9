"""What each change to the themes comes to. Nothing here alters the themes that it is given."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
import pyarrow.compute as pc

from lexiscope.engine.analysis.clusters.kmeans import cluster_sums, kmeans
from lexiscope.engine.analysis.themes.blend import BLEND
from lexiscope.engine.analysis.themes.finding import Labels
from lexiscope.engine.analysis.themes.naming import Namer, naming_cost
from lexiscope.engine.analysis.themes.placing import described_rows
from lexiscope.engine.corpus.corpus import Corpus, from_texts
from lexiscope.engine.corpus.sheets import row_numbers
from lexiscope.engine.corpus.tokeniser import Tokeniser
from lexiscope.engine.costs import Cost, costs
from lexiscope.engine.errors import Refusal
from lexiscope.engine.flows.themes.arrangement import OTHER, POSSIBLY_NEW, STEP, Part, folded
from lexiscope.engine.flows.themes.vectors import fitted_together, is_pretrained
from lexiscope.engine.spaces.methods import build_space
from lexiscope.engine.spaces.space import Space, as_dense, unit_rows
from lexiscope.engine.workspace.decisions.themes import Subtheme, ThemeEdit

if TYPE_CHECKING:
    from lexiscope.engine.flows.themes.result import Themes

LONGEST_NAME = 80
STEM = 5  # letters


def rename(themes: "Themes", old: str, new: str) -> ThemeEdit:
    now = themes.arrangement
    part = _own_part(themes, old, "renamed")
    siblings = now.themes if part.subtheme is None else now.subthemes(now.part(part.theme))
    new = _checked_name(new, [sibling for sibling in siblings if sibling != part])
    outline = list(now.outline)
    places = part.members
    if part.subtheme is None:  # with its subthemes that have no row on this sheet
        places = now.places_of(part.theme)
    for place in places:
        entry = outline[place]
        if part.subtheme is not None:
            outline[place] = Subtheme(entry.theme, new)
        elif len(part.members) == 1 and entry.name == entry.theme:
            outline[place] = Subtheme(new, new)
        else:
            outline[place] = Subtheme(new, entry.name)
    return ThemeEdit("rename", [part.path, new], outline)


def merge(themes: "Themes", name: str, into: str) -> ThemeEdit:
    """Subthemes stay whole in another theme. In a subtheme or in Other, their rows are pooled."""
    now = themes.arrangement
    part = _own_part(themes, name, "merged")
    target = now.part(into)
    if set(part.members) <= set(target.members):
        raise Refusal(f"“{part.name}” is in “{target.name}” already. Choose another.")
    arguments: list[str | list[int]] = [part.path, target.path]
    if target.is_unthemed or target.subtheme is not None:
        moved = dict.fromkeys(now.rows(part).tolist(), target.members[0])
        return ThemeEdit("merge", arguments, now.outline, moved)
    if part.is_unthemed:
        moved = _nearest_subthemes(themes, now.rows(part), target)
        return ThemeEdit("merge", arguments, now.outline, moved)
    outline = list(now.outline)
    namesakes = {folded(outline[place].name): place for place in target.members}
    moved = {}
    for subtheme in now.subthemes(part):
        if folded(subtheme.name) in namesakes:
            moved |= dict.fromkeys(now.rows(subtheme).tolist(), namesakes[folded(subtheme.name)])
        outline[subtheme.members[0]] = Subtheme(target.theme, subtheme.name)
    return ThemeEdit("merge", arguments, outline, moved)


def split(themes: "Themes", name: str) -> ThemeEdit:
    """In two. A theme's subthemes stay whole, and a name given by hand stays on the larger."""
    now = themes.arrangement
    part = _own_part(themes, name, "split")
    rows = now.rows(part)
    taken = [OTHER, POSSIBLY_NEW, *(each.name for each in now.parts if each != part)]
    given = themes.given_names
    if part.name in given:
        taken.append(part.name)
    subjects = themes.corpus, themes.space, rows, now.subtheme_of[rows], taken
    leaving, (first, second) = themes.run("Splitting", halves, *subjects)
    if part.name in given:
        first = part.name

    outline = list(now.outline)
    if len(part.members) > 1:
        gone = set(now.subtheme_of[leaving].tolist())
        for place in part.members:
            outline[place] = Subtheme(second if place in gone else first, outline[place].name)
        return ThemeEdit("split", [part.path], outline)
    outline[part.members[0]] = Subtheme(first if part.subtheme is None else part.theme, first)
    outline.append(Subtheme(second if part.subtheme is None else part.theme, second))
    moved = dict.fromkeys(leaving.tolist(), len(outline) - 1)
    return ThemeEdit("split", [part.path], outline, moved)


def _halving_cost(
    corpus: Corpus, space: Space, rows: Labels, subthemes: Labels, taken: list[str]
) -> Cost:
    return naming_cost(corpus, len(rows))


@costs(_halving_cost)
def halves(
    corpus: Corpus, space: Space, rows: Labels, subthemes: Labels, taken: list[str]
) -> tuple[Labels, list[str]]:
    """The rows of the smaller half, and the names of the larger and the smaller."""
    unit = unit_rows(space.vectors[rows])
    places, subthemes = np.unique(subthemes, return_inverse=True)
    if len(places) > 1:
        half_of = kmeans(unit_rows(cluster_sums(unit, subthemes)), 2)[subthemes]
    else:
        half_of = kmeans(unit, 2)
    if not half_of.any():
        raise Refusal("These rows all say the same, so they cannot be split. Move some instead.")
    leaves = half_of != np.bincount(half_of).argmax()
    return rows[leaves], Namer(corpus, rows).names([rows[~leaves], rows[leaves]], taken)


def move(themes: "Themes", numbers: Sequence[int], to: str) -> ThemeEdit:
    """`numbers` are the sheet's own. In a theme, each row joins the nearest subtheme."""
    now = themes.arrangement
    target = now.part(to)
    numbers = list(numbers)
    every_number = row_numbers(themes.corpus)
    missing = sorted(set(numbers) - set(every_number.tolist()))
    if missing:
        raise Refusal(f"Row {missing[0]:,} has no text. Use the numbers that `rows` lists.")
    rows = np.flatnonzero(np.isin(every_number, numbers))
    rows = np.setdiff1d(rows, now.rows(target))
    if not len(rows):
        raise Refusal(f"Choose one row or more that is not in “{target.name}” already.")
    moved = _nearest_subthemes(themes, rows, target)
    return ThemeEdit("move", [numbers, target.path], now.outline, moved)


def _nearest_subthemes(themes: "Themes", rows: Labels, target: Part) -> dict[int, int]:
    now = themes.arrangement
    places = np.full(len(rows), target.members[0])
    if len(target.members) > 1:
        vectors = themes.space.vectors
        members = now.rows(target)
        centres = unit_rows(cluster_sums(unit_rows(vectors[members]), now.subtheme_of[members]))
        nearest = (vectors[rows] @ centres[target.members].T).argmax(axis=1)
        places = np.array(target.members)[nearest]
    return dict(zip(rows.tolist(), places.tolist(), strict=True))


def add(themes: "Themes", name: str, description: str) -> ThemeEdit:
    """The new theme takes the rows that match, but none that a person has moved by hand."""
    now = themes.arrangement
    name = _checked_name(name, now.themes)
    description = description.strip() or name
    query = from_texts([description], themes.corpus.tokeniser)
    space = themes.space
    if is_pretrained(space):
        vectors = space.vectors
        label = "Reading the description"
        described = themes.run(label, build_space, query, space.method, space.settings).vectors
    else:
        _check_words(themes.corpus, description)
        vectors, described = fitted_together(themes.corpus, query, BLEND, themes.run, None)
    by_hand = [row for edit in themes.edits if edit.action == "move" for row in edit.moved]
    rows = np.setdiff1d(described_rows(vectors, as_dense(described)[0]), by_hand).astype(int)
    if not len(rows):
        raise Refusal(f"No row matches “{description}”. Use words that the texts might use.")
    moved = dict.fromkeys(rows.tolist(), len(now.outline))
    return ThemeEdit("add", [name, description], [*now.outline, Subtheme(name, name)], moved)


def _check_words(corpus: Corpus, description: str) -> None:
    """Without a sentence model, a description that shares no word would match by accident."""
    words = set(Tokeniser(corpus.tokeniser.language)(description)) - corpus.tokeniser.stop_words
    for word in words:
        if pc.any(pc.match_substring(corpus.texts, word[:STEM], ignore_case=True)).as_py():
            return
    raise Refusal(f"No text has any word of “{description}”. Use words that the texts use.")


def in_words(edit: ThemeEdit) -> str:
    first = edit.arguments[0]
    last = edit.arguments[-1]
    rows = "1 row" if len(edit.moved) == 1 else f"{len(edit.moved):,} rows"
    sentences = {
        "rename": f"Renamed “{first}” to “{last}”",
        "merge": f"Merged “{first}” into “{last}”",
        "split": f"Split “{first}”",
        "move": f"Moved {rows} to “{last}”",
        "add": f"Added “{first}”, which took {rows}",
    }
    renamed = [f"“{old}” is now “{new}”" for old, new in edit.renamed.items()]
    return "; ".join([sentences[edit.action], *renamed])


def _own_part(themes: "Themes", name: str, done: str) -> Part:
    part = themes.arrangement.part(name)
    if part.is_unthemed:
        part = themes.arrangement.part(part.theme)
    if part.is_other:
        raise Refusal(f"{OTHER} cannot be {done}. Move its rows, or add a theme that takes them.")
    return part


def _checked_name(name: str, siblings: list[Part]) -> str:
    name = " ".join(name.split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise Refusal(f"Give a name of 1 to {LONGEST_NAME} characters.")
    if STEP in folded(name):
        raise Refusal("A name cannot hold “ > ”, which parts a theme from its subtheme.")
    if folded(name) in (folded(OTHER), folded(POSSIBLY_NEW)):
        raise Refusal(f"“{name}” is kept for rows that fit no theme. Choose another name.")
    if folded(name) in (folded(sibling.name) for sibling in siblings):
        raise Refusal(f"There is a “{name}” already. Choose another name, or merge the two.")
    return name
