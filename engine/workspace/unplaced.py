"""What the first release noted, and the upgrade could not tie to any rows or words."""

from dataclasses import dataclass

from lexiscope.engine.fingerprint import fingerprint
from lexiscope.engine.workspace.decisions.decision import Decision
from lexiscope.engine.workspace.decisions.earlier_notes import EarlierNote
from lexiscope.engine.workspace.decisions.groupings import EarlierNames
from lexiscope.engine.workspace.store import Workspace

SEEN = "unplaced seen"
LISTED = 8


@dataclass(frozen=True)
class Unplaced:
    decision: Decision
    sentence: str

    @property
    def id(self) -> str:
        return fingerprint(self.decision.key)


def unplaced_in(workspace: Workspace) -> list[Unplaced]:
    found = [Unplaced(note, _about_note(note)) for note in workspace.decisions(EarlierNote)]
    for earlier in workspace.decisions(EarlierNames):
        if not earlier.rows:
            sentence = (
                f"Cluster names: {_listed(list(earlier.names.values()))}. They come back when you "
                "map their space with the settings that they were given at."
            )
            found.append(Unplaced(earlier, sentence))
    return found


def has_unseen(workspace: Workspace) -> bool:
    seen = (workspace.chosen(SEEN) or "").split()
    return any(each.id not in seen for each in unplaced_in(workspace))


def mark_seen(workspace: Workspace) -> None:
    workspace.choose(SEEN, " ".join(each.id for each in unplaced_in(workspace)))


def _about_note(note: EarlierNote) -> str:
    if note.topic.startswith("corrections ") and isinstance(note.value, dict):
        return (
            f"Corrections: {_listed(list(note.value.values()))}. Their sheet, or the one that "
            "their categories came from, is not here. Add an export that holds it."
        )
    return f"A note on “{note.topic[:80]}”, which could not be understood."


def _listed(names: list[object]) -> str:
    quoted = ", ".join(f"“{name}”" for name in names[:LISTED])
    if len(names) > LISTED:
        return f"{quoted} and {len(names) - LISTED:,} more"
    return quoted
