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
    size = len(space) - space.info["continued"]["new"]
    candidates: list[Space] = [
        entry.load()
        for entry in person.entries("models")
        if entry.method == space.method and entry.size == size and entry.id != space.id
    ]
    candidates.append(people.showcase())
    if "model" in space.parents:
        return next((model for model in candidates if model.id == space.parents["model"]), None)
    return next((model for model in candidates if is_continuation_of(space, model)), None)
