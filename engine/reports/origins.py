"""Where a snippet gets a corpus or a space from."""

from dataclasses import dataclass, field
from typing import Any

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.corpus.samples import SAMPLES
from lexiscope.engine.errors import Refusal
from lexiscope.engine.spaces.methods import METHODS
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
        return _corpus_origin(value, person)
    if value.id == people.showcase().id:
        return Origin("showcase", "lx.showcase()")
    recipe = _recipe(value, person)
    for entry in person.entries("models"):
        if entry.id == value.id:
            return Origin("model", "lx.Workspace().models[{}]", (entry.name,), afresh=recipe)
    if recipe is None:
        raise Refusal("A space on this page is no longer in the workspace. Reload the page.")
    return recipe


def _corpus_origin(corpus: Corpus, person: Person) -> Origin:
    for entry in person.entries("corpora"):
        if entry.id == corpus.id:
            return Origin(
                "corpus", "lx.Workspace().corpora[{}]", (entry.name,), afresh=_reading(corpus)
            )
    for key in SAMPLES:
        if people.sample(key).id == corpus.id:
            return Origin("corpus", "lx.sample({})", (key,))
    raise Refusal("A corpus on this page is no longer in the workspace. Reload the page.")


def _reading(corpus: Corpus) -> Origin | None:
    options = dict(corpus.reading)
    if not (files := options.pop("files", None)):
        return None
    return Origin("corpus", "lx.read({}, {options})", (files,), options)


def _recipe(space: Space, person: Person) -> Origin | None:
    """The call that builds a space, if everything that it was made from is still here."""
    source = person.corpus_entry(space.corpus_id)
    if source is None or space.method not in METHODS or space.parents:
        return None
    if space.kind == "documents":
        values = (source.load(), space.method.removeprefix("doc-"))
        return Origin("documents", "lx.embed({}, {}, {options})", values, space.settings)
    values = (source.load(), space.method)
    return Origin(space.method, "lx.train({}, {}, {options})", values, space.settings)
