"""An exported workspace, read back as untrusted input."""

import io
import re
import shutil
import zipfile
import zlib
from collections import defaultdict
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import msgspec

from lexiscope.engine.corpus.samples import SAMPLES
from lexiscope.engine.errors import Refusal
from lexiscope.engine.progress import Progress, quiet
from lexiscope.engine.workspace import people
from lexiscope.engine.workspace.checks import checked_entry
from lexiscope.engine.workspace.decisions.decision import Decision, every_kind
from lexiscope.engine.workspace.decisions.earlier_notes import EarlierNote
from lexiscope.engine.workspace.entries import NOUNS, READING_ERRORS, Entry
from lexiscope.engine.workspace.merging import add_decision
from lexiscope.engine.workspace.migration import (
    MARKER,
    PASSING_TOPICS,
    convert_earlier_notes,
    format_in,
)
from lexiscope.engine.workspace.people import Person

MAX_MEMBERS = 100_000
MAX_BYTES = 50_000_000_000
MAX_DECISIONS = 20_000
ITEM_FILE = re.compile(
    r"((?:corpora|models)/[0-9a-f]{24})/(?:entry\.json|record\.json|part\d{1,6}\.(?:npy|arrow))"
)
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, LookupError)


class ClaimedEntry(msgspec.Struct):
    name: str
    created: float
    checksum: str = ""


@dataclass(frozen=True)
class Restored:
    """The names of the corpora and models that came in, and a sentence on each part left out."""

    names: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)


def import_workspace(person: Person, source: Path | bytes, progress: Progress = quiet) -> Restored:
    """Add what is sound in a file. Nothing here is overwritten, unless it is damaged."""
    workspace = person.workspace
    with _opened(person, source) as archive, workspace.draft() as draft:
        restored = Restored()
        entries = _unpack_items(archive, draft, restored.left_out, progress)
        decisions = _decisions_in(archive, restored.left_out)
        if restored.left_out and not entries and not decisions:
            raise _not_whole(" ".join(restored.left_out))
        restored.left_out.extend(_left_out_by_export(archive))
        new_ids = {}
        for entry in sorted(entries, key=lambda entry: entry.created):
            if not _is_sample(entry):
                added = workspace.add(entry, entry.name)
                restored.names.append(added.name)
                if added.id != entry.folder.name:
                    new_ids[entry.folder.name] = added.id
    for decision in decisions:
        add_decision(workspace, _with_ids(decision, new_ids))
    convert_earlier_notes(workspace)
    return restored


def _not_whole(reason: object) -> Refusal:
    return Refusal(f"This is not a whole Lexiscope workspace file ({reason}). Export it again.")


def _opened(person: Person, source: Path | bytes) -> zipfile.ZipFile:
    """The archive, if it is a workspace's and there is room for it."""
    try:
        archive = zipfile.ZipFile(source if isinstance(source, Path) else io.BytesIO(source))
        try:
            _check_archive(person, archive)
        except BaseException:
            archive.close()
            raise
    except ZIP_ERRORS as problem:
        raise _not_whole(problem) from None
    except OSError as problem:
        raise Refusal(f"The file could not be read: {problem.strerror}. Check its path.") from None
    return archive


def _check_archive(person: Person, archive: zipfile.ZipFile) -> None:
    members = archive.infolist()
    size = sum(member.file_size for member in members)
    free = shutil.disk_usage(person.workspace.root).free
    if len(members) > MAX_MEMBERS or size > min(MAX_BYTES, free // 2):
        raise Refusal(
            f"This file unpacks to {size / 1e9:,.1f} GB in {len(members):,} parts. "
            f"The limit is {MAX_BYTES / 1e9:.0f} GB or half the free disk, "
            f"in {MAX_MEMBERS:,} parts."
        )
    person.check_room(size)
    if {member.compress_type for member in members} - {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
        raise ValueError("it has been packed anew in another way")
    if MARKER not in archive.namelist():
        raise ValueError(f"it has no {MARKER}")
    format_in(archive.read(MARKER))


def _unpack_items(
    archive: zipfile.ZipFile, draft: Path, left_out: list[str], progress: Progress
) -> list[Entry]:
    items = defaultdict(list)
    for name in archive.namelist():
        if match := ITEM_FILE.fullmatch(name):
            items[match[1]].append(name)
    entries = []
    for number, (item, names) in enumerate(items.items()):
        progress(number / len(items), "Checking")
        noun = NOUNS[item.partition("/")[0]]
        title = f"the {noun} in {item}"
        try:
            claimed = msgspec.json.decode(archive.read(f"{item}/entry.json"), type=ClaimedEntry)
            title = f"the {noun} “{claimed.name}”"
            archive.extractall(draft, names)
        except ZIP_ERRORS as problem:
            left_out.append(f"Left out, as it is damaged: {title} ({problem}).")
            continue
        try:
            entry = checked_entry(draft / item, claimed.checksum)
        except (Refusal, *READING_ERRORS) as problem:
            left_out.append(f"Left out, as it is damaged: {title} ({problem}).")
            continue
        entries.append(replace(entry, name=claimed.name, created=claimed.created))
    return entries


def _is_sample(entry: Entry) -> bool:
    """A model brings its sample along, which is only needed if the one here differs."""
    return entry.name in SAMPLES and people.sample(entry.name).id == entry.id


def _decisions_in(archive: zipfile.ZipFile, left_out: list[str]) -> list[Decision]:
    try:
        by_kind = _json_in(archive, "decisions.json", dict[str, list[Any]]) or {}
        notes = _json_in(archive, "notes.json", dict[str, Any]) or {}  # format 1
    except ZIP_ERRORS as problem:
        left_out.append(f"Left out, as they are damaged: views and other decisions ({problem}).")
        return []
    if len(notes) + sum(map(len, by_kind.values())) > MAX_DECISIONS:
        raise Refusal(f"This file has more than {MAX_DECISIONS:,} views and other decisions.")
    kinds = {kind.KIND: kind for kind in every_kind()}
    decisions: list[Decision] = [
        EarlierNote(topic, value)
        for topic, value in notes.items()
        if not topic.startswith(PASSING_TOPICS)
    ]
    for name, records in by_kind.items():
        for record in records:
            try:
                decisions.append(msgspec.convert(record, kinds[name], str_keys=True))
            except LookupError:
                left_out.append(f"Left out, as only a later Lexiscope knows them: {name}.")
                break
            except (ValueError, Refusal) as problem:
                left_out.append(f"Left out, as it is damaged: one of the {name} ({problem}).")
    return decisions


def _left_out_by_export(archive: zipfile.ZipFile) -> list[str]:
    try:
        sentences = _json_in(archive, "left-out.json", list[str]) or []
    except ZIP_ERRORS:
        return []
    return [f"When the file was made: {sentence}" for sentence in sentences]


def _json_in(archive: zipfile.ZipFile, name: str, kind: Any) -> Any:
    if name not in archive.namelist():
        return None
    return msgspec.json.decode(archive.read(name), type=kind)


def _with_ids(decision: Decision, new_ids: dict[str, str]) -> Decision:
    """A decision follows an item that had to take another id here."""
    data = msgspec.json.encode(decision)
    for old, new in new_ids.items():
        data = data.replace(old.encode(), new.encode())
    return msgspec.json.decode(data, type=type(decision))
