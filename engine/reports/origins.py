"""Where a snippet gets a corpus or a space from."""

from dataclasses import dataclass, field
from typing import Any

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.errors import Refusal
from lexiscope.engine.flows.lineage import parent_of
from lexiscope.engine.spaces.methods import WORD_METHODS
from lexiscope.engine.spaces.predicted.continuing import ADJUSTABLE, was_continued
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.workspace import people
from lexiscope.engine.workspace.people import Person


@dataclass(frozen=True)
class Origin:
    """An expression, as in `Snippet`. `afresh` makes a saved item without the workspace."""

    name: str
    template: str
    values: tuple[Any, ...] = ()
    options: dict[str, Any] = field(default_factory=dict)
    afresh: "Origin | None" = None


def origin_of(value: Corpus | Space, person: Person) -> Origin:
    if isinstance(value, Corpus):
        origin = _corpus_origin(value, person)
    else:
        origin = _space_origin(value, person)
    if origin is None:
        raise Refusal("Something on this page is no longer in the workspace. Reload the page.")
    return origin


def _corpus_origin(corpus: Corpus, person: Person) -> Origin | None:
    for entry in person.entries("corpora"):
        if entry.id == corpus.id:
            saved = "lx.Workspace().corpora.by_id({}, name={})"
            return Origin("corpus", saved, (entry.id, entry.name), afresh=_reading(corpus))
    if key := people.sample_key(corpus.id):
        return Origin("corpus", "lx.sample({})", (key,))
    return None


def _space_origin(space: Space, person: Person) -> Origin | None:
    if space.id == people.showcase().id:
        return Origin("showcase", "lx.showcase()")
    recipe = _recipe(space, person)
    for entry in person.entries("models"):
        if entry.id == space.id:
            saved = "lx.Workspace().models.by_id({}, name={})"
            return Origin("model", saved, (entry.id, entry.name), afresh=recipe)
    return recipe


def _recipe(space: Space, person: Person) -> Origin | None:
    """The call that builds a space of words, if all that it was made from is still here."""
    entry = person.corpus_entry(space.corpus_id)
    if entry is None or space.method not in WORD_METHODS:
        return None
    corpus = entry.load()
    if _corpus_origin(corpus, person) is None:
        return None
    if not was_continued(space):
        values = (corpus, space.method)
        return Origin(space.method, "lx.train({}, {}, {options})", values, space.settings)
    parent = parent_of(person, space)
    if parent is None or _space_origin(parent, person) is None:
        return None
    options = {name: space.settings[name] for name in ADJUSTABLE if name in space.settings}
    return Origin("model", "{}.continue_training({}, {options})", (parent, corpus), options)


def _reading(corpus: Corpus) -> Origin | None:
    options = dict(corpus.reading)
    if not (files := options.pop("files", None)):
        return None
    return Origin("corpus", "lx.read({}, {options})", (files,), options)
