"""`lx.Workspace`: what the app saved, by name."""

from lexiscope.engine.api.corpora import Corpus
from lexiscope.engine.api.space import Space
from lexiscope.engine.workspace.people import OWNER, Person

__all__ = ["Workspace"]


class Workspace:
    def __init__(self) -> None:
        self._person = Person(OWNER)

    @property
    def corpora(self) -> dict[str, Corpus]:
        return {entry.name: Corpus(entry.load()) for entry in self._person.entries("corpora")}

    @property
    def models(self) -> dict[str, Space]:
        models = {}
        for entry in self._person.entries("models"):
            source = self._person.corpus_entry(entry.corpus_id)
            models[entry.name] = Space(entry.load(), source.load() if source else None)
        return models
