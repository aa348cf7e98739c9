"""One person's corpora, models, decisions and cached results, in a folder."""

import os
import secrets
import shutil
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.errors import Refusal
from lexiscope.engine.files import move, refusing_failure
from lexiscope.engine.fingerprint import fingerprint
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.workspace.decisions.choices import Choice
from lexiscope.engine.workspace.decisions.decision import Decision, every_kind
from lexiscope.engine.workspace.entries import Entry, content_id, describe, hold_the_same
from lexiscope.engine.workspace.names import numbered, tidy_name
from lexiscope.engine.workspace.records import read_json, write_json, write_record
from lexiscope.engine.workspace.small_files import (
    Unreadable,
    read_either,
    records_in,
    remove_both,
    write_twice,
)

D = TypeVar("D", bound=Decision)

_NAMING = threading.RLock()


@dataclass(frozen=True)
class Workspace:
    """Everything is written in `drafts` and renamed into place, so it is whole or absent.

    What is damaged is left out of every list; `damage.py` names it.
    """

    root: Path

    def open(self) -> "Workspace":
        """Create or upgrade the workspace if need be, and refuse one that a later version wrote."""
        from lexiscope.engine.workspace.migration import bring_up_to_date

        with refusing_failure():
            bring_up_to_date(self)
        return self

    def folder(self, name: str) -> Path:
        with refusing_failure():
            (self.root / name).mkdir(parents=True, exist_ok=True)
        return self.root / name

    @contextmanager
    def draft(self) -> Iterator[Path]:
        drafts = self.folder("drafts")
        with (
            refusing_failure(),
            tempfile.TemporaryDirectory(dir=drafts, ignore_cleanup_errors=True) as name,
        ):
            yield Path(name)

    def item_folders(self, shelf: str) -> list[Path]:
        return sorted((self.root / shelf).glob("[0-9a-f]*"))

    def entries(self, shelf: str) -> list[Entry]:
        """Newest first."""
        found = filter(None, map(Entry.at, self.item_folders(shelf)))
        return sorted(found, key=lambda entry: -entry.created)

    def cached(self, key: str) -> Entry | None:
        return Entry.at(self.root / "cache" / key)

    def put_in_cache(self, key: str, value: Any) -> Entry:
        with self.draft() as draft:
            entry = describe(value, draft, write_record(value, draft, lasting=False))
            replace(entry, created=time.time()).write()
            return self._settle(draft, self.folder("cache") / key)

    def keep(self, entry: Entry, name: str) -> Entry:
        """Shelve a corpus or model: moved from this workspace's cache, copied from elsewhere.

        If the same is here already, under any name, that is the answer, marked `was_there`.
        """
        for present in self.entries(entry.shelf):
            with suppress(Refusal):  # it is damaged, and has now been set aside
                if hold_the_same(present, entry) and present.verify():
                    return replace(present, was_there=True)
        return self.add(entry, name)

    def add(self, entry: Entry, name: str) -> Entry:
        """Like `keep`, but only an item of the same id and content counts as the same."""
        id = entry.id
        present = Entry.at(self.root / entry.shelf / id)
        if present and present.verify():
            if hold_the_same(present, entry):
                return replace(present, was_there=True)
            id = content_id(entry.read())  # the same inputs gave other numbers, and both stay
        with self.draft() as draft:
            item = entry.folder
            if not self._is_passing(item):
                item = Path(shutil.copytree(entry.folder, draft / "item"))
            with _NAMING:
                name = self._free_name(entry.shelf, name)
                replace(entry, folder=item, id=id, name=name, created=time.time()).write()
                return self._settle(item, self.folder(entry.shelf) / id)

    def save(self, value: Corpus | Space, name: str) -> Entry:
        with self._written(value) as entry:
            return self.keep(entry, name)

    def save_under_its_id(self, value: Corpus | Space, name: str) -> Entry:
        """For an item that others refer to. This is to `add` as `save` is to `keep`."""
        with self._written(value) as entry:
            return self.add(entry, name)

    @contextmanager
    def _written(self, value: Corpus | Space) -> Iterator[Entry]:
        with self.draft() as draft:
            folder = draft / "item"
            folder.mkdir()
            yield describe(value, folder, write_record(value, folder))

    def rename(self, entry: Entry, name: str) -> None:
        with _NAMING:
            if tidy_name(name) != entry.name:
                entry.update(name=self._free_name(entry.shelf, name))

    def delete(self, entry: Entry) -> None:
        """Remove an item, the decisions about it, and the cached results that may quote it."""
        dependent = self.decisions_about(entry)
        self.discard(entry.folder)
        for decision in dependent:
            self.withdraw(decision)
        self.discard(self.root / "cache")

    def discard(self, folder: Path) -> None:
        """Gone in one step, and with no new folder, so that it works on a full disk."""
        gone = self.folder("drafts") / f"gone-{secrets.token_hex(8)}"
        with refusing_failure(), suppress(FileNotFoundError):
            move(folder, gone)
        shutil.rmtree(gone, ignore_errors=True)

    def trim_cache(self, max_bytes: int) -> None:
        """Drop the oldest results until the rest fit. The newest always stays."""
        total = 0
        entries = filter(None, map(Entry.described_at, self.item_folders("cache")))
        for age, entry in enumerate(sorted(entries, key=lambda entry: -entry.created)):
            total += bytes_under(entry.folder)
            if age and total > max_bytes:
                self.discard(entry.folder)

    def sweep(self, older_than: float = 86_400) -> None:
        """Remove what killed writes and jobs left behind."""
        for leftover in self.root.glob("drafts/*"):
            with suppress(FileNotFoundError):
                if time.time() - leftover.stat().st_mtime > older_than:
                    shutil.rmtree(leftover, ignore_errors=True)

    def decision(self, kind: type[D], key: str) -> D | None:
        with suppress(Unreadable):
            return read_either(self.decision_path(kind, key), kind)
        return None

    def decisions(self, kind: type[D]) -> list[D]:
        found = []
        for path in records_in(self.root / "decisions" / kind.KIND):
            with suppress(Unreadable):
                found.append(read_either(path, kind))
        return [decision for decision in found if decision is not None]

    def all_decisions(self) -> list[Decision]:
        return [decision for kind in every_kind() for decision in self.decisions(kind)]

    def decisions_about(self, entry: Entry) -> list[Decision]:
        """The decisions that mean nothing without an item."""
        ids = {entry.id}
        others = [other for other in self.entries("corpora") if other.id != entry.id]
        if entry.texts_id and entry.texts_id not in {other.texts_id for other in others}:
            ids.add(entry.texts_id)
        return [decision for decision in self.all_decisions() if ids & set(decision.about)]

    def record(self, decision: Decision) -> None:
        self.folder(f"decisions/{decision.KIND}")
        write_twice(self.decision_path(type(decision), decision.key), decision)

    def withdraw(self, decision: Decision) -> None:
        with refusing_failure():
            remove_both(self.decision_path(type(decision), decision.key))

    def decision_path(self, kind: type[Decision], key: str) -> Path:
        return self.root / "decisions" / kind.KIND / f"{fingerprint(key)}.json"

    def chosen(self, what: str) -> str | None:
        choice = self.decision(Choice, what)
        return choice.value if choice else None

    def choose(self, what: str, value: str) -> None:
        self.record(Choice(what, value))

    def note(self, topic: str, default: Any = None) -> Any:
        """A small JSON value of passing state, such as a staged upload. It is never exported."""
        try:
            return read_json(self._note_path(topic))["value"]
        except (OSError, ValueError, LookupError, TypeError):
            return default

    def set_note(self, topic: str, value: Any) -> None:
        self.folder("notes")
        write_json(self._note_path(topic), {"topic": topic, "value": value})

    def _is_passing(self, folder: Path) -> bool:
        return any(folder.is_relative_to(self.root / name) for name in ("cache", "drafts"))

    def _note_path(self, topic: str) -> Path:
        return self.root / "notes" / f"{fingerprint(topic)}.json"

    def _free_name(self, shelf: str, name: str) -> str:
        taken = {entry.name for entry in self.entries(shelf)}
        return next(option for option in numbered(name) if option not in taken)

    def _settle(self, draft: Path, target: Path) -> Entry:
        """Rename a finished folder into place, unless a whole one got there first."""
        if target.exists() and Entry.at(target) is None:
            self.discard(target)
        try:
            if not target.exists():
                move(draft, target)
        except OSError:
            if not target.exists():
                raise
        entry = Entry.at(target)
        if entry is None:
            raise Refusal("It was deleted while it was being saved. Try again.")
        return entry


def bytes_under(folder: Path) -> int:
    total = 0
    for parent, _, names in os.walk(folder):
        for name in names:
            with suppress(FileNotFoundError):
                total += Path(parent, name).stat().st_size
    return total
