"""One person's corpora, models, notes and cached results, in a folder."""

import os
import shutil
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.errors import Refusal
from lexiscope.engine.files import atomic_write
from lexiscope.engine.fingerprint import fingerprint
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.workspace.decisions.choices import Choice
from lexiscope.engine.workspace.decisions.decision import Decision
from lexiscope.engine.workspace.memory import remembered
from lexiscope.engine.workspace.records import read_json, read_record, write_json, write_record

D = TypeVar("D", bound=Decision)

FORMAT = 1
SHELVES = ("corpora", "models")
_NAMING = threading.RLock()


@dataclass(frozen=True)
class Entry:
    """What is known of a stored value without loading it. `size` counts tokens or rows."""

    folder: Path
    id: str
    shelf: str = "cache"
    name: str = ""
    created: float = 0.0
    size: int = 0
    kind: str = ""
    method: str = ""
    corpus_id: str | None = None

    @staticmethod
    def at(folder: Path) -> "Entry | None":
        facts = read_json(folder / "entry.json")
        return facts and Entry(folder, **facts)

    def read(self) -> Any:
        return read_record(self.folder, self.id, lasting_only=self.shelf in SHELVES)

    def load(self) -> Any:
        """Like `read`, but shared and kept in memory."""
        return remembered((self.folder, self.id), self.read)

    def update(self, **changes: Any) -> None:
        path = self.folder / "entry.json"
        write_json(path, read_json(path) | changes)


def describe(value: Any) -> dict[str, Any]:
    """The facts of an `Entry` that follow from the value itself."""
    match value:
        case Corpus():
            return {"shelf": "corpora", "size": len(value.tokens)}
        case Space(kind=kind, method=method, corpus_id=corpus_id):
            facts = {"kind": kind, "method": method, "corpus_id": corpus_id}
            return {"shelf": "models", "size": len(value), **facts}
    return {}


def bytes_under(folder: Path) -> int:
    total = 0
    for parent, _, names in os.walk(folder):
        for name in names:
            with suppress(FileNotFoundError):
                total += Path(parent, name).stat().st_size
    return total


