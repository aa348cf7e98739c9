"""What a stored model was made from, as far as a person can still read it."""

from lexiscope.engine.spaces.predicted.continuing import is_continuation_of, was_continued
from lexiscope.engine.spaces.recipes import Lineage
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.workspace import people
from lexiscope.engine.workspace.people import Person


def lineage_of(person: Person, space: Space) -> Lineage:
    lineage: Lineage = []
    model: Space | None = space
    while model is not None:
        entry = person.corpus_entry(model.corpus_id)
        lineage.append((model, entry.load() if entry else None))
        model = parent_of(person, model)
    return lineage


def parent_of(person: Person, space: Space) -> Space | None:
    """The model that this one was continued from.

    One that does not name it is matched by the cosines that it recorded.
    """
    if not was_continued(space):
        return None
    people.showcase()  # which shelves it, beside its earlier editions
    entries = person.entries("models") + people.samples().entries("models")
    if "model" in space.parents:
        found = (entry for entry in entries if entry.id == space.parents["model"])
    else:
        size = len(space) - space.info["continued"]["new"]
        alike = [entry for entry in entries if entry.size == size and entry.id != space.id]
        found = (entry for entry in alike if is_continuation_of(space, entry.load()))
    entry = next(found, None)
    return entry.load() if entry else None
