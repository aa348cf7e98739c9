"""The showcase's first map and clusters, made ahead so that nobody waits for them."""

import json
from pathlib import Path

import numpy as np

from lexiscope.engine.analysis.clusters.grouping import Clusters, cluster
from lexiscope.engine.analysis.projection.maps import Map, project
from lexiscope.engine.files import atomic_write
from lexiscope.engine.fingerprint import fingerprint
from lexiscope.engine.paths import ASSETS
from lexiscope.engine.spaces.space import Space

FILE = ASSETS / "showcase_map" / "map.npz"
POINTS = 10_000


def save_map(space: Space, path: Path = FILE) -> None:
    chart, clusters = project(space, POINTS), cluster(space, POINTS)
    facts = [_stamp(space), chart.method, chart.judged_on, list(clusters.silhouettes.items())]
    arrays = chart.rows, chart.points, chart.unplaced, chart.kept, chart.misplaced, clusters.ids
    with atomic_write(path) as file:
        np.savez_compressed(file, json.dumps(facts), *map(np.asarray, arrays))


def shipped_map(space: Space, path: Path = FILE) -> tuple[Map, Clusters] | None:
    """The default map and clusters of `POINTS` rows, if they were made from exactly these."""
    with np.load(path) as file:
        facts, rows, points, unplaced, kept, misplaced, ids = file.values()
    stamp, method, judged_on, scores = json.loads(str(facts))
    if stamp != _stamp(space):
        return None
    chart = Map(method, rows, points, unplaced, None, kept, misplaced, judged_on)
    return chart, Clusters(rows, ids, dict(scores))


def _stamp(space: Space) -> str:
    return fingerprint(space.labels[:POINTS], space.vectors[:POINTS])
