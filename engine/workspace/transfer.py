"""A workspace as one ZIP file, and such a file read back as untrusted input."""

import io
import json
import re
import shutil
import zipfile
import zlib
from dataclasses import replace
from pathlib import Path
from typing import Any, BinaryIO

from lexiscope.engine.errors import Refusal
from lexiscope.engine.progress import Progress, quiet
from lexiscope.engine.workspace.checks import check_note, check_value
from lexiscope.engine.workspace.people import Person
from lexiscope.engine.workspace.records import read_json, read_record, record_id, write_json
from lexiscope.engine.workspace.store import SHELVES, Entry, bytes_under, check_format, describe

MAX_MEMBERS = 100_000
MAX_BYTES = 50_000_000_000
MEMBER = re.compile(
    r"workspace\.json|notes\.json"
    r"|(corpora|models)/[0-9a-f]{24}/(entry\.json|record\.json|part\d{1,6}\.(npy|arrow))"
)
DAMAGE = (zipfile.BadZipFile, zlib.error, ValueError, LookupError, TypeError, AttributeError)


def export_workspace(person: Person, file: BinaryIO) -> None:
    """Their corpora, models and notes, and any shared corpus that their models were made from."""
    workspace = person.workspace
    entries = [entry for shelf in SHELVES for entry in workspace.entries(shelf)]
    sources = filter(None, (person.corpus_entry(entry.corpus_id) for entry in entries))
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.write(workspace.root / "workspace.json", "workspace.json")
        archive.writestr("notes.json", json.dumps(_portable(workspace.notes())))
        for entry in dict.fromkeys([*entries, *sources]):
            for path in entry.folder.glob("[!.]*"):
                archive.write(path, f"{entry.shelf}/{entry.id}/{path.name}")


def import_workspace(person: Person, source: Path | bytes, progress: Progress = quiet) -> list[str]:
    """Add a file's contents and return their names. All is checked before anything is added."""
    workspace = person.workspace
    with workspace.draft() as draft:
        try:
            _unpack(person, source if isinstance(source, Path) else io.BytesIO(source), draft)
            check_format(read_json(draft / "workspace.json"))
            folders = [folder for shelf in SHELVES for folder in draft.glob(f"{shelf}/*")]
            entries = []
            for number, folder in enumerate(folders):
                progress(number / len(folders), "Checking")
                entries.append(_checked(folder))
            notes = _portable(read_json(draft / "notes.json", {}))
            for topic, value in notes.items():
                check_note(topic, value)
        except (*DAMAGE, FileNotFoundError, RuntimeError, EOFError) as problem:
            raise Refusal(
                f"This is not a whole Lexiscope workspace file ({problem}). Export it again."
            ) from None
        entries.sort(key=lambda entry: entry.created)
        names = [workspace.keep(entry, entry.name).name for entry in entries]
    for topic, value in notes.items():
        workspace.set_note(topic, _merged(workspace.note(topic), value))
    return names


def _portable(notes: dict[str, Any]) -> dict[str, Any]:
    """Notes about files and jobs in progress mean nothing on another machine."""
    passing = ("staged ", "unfinished ")
    return {topic: value for topic, value in notes.items() if not topic.startswith(passing)}


def _unpack(person: Person, source: Path | BinaryIO, draft: Path) -> None:
    with zipfile.ZipFile(source) as archive:
        members = archive.infolist()
        size = sum(member.file_size for member in members)
        if len(members) > MAX_MEMBERS or size > min(MAX_BYTES, shutil.disk_usage(draft).free // 2):
            raise Refusal(
                f"This file unpacks to {size / 1e9:,.1f} GB in {len(members):,} parts. "
                f"The limit is {MAX_BYTES / 1e9:.0f} GB or half the free disk, "
                f"in {MAX_MEMBERS:,} parts."
            )
        person.check_room(size)
        if "workspace.json" not in archive.namelist():
            raise ValueError("it has no workspace.json")
        archive.extractall(draft, [name for name in archive.namelist() if MEMBER.fullmatch(name)])


def _checked(folder: Path) -> Entry:
    """Ids key the caches that visitors share, so a claimed id must be the true hash."""
    if record_id(folder) != folder.name:
        raise ValueError("a part has been changed")
    value = read_record(folder, folder.name)
    check_value(value, bytes_under(folder))
    claimed = json.loads((folder / "entry.json").read_bytes())
    write_json(folder / "entry.json", {"id": folder.name, **describe(value)})
    entry = Entry(folder, folder.name, **describe(value))
    return replace(entry, name=str(claimed["name"]), created=float(claimed["created"]))


def _merged(present: Any, imported: Any) -> Any:
    """Nothing already here is overwritten."""
    if isinstance(present, dict) and isinstance(imported, dict):
        return imported | present
    return imported if present is None else present
