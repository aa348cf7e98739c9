"""What in a workspace cannot be read. It is set aside and named, and all else works."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from lexiscope.engine.workspace.decisions.decision import Decision, every_kind, kind_in_words
from lexiscope.engine.workspace.entries import NOUNS, SHELVES, Entry
from lexiscope.engine.workspace.people import Person
from lexiscope.engine.workspace.small_files import Unreadable, read_either, records_in, remove_both
from lexiscope.engine.workspace.store import Workspace


@dataclass(frozen=True)
class Damage:
    """`path` is an item's folder, or a decision's file."""

    title: str
    path: Path


def damage_for(person: Person) -> list[Damage]:
    """In their own workspace, and for the owner also among what the class is given."""
    found = damage_in(person.workspace)
    if person.is_owner:
        for damage in damage_in(person.published):
            found.append(Damage(f"the published copy of {damage.title}", damage.path))
    return found


def damage_in(workspace: Workspace) -> list[Damage]:
    """Quick enough for every click: it looks at the lengths of large files, not at their bytes."""
    found = []
    for shelf in SHELVES:
        for folder in workspace.item_folders(shelf):
            entry = Entry.described_at(folder)
            if entry and entry.is_whole():
                continue
            if folder.exists():
                unnamed = f"the {NOUNS[shelf]} in the folder {shelf}/{folder.name}"
                found.append(Damage(entry.title if entry else unnamed, folder))
    for kind in every_kind():
        for path in records_in(workspace.root / "decisions" / kind.KIND):
            if not _is_readable(path, kind, _version(path)):
                found.append(Damage(f"one of the {kind_in_words(kind)} ({path.name})", path))
    return found


def remove(workspace: Workspace, damage: Damage) -> None:
    if damage.path.is_dir():
        workspace.discard(damage.path)
    else:
        remove_both(damage.path)


def _version(path: Path) -> tuple[int, ...]:
    try:
        status = path.stat()
    except OSError:
        return ()
    return (status.st_ino, status.st_mtime_ns, status.st_size)


@lru_cache(10_000)
def _is_readable(path: Path, kind: type[Decision], version: tuple[int, ...]) -> bool:
    try:
        read_either(path, kind)
    except Unreadable:
        return False
    return True
