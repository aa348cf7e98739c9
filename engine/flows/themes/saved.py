"""Themes kept as examples, with every change in them."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import msgspec
import numpy as np

from lexiscope.engine.analysis.themes.finding import Labels
from lexiscope.engine.corpus.arrays import to_arrow
from lexiscope.engine.corpus.tokeniser import Tokeniser
from lexiscope.engine.flows.categories.models import model_checksum
from lexiscope.engine.flows.themes.vectors import is_fitted
from lexiscope.engine.spaces.documents.method import document_method
from lexiscope.engine.spaces.space import row_lengths
from lexiscope.engine.workspace.decisions.sorters import Sorter
from lexiscope.engine.workspace.decisions.themes import Subtheme

if TYPE_CHECKING:
    from lexiscope.engine.flows.themes.result import Themes

EXAMPLES = 12_000  # besides one of each subtheme, and every row that was moved by hand


class Facts(msgspec.Struct, frozen=True):
    """Beside these are the array `places`, of each example in the outline, and perhaps `vectors`.

    `fitted` names a method that works from the examples' `texts`. Without one, their vectors are
    kept: they are from the pretrained `model` with that `checksum`, or else the user's own.
    """

    outline: list[Subtheme]
    tokeniser: Tokeniser
    fitted: str = ""
    texts: list[str] = []
    model: str = ""
    checksum: str = ""


@dataclass(frozen=True)
class Examples:
    """Each one's place in an outline, and its text or else its vector."""

    places: Labels
    contents: list[Any]

    def at(self, rows: Labels) -> "Examples":
        return Examples(self.places[rows], [self.contents[row] for row in rows])


def sorter_of(themes: "Themes", name: str, earlier: Examples | None = None) -> Sorter:
    """The `earlier` examples fill the room that this sheet's leave."""
    examples = _own_examples(themes)
    if earlier is not None:
        examples = _joined(examples, earlier)
    outline = themes.arrangement.outline
    tokeniser = themes.corpus.tokeniser
    space = themes.space
    arrays: dict[str, Any] = {"places": examples.places}
    if is_fitted(space):
        facts = Facts(outline, tokeniser, space.method, examples.contents)
        return Sorter.of(name, "themes", facts, arrays)
    method = document_method(space)
    facts = Facts(outline, tokeniser)
    if method is not None:
        facts = Facts(outline, tokeniser, model=method.name, checksum=model_checksum([space]))
    return Sorter.of(name, "themes", facts, {**arrays, "vectors": np.array(examples.contents)})


def needs_vectors(saved: Sorter) -> bool:
    """Whether the themes were found in vectors made elsewhere."""
    return not saved.facts.get("fitted") and not saved.facts.get("model")


def _own_examples(themes: "Themes") -> Examples:
    now = themes.arrangement
    is_usable = row_lengths(themes.space.vectors) > 0
    is_usable[now.rows(now.possibly_new)] = False
    by_hand = [row for edit in themes.edits if edit.action == "move" for row in edit.moved]
    rows = np.union1d(_drawn(now.subtheme_of, EXAMPLES), by_hand).astype(np.intp)
    rows = rows[is_usable[rows]]
    if is_fitted(themes.space):
        contents = themes.corpus.texts.take(to_arrow(rows)).to_pylist()
    else:
        contents = list(themes.space.dense(rows))
    return Examples(now.subtheme_of[rows], contents)


def _joined(own: Examples, earlier: Examples) -> Examples:
    """Where both have one text, this sheet's theme stands."""
    known = set(map(_identity, own.contents))
    is_new = [_identity(content) not in known for content in earlier.contents]
    earlier = earlier.at(np.flatnonzero(is_new))
    earlier = earlier.at(_drawn(earlier.places, max(EXAMPLES - len(own.places), 0)))
    return Examples(np.append(own.places, earlier.places), own.contents + earlier.contents)


def _drawn(places: Labels, count: int) -> Labels:
    """So many at random, and one of each subtheme."""
    drawn = np.random.default_rng(0).permutation(len(places))[:count]
    return np.union1d(drawn, np.unique(places, return_index=True)[1])


def _identity(content: Any) -> str | bytes:
    return content if isinstance(content, str) else bytes(content.tobytes())
