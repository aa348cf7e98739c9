"""What was picked on a map, kept in the address: `pick=<what>.<which>.<of what>`."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lexiscope.engine.errors import Refusal
from lexiscope.engine.fingerprint import fingerprint
from lexiscope.engine.flows.earlier_names import selection_rows
from lexiscope.engine.flows.groupings import keep_selection
from lexiscope.pages.shared import address
from lexiscope.pages.shared.maps.shown import ShownMap
from lexiscope.pages.shared.visitor import workspace

KEY = "pick"
SELECTION_IS_GONE = (
    "The selection that this address asks for is not here: it may be in someone else's "
    "workspace, or belong to a model that was deleted."
)


@dataclass(frozen=True)
class Pick:
    """One row of the space, one cluster (from 0), some rows, or nothing."""

    row: int | None = None
    cluster: int | None = None
    rows: Sequence[int] = ()


def marks_of(shown: ShownMap) -> dict[str, str]:
    """What the numbers in a pick count. The browser sends these back with each pick."""
    return {"space": _space_mark(shown), "clusters": _clusters_mark(shown)}


def was_made_on(shown: ShownMap, pick: Pick, marks: dict[str, str]) -> bool:
    """False for a click on an earlier map or list, which stays up while the next is drawn."""
    counted = "space" if pick.cluster is None else "clusters"
    return marks[counted] == marks_of(shown)[counted]


def keep_pick(shown: ShownMap, pick: Pick) -> None:
    if pick.row is not None:
        address.put(KEY, f"row.{pick.row}.{_space_mark(shown)}")
    elif pick.cluster is not None:
        address.put(KEY, f"cluster.{pick.cluster + 1}.{_clusters_mark(shown)}")
    elif len(pick.rows):
        name = keep_selection(workspace(), shown.space, np.array(pick.rows))
        address.put(KEY, f"selection.{name}.{_space_mark(shown)}")
    else:
        address.forget(KEY)


def kept_pick(shown: ShownMap) -> Pick:
    """A pick holds only for the space, or the clusters, on which it was made."""
    match address.get(KEY).split("."):
        case ["row", row, mark] if mark == _space_mark(shown):
            if row.isdecimal() and int(row) < len(shown.space):
                return Pick(row=int(row))
        case ["cluster", number, mark] if shown.clusters and mark == _clusters_mark(shown):
            if number.isdecimal() and 1 <= int(number) <= len(shown.clusters.result.names):
                return Pick(cluster=int(number) - 1)
        case ["selection", name, mark] if mark == _space_mark(shown):
            rows = selection_rows(workspace(), shown.space, name)
            if rows is None:
                raise Refusal(SELECTION_IS_GONE)
            return Pick(rows=rows.tolist())
    return Pick()


def _space_mark(shown: ShownMap) -> str:
    return shown.space.id[:8]


def _clusters_mark(shown: ShownMap) -> str:
    if shown.clusters is None:
        return ""
    clusters = shown.clusters.result.clusters
    return fingerprint(clusters.rows, clusters.ids)[:8]
