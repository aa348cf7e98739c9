"""Adding a decision without losing the one that has its place."""

from typing import TypeVar

import msgspec

from lexiscope.engine.workspace.decisions.decision import Decision
from lexiscope.engine.workspace.names import numbered
from lexiscope.engine.workspace.store import Workspace

D = TypeVar("D", bound=Decision)


def add_decision(workspace: Workspace, decision: D) -> D:
    """Two with one name both stay, the later numbered. Otherwise what is here already wins."""
    present = workspace.decision(type(decision), decision.key)
    if present is None:
        workspace.record(decision)
        return decision
    if getattr(decision, "name", None) == decision.key:
        return _add_under_a_free_name(workspace, decision)
    joined = present.joined_with(decision)
    if joined != present:
        workspace.record(joined)
    return joined


def _add_under_a_free_name(workspace: Workspace, decision: D) -> D:
    names = numbered(decision.key)
    while True:
        renamed = msgspec.structs.replace(decision, name=next(names))
        present = workspace.decision(type(decision), renamed.key)
        if present is None:
            workspace.record(renamed)
        if present is None or present == renamed:
            return renamed
