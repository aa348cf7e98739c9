"""The workspace's format, and the upgrade from format 1.

Corpora and models stay where they are and keep their ids. Every step can be done again, nothing is
removed before its successor is on disk, and the new format is noted last: a kill loses nothing.
"""

import threading
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import msgspec

from lexiscope.engine.errors import Refusal
from lexiscope.engine.files import move
from lexiscope.engine.workspace.decisions.earlier_notes import EarlierNote
from lexiscope.engine.workspace.entries import READING_ERRORS, SHELVES, describe
from lexiscope.engine.workspace.records import write_json
from lexiscope.engine.workspace.store import Workspace

FORMAT = 2
MARKER = "workspace.json"
PASSING_TOPICS = ("staged ", "unfinished ")
_UPGRADING = threading.RLock()


class Marker(msgspec.Struct):
    format: int


def format_in(marker: bytes) -> int:
    """Raises ValueError if the marker is damaged."""
    found = msgspec.json.decode(marker, type=Marker).format
    if found > FORMAT:
        raise Refusal(
            f"This workspace has format {found}, and this Lexiscope reads up to "
            f"format {FORMAT}. Upgrade Lexiscope to open it."
        )
    return found


def bring_up_to_date(workspace: Workspace) -> None:
    """A new folder, or one whose marker is damaged, takes the same steps as one of format 1."""
    if _is_up_to_date(workspace):
        return
    with _UPGRADING:
        if _is_up_to_date(workspace):
            return
        workspace.root.mkdir(mode=0o700, parents=True, exist_ok=True)
        for folder in (workspace.root, workspace.root / "published", workspace.root / "samples"):
            _complete_entries(Workspace(folder))
        for path in sorted(workspace.root.glob(f"notes/{'[0-9a-f]' * 24}.json")):
            if not _is_passing(path):
                with suppress(FileNotFoundError):  # another process is upgrading too
                    move(path, workspace.folder(f"decisions/{EarlierNote.KIND}") / path.name)
        convert_earlier_notes(workspace)
        write_json(workspace.root / MARKER, {"format": FORMAT})


def convert_earlier_notes(workspace: Workspace) -> None:
    if notes := workspace.decisions(EarlierNote):
        from lexiscope.engine.workspace.format_1 import convert

        convert(workspace, notes)


def _is_up_to_date(workspace: Workspace) -> bool:
    try:
        return format_in((workspace.root / MARKER).read_bytes()) == FORMAT
    except (FileNotFoundError, ValueError):
        return False


def _complete_entries(workspace: Workspace) -> None:
    """Add what format 1 did not note: the lengths of an item's files, and its texts' id."""
    for shelf in SHELVES:
        for entry in workspace.entries(shelf):
            if entry.files:
                continue
            try:
                described = describe(entry.read(), entry.folder, entry.checksum)
            except (Refusal, *READING_ERRORS):
                continue  # reading has set a damaged item aside
            replace(described, id=entry.id, name=entry.name, created=entry.created).write()


def _is_passing(path: Path) -> bool:
    try:
        note = msgspec.json.decode(path.read_bytes(), type=EarlierNote)
    except (FileNotFoundError, ValueError):
        return False
    return note.topic.startswith(PASSING_TOPICS)
