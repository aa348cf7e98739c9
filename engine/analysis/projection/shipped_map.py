"""The showcase's first map and clusters, made ahead so that nobody waits for them."""

import json
from functools import cache
from pathlib import Path
from weakref import WeakKeyDictionary

import numpy as np

from lexiscope.engine.analysis.clusters.grouping import Clusters, cluster
from lexiscope.engine.analysis.projection.maps import Layout, project
from lexiscope.engine.analysis.projection.subset import USUAL_WORDS, Subset
from lexiscope.engine.files import atomic_write
from lexiscope.engine.fingerprint import fingerprint
from lexiscope.engine.paths import ASSETS
from lexiscope.engine.spaces.space import Space

FILE = ASSETS / "showcase_map" / "map.npz"
_STAMPS: WeakKeyDictionary[Space, str] = WeakKeyDictionary()


def save_map(space: Space, path: Path = FILE) -> None:
    layout = project(space, USUAL_WORDS)
    clusters = cluster(space, USUAL_WORDS)
    facts = {
        "stamp": _stamp(space),
        "method": layout.method,
        "judged_on": layout.judged_on,
        "silhouettes": list(clusters.silhouettes.items()),
    }
    with atomic_write(path) as file:
        np.savez_compressed(
            file,
            facts=json.dumps(facts),
            points=layout.points,
            kept=np.asarray(layout.kept),
            misplaced=np.asarray(layout.misplaced),
            ids=clusters.ids,
        )


def shipped_map(space: Space, subset: Subset) -> tuple[Layout, Clusters] | None:
    """The default map and clusters of these rows, if they were made from exactly these."""
    if not isinstance(subset, int) or min(subset, len(space)) != USUAL_WORDS or space.is_sparse:
        return None
    stamp, layout, clusters = _read()
    if stamp != _stamp(space):
        return None
    return layout, clusters


@cache
def _read() -> tuple[str, Layout, Clusters]:
    rows = np.arange(USUAL_WORDS)
    with np.load(FILE) as file:
        facts = json.loads(str(file["facts"]))
        layout = Layout(
            facts["method"],
            rows,
            file["points"],
            unplaced=rows[:0],
            kept=file["kept"],
            misplaced=file["misplaced"],
            judged_on=facts["judged_on"],
        )
        return facts["stamp"], layout, Clusters(rows, file["ids"], dict(facts["silhouettes"]))


def _stamp(space: Space) -> str:
    if space not in _STAMPS:
        _STAMPS[space] = fingerprint(space.labels[:USUAL_WORDS], space.vectors[:USUAL_WORDS])
    return _STAMPS[space]
