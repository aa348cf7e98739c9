"""A workspace as one ZIP file."""

import json
import zipfile
from collections import defaultdict
from typing import BinaryIO

import msgspec

from lexiscope.engine.costs import Cost, costs
from lexiscope.engine.progress import Progress, quiet
from lexiscope.engine.workspace.damage import damage_in
from lexiscope.engine.workspace.decisions.decision import Decision
from lexiscope.engine.workspace.decisions.views import SavedView
from lexiscope.engine.workspace.entries import SHELVES, Entry
from lexiscope.engine.workspace.migration import (
    FORMAT,
    MARKER,
)
from lexiscope.engine.workspace.people import Person

BYTES_A_SECOND = 30e6  # checked and compressed


def _export_cost(person: Person) -> Cost:
    entries = _entries_to_export(person, person.workspace.all_decisions())
    size = sum(sum(entry.files.values()) for entry in entries)
    return Cost(size / BYTES_A_SECOND)


@costs(_export_cost)
def export_workspace(person: Person, file: BinaryIO, progress: Progress = quiet) -> list[str]:
    """Write all that is whole, and give a sentence on each damaged part that is left out."""
    decisions = person.workspace.all_decisions()
    entries = _entries_to_export(person, decisions)
    by_kind = defaultdict(list)
    for decision in decisions:
        by_kind[decision.KIND].append(decision)
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(MARKER, json.dumps({"format": FORMAT}))
        archive.writestr("decisions.json", msgspec.json.encode(by_kind))
        damaged = []
        for number, entry in enumerate(entries):
            progress(number / len(entries), entry.name)
            if entry.verify():
                _write_item(archive, entry)
            else:
                damaged.append(entry.title)
        damaged += [damage.title for damage in damage_in(person.workspace)]
        left_out = [f"Left out, as it is damaged: {title}." for title in dict.fromkeys(damaged)]
        archive.writestr("left-out.json", json.dumps(left_out))
    return left_out


def _entries_to_export(person: Person, decisions: list[Decision]) -> list[Entry]:
    """Their own items, and the shared ones that their work rests on."""
    about = {id for decision in decisions for id in decision.about if id}
    views = [decision for decision in decisions if isinstance(decision, SavedView)]
    own = [entry for shelf in SHELVES for entry in person.workspace.entries(shelf)]
    about.update(id for entry in own for id in entry.parents.values())
    chosen = {}
    for shelf in SHELVES:
        for entry in person.entries(shelf):
            is_shown = any(view.shows(entry.id) for view in views)
            is_decided_on = entry.id in about or entry.texts_id in about
            if person.is_owner or entry in own or is_shown or is_decided_on:
                chosen[entry.id] = entry
    for entry in list(chosen.values()):
        if source := person.corpus_entry(entry.corpus_id):
            chosen.setdefault(source.id, source)
    return list(chosen.values())


def _write_item(archive: zipfile.ZipFile, entry: Entry) -> None:
    folder = f"{entry.shelf}/{entry.id}"
    facts = {"name": entry.name, "created": entry.created, "checksum": entry.checksum}
    archive.writestr(f"{folder}/entry.json", json.dumps(facts))
    for name in entry.files:
        archive.write(entry.folder / name, f"{folder}/{name}")