@dataclass(frozen=True)
class Workspace:
    """Everything is written in `drafts` and renamed into place, so it is whole or absent."""

    root: Path

    def open(self) -> "Workspace":
        """Create the workspace if need be, and refuse one that a later version wrote."""
        marker = self.root / "workspace.json"
        found = read_json(marker)
        if found is None:
            self.root.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_json(marker, {"format": FORMAT})
        else:
            check_format(found)
        return self

    def folder(self, name: str) -> Path:
        (self.root / name).mkdir(parents=True, exist_ok=True)
        return self.root / name

    @contextmanager
    def draft(self) -> Iterator[Path]:
        try:
            with tempfile.TemporaryDirectory(
                dir=self.folder("drafts"), ignore_cleanup_errors=True
            ) as name:
                yield Path(name)
        except OSError as problem:
            cause = problem.strerror or problem
            raise Refusal(f"Saving failed: {cause}. Your earlier work is safe.") from problem

    def entries(self, shelf: str) -> list[Entry]:
        """Newest first."""
        found = filter(None, map(Entry.at, (self.root / shelf).glob("[0-9a-f]*")))
        return sorted(found, key=lambda entry: -entry.created)

    def cached(self, key: str) -> Entry | None:
        return Entry.at(self.root / "cache" / key)

    def put_in_cache(self, key: str, value: Any) -> Entry:
        with self.draft() as draft:
            facts = {"id": write_record(value, draft), "created": time.time()}
            write_json(draft / "entry.json", facts | describe(value))
            return _settle(draft, self.folder("cache") / key)

    def keep(self, entry: Entry, name: str) -> Entry:
        """Shelve a corpus or model: moved from this workspace's cache, copied from elsewhere."""
        with self.draft() as draft:
            item = draft / "item"
            if entry.folder.parent == self.root / "cache":
                entry.folder.rename(item)
            else:
                shutil.copytree(entry.folder, item)
            with _NAMING:
                free = self._free_name(entry.shelf, name)
                Entry(item, entry.id).update(name=free, created=time.time())
                return _settle(item, self.folder(entry.shelf) / entry.id)

    def save(self, value: Corpus | Space, name: str) -> Entry:
        return self.keep(self.put_in_cache(os.urandom(12).hex(), value), name)

    def rename(self, entry: Entry, name: str) -> None:
        with _NAMING:
            if name.strip() != entry.name:
                entry.update(name=self._free_name(entry.shelf, name))

    def delete(self, entry: Entry) -> None:
        """Remove an item, the notes about it, and the cached results that may quote it."""
        self.discard(entry.folder)
        for topic in self.notes():
            if topic.endswith(entry.id):
                self._note_path(topic).unlink(missing_ok=True)
        self.discard(self.root / "cache")

    def discard(self, folder: Path) -> None:
        with self.draft() as draft, suppress(FileNotFoundError):
            folder.rename(draft / "gone")

    def trim_cache(self, max_bytes: int) -> None:
        """Drop the oldest results until the rest fit. The newest always stays."""
        total = 0
        for age, entry in enumerate(self.entries("cache")):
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
        try:
            return msgspec.json.decode(self._decision_path(kind, key).read_bytes(), type=kind)
        except FileNotFoundError:
            return None

    def decisions(self, kind: type[D]) -> list[D]:
        paths = sorted(self.root.glob(f"decisions/{kind.KIND}/*.json"))
        return [msgspec.json.decode(path.read_bytes(), type=kind) for path in paths]

    def record(self, decision: Decision) -> None:
        self.folder(f"decisions/{decision.KIND}")
        with atomic_write(self._decision_path(type(decision), decision.key)) as file:
            file.write(msgspec.json.encode(decision))

    def withdraw(self, decision: Decision) -> None:
        self._decision_path(type(decision), decision.key).unlink(missing_ok=True)

    def chosen(self, what: str) -> str | None:
        choice = self.decision(Choice, what)
        return choice.value if choice else None

    def choose(self, what: str, value: str) -> None:
        self.record(Choice(what, value))

    def _decision_path(self, kind: type[Decision], key: str) -> Path:
        return self.root / "decisions" / kind.KIND / f"{fingerprint(key)}.json"

    def note(self, topic: str, default: Any = None) -> Any:
        """A small JSON value that lasts: choices, saved views, cluster names, corrections."""
        return read_json(self._note_path(topic), {"value": default})["value"]

    def notes(self) -> dict[str, Any]:
        found = filter(None, map(read_json, self.root.glob("notes/*.json")))
        return {note["topic"]: note["value"] for note in found}

    def set_note(self, topic: str, value: Any) -> None:
        self.folder("notes")
        write_json(self._note_path(topic), {"topic": topic, "value": value})

    def _note_path(self, topic: str) -> Path:
        return self.root / "notes" / f"{fingerprint(topic)}.json"

    def _free_name(self, shelf: str, name: str) -> str:
        name = " ".join(name.split())[:80] or "Untitled"
        taken = {entry.name for entry in self.entries(shelf)}
        options = (f"{name} ({n})" if n > 1 else name for n in range(1, len(taken) + 2))
        return next(option for option in options if option not in taken)


def check_format(marker: dict[str, Any]) -> None:
    if marker["format"] > FORMAT:
        raise Refusal(
            f"This workspace has format {marker['format']}, and this Lexiscope reads up to "
            f"format {FORMAT}. Upgrade Lexiscope to open it."
        )


def _settle(draft: Path, target: Path) -> Entry:
    """Rename a finished draft into place. Whatever got there first has the same content."""
    try:
        draft.rename(target)
    except OSError:
        if not target.exists():
            raise
    return Entry(target, **read_json(target / "entry.json"))
