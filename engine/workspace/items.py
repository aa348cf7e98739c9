"""What a person does to a corpus or model: rename, publish, withdraw and delete it."""

from collections import Counter

from lexiscope.engine.errors import Refusal
from lexiscope.engine.workspace.decisions.decision import kind_in_words
from lexiscope.engine.workspace.decisions.views import SavedView
from lexiscope.engine.workspace.entries import Entry
from lexiscope.engine.workspace.people import Person


def published_copy(person: Person, entry: Entry) -> Entry | None:
    """The published copy of an item, if this person may change it."""
    if not person.is_owner:
        return None
    return Entry.at(person.published.root / entry.shelf / entry.id)


def may_change(person: Person, entry: Entry) -> bool:
    return person.is_owner or entry.folder.is_relative_to(person.workspace.root)


def rename(person: Person, entry: Entry, name: str) -> None:
    if not name.strip():
        raise Refusal(f"A name cannot be blank, so this is still “{entry.name}”.")
    public = published_copy(person, entry)
    if public:
        person.published.rename(public, name)
    if entry != public:
        person.workspace.rename(entry, name)


def publish(person: Person, entry: Entry) -> None:
    person.published.add(entry, entry.name)


def withdraw(person: Person, entry: Entry) -> None:
    """The owner keeps the item, even if the published copy was the only whole one."""
    if public := published_copy(person, entry):
        person.workspace.add(public, public.name)
        person.published.delete(public)


def delete(person: Person, entry: Entry) -> None:
    """The owner's item goes together with its published copy."""
    if public := published_copy(person, entry):
        person.published.delete(public)
    person.workspace.delete(entry)


def consequences_of_deleting(person: Person, entry: Entry) -> list[str]:
    """One sentence for each thing that depends on an item."""
    sentences = []
    if published_copy(person, entry):
        sentences.append("It is published: the class loses it too.")
    models = [
        model.name
        for model in person.entries("models")
        if entry.id in (model.corpus_id, *model.parents.values())
    ]
    if models:
        sentences.append(f"Made from it, and no longer repeatable without it: {_quoted(models)}.")
    views = [view.name for view in person.workspace.decisions(SavedView) if view.shows(entry.id)]
    if views:
        sentences.append(f"Saved views that will no longer open: {_quoted(views)}.")
    kinds = Counter(map(type, person.workspace.decisions_about(entry)))
    if kinds:
        counts = ", ".join(f"{kind_in_words(kind)} ({count})" for kind, count in kinds.items())
        sentences.append(f"Deleted with it: your {counts}.")
    return sentences


def _quoted(names: list[str]) -> str:
    return ", ".join(f"“{name}”" for name in sorted(names))
