"""The notes of format 1, as typed decisions."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any, TypeVar

import msgspec
import numpy as np

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.errors import Refusal
from lexiscope.engine.fingerprint import fingerprint
from lexiscope.engine.workspace import people
from lexiscope.engine.workspace.decisions.choices import Choice
from lexiscope.engine.workspace.decisions.corrections import Corrections
from lexiscope.engine.workspace.decisions.decision import Decision
from lexiscope.engine.workspace.decisions.earlier_notes import EarlierNote
from lexiscope.engine.workspace.decisions.groupings import EarlierNames, Selection
from lexiscope.engine.workspace.decisions.question_lists import QuestionList
from lexiscope.engine.workspace.decisions.views import SavedView
from lexiscope.engine.workspace.entries import READING_ERRORS, Entry
from lexiscope.engine.workspace.merging import add_decision
from lexiscope.engine.workspace.store import Workspace

D = TypeVar("D", bound=Decision)

ABOUT_ROWS = re.compile(r"(corrections|cluster names|selection) (\w+) of (\w+)")
LEVELS = (None, *range(1, 12))  # of a dictionary; None is the deepest
SAMPLE_COLUMNS = {
    "costs": ["line", "amount", "category"],
    "wbs": ["code", "title"],
    "sotu": ["title", "year", "party", "president"],
    "wikipedia": ["title"],
}


@dataclass(frozen=True)
class Source:
    """Where a set of corrections took its categories from."""

    corpus_id: str
    column: str
    level: int | None = None


def convert(workspace: Workspace, notes: list[EarlierNote]) -> None:
    """A note goes once its decisions are on disk. One that cannot be understood stays."""
    converter = Converter(workspace)
    for note in sorted(notes, key=converter.depth, reverse=True):
        try:
            decisions = converter.decisions_in(note)
        except (ValueError, LookupError):
            continue
        for decision in decisions:
            add_decision(workspace, decision)
        workspace.withdraw(note)


class Converter:
    """Looks up what the hashes in notes stand for. Raises LookupError for what is not here."""

    def __init__(self, workspace: Workspace) -> None:
        is_visitors = workspace.root.parent.name == "visitors"
        home = workspace.root.parents[1] if is_visitors else workspace.root
        self._shipped = Workspace(home / "samples")
        self._readable = [workspace, Workspace(home / "published"), self._shipped]
        self._sources: dict[str, Source] = {}
        self._untried = self._possible_sources()

    def decisions_in(self, note: EarlierNote) -> list[Decision]:
        topic, value = note.topic, note.value
        if topic.startswith("chosen "):
            return [_checked(Choice, what=topic.removeprefix("chosen "), value=value)]
        if topic == "place in the lessons":
            return [_checked(Choice, what="lesson", value=value)]
        if topic == "use MiniLM":
            return [] if value else [Choice("sentence model", "none")]
        if topic == "views":
            return [_checked(SavedView, **fields) for fields in _named(value)]
        if topic == "word lists":
            return [_checked(QuestionList, **fields) for fields in _named(value)]
        match = ABOUT_ROWS.fullmatch(topic)
        if match is None:
            raise LookupError(topic)
        what, key, id = match.groups()
        if what == "selection":
            return [_checked(Selection, space_id=id, name=key, rows=value)]
        names = msgspec.convert(value, dict[int, str], str_keys=True)
        names = {number: name for number, name in names.items() if name}
        if not names:
            return []
        if what == "cluster names":
            return [self._cluster_names(key, id, names)]
        texts_id = self._corpus(id).texts_id
        source = self._source(key)
        source_id = self._corpus(source.corpus_id).texts_id
        return [Corrections(texts_id, source_id, source.column, names)]

    def depth(self, note: EarlierNote) -> float:
        """Corrections at several levels become one record, in which the deepest wins."""
        match = ABOUT_ROWS.fullmatch(note.topic)
        if match and match[1] == "corrections":
            with suppress(LookupError):
                return self._source(match[2]).level or math.inf
        return 0

    def _cluster_names(self, clusters_id: str, space_id: str, names: dict[int, str]) -> Decision:
        """With the clusters' members and their documents, as far as those are still stored."""
        known: dict[str, Any] = {}
        with suppress(*READING_ERRORS):
            folder = self._entries[clusters_id].folder
            rows, ids = (np.load(folder / f"part{number}.npy").tolist() for number in (0, 1))
            known.update(rows=rows, ids=ids)
        with suppress(LookupError):
            space = self._entries[space_id]
            if space.kind == "documents" and space.corpus_id:
                known["texts_id"] = self._corpus(space.corpus_id).texts_id
        return _checked(
            EarlierNames, clusters_id=clusters_id, space_id=space_id, names=names, **known
        )

    @cached_property
    def _entries(self) -> dict[str, Entry]:
        return {
            entry.id: entry
            for shelf in ("cache", "models", "corpora")
            for workspace in self._readable
            for entry in workspace.entries(shelf)
        }

    def _corpus(self, id: str) -> Corpus:
        """For a sample, today's edition, since that is what pages show."""
        entry = self._entries.get(id)
        key = people.SAMPLES_OF_FORMAT_1.get(id)
        if entry and entry.folder.is_relative_to(self._shipped.root):
            key = entry.name
        with suppress(Refusal):
            if key:
                return people.sample(key)
            if entry and entry.shelf == "corpora":
                corpus: Corpus = entry.load()
                return corpus
        raise LookupError(id)

    def _source(self, key: str) -> Source:
        while key not in self._sources:
            hashed, source = next(self._untried, ("", None))
            if source is None:
                raise LookupError(key)
            self._sources[hashed] = source
        return self._sources[key]

    def _possible_sources(self) -> Iterator[tuple[str, Source]]:
        """A note has only a hash of its source, so each is tried, the likeliest first."""
        stored = [entry.id for entry in self._entries.values() if entry.shelf == "corpora"]
        for ids in (stored, list(people.SAMPLES_OF_FORMAT_1)):
            for id in ids:
                for column in self._columns(id):
                    yield fingerprint([id, column]), Source(id, column)
            for id in ids:
                columns = self._columns(id)
                for code, title, level in product(columns, [None, *columns], LEVELS):
                    yield fingerprint([id, code, title, level]), Source(id, code, level)

    def _columns(self, id: str) -> list[str]:
        if id in people.SAMPLES_OF_FORMAT_1:
            return SAMPLE_COLUMNS.get(people.SAMPLES_OF_FORMAT_1[id], [])
        try:
            return list(self._corpus(id).metadata.column_names)
        except LookupError:
            return []


def _named(value: Any) -> list[dict[str, Any]]:
    by_name = msgspec.convert(value, dict[str, dict[str, Any]])
    return [fields | {"name": name} for name, fields in by_name.items()]


def _checked(kind: type[D], /, **fields: Any) -> D:
    return msgspec.convert(fields, kind)
