"""A space and a grouping give clusters."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.analysis.clusters.kmeans import kmeans, silhouettes
from lexiscope.engine.analysis.projection.subset import Part, distinct, take
from lexiscope.engine.fingerprint import Identified
from lexiscope.engine.progress import Progress, portion, quiet
from lexiscope.engine.spaces.space import Space

GROUPINGS = {"kmeans": "k-means", "hdbscan": "HDBSCAN", "hierarchical": "Hierarchical"}
MOST_CLUSTERS = 100
BLENDED = 0.25  # a silhouette below this shows no natural number of clusters
VOCABULARY, TOPICS = 2_000, range(10, 17)


@dataclass(frozen=True)
class Grouping:
    """`count` is k, and `smallest` the least size of an HDBSCAN cluster; None suits the data."""

    method: str = "kmeans"
    count: int | None = None
    smallest: int | None = None


@dataclass(frozen=True, eq=False)
class Clusters(Identified):
    """Row `rows[i]` of the space is in cluster `ids[i]`, or in none at -1. The largest is 0.

    `silhouettes` scores each k that was tried. `tree` joins the clusters, as a SciPy linkage.
    """

    rows: NDArray[np.intp]
    ids: NDArray[np.intp]
    silhouettes: dict[int, float] = field(default_factory=dict)
    tree: NDArray[np.float64] | None = None
    notes: tuple[str, ...] = ()

    @property
    def count(self) -> int:
        return int(self.ids.max()) + 1

    @property
    def sizes(self) -> NDArray[np.intp]:
        return np.bincount(self.ids + 1, minlength=self.count + 1)[1:]


def cluster(
    space: Space, part: Part, grouping: Grouping = Grouping(), progress: Progress = quiet
) -> Clusters:
    """Cluster by cosine. Rows of zeros are left out, as on a map."""
    rows, _, unit = take(space, part)
    if grouping.method == "hdbscan":
        from lexiscope.engine.analysis.clusters.density import hdbscan

        smallest = grouping.smallest or int(np.clip(len(rows) ** 0.5 / 8, 3, 25))
        ids = hdbscan(unit, smallest, progress)
        note = f"{np.mean(ids < 0):.0%} are in no dense group of {smallest} or more."
        return Clusters(rows, _by_size(ids)[ids], notes=(note,))

    scores: dict[int, float] = {}
    count, notes, tree = grouping.count, [], None
    if count is None:
        most = min(len(distinct(unit)[0]), max(len(rows) // 2, min(2, len(rows) - 1)))
        scores = silhouettes(unit, most, portion(progress, 0, 0.5))
        count = _suggested(scores, space.kind == "words" and len(rows) >= VOCABULARY)
    if grouping.method == "kmeans":
        ids = kmeans(unit, count, portion(progress, 0.5, 1))
    else:
        from lexiscope.engine.analysis.clusters.tree import EXACT_UP_TO, TWIGS, hierarchy

        ids, tree = hierarchy(unit, min(count, len(distinct(unit)[0])), portion(progress, 0.5, 1))
        joined = tree[:, :2]
        joined[joined <= ids.max()] = _by_size(ids)[joined[joined <= ids.max()].astype(int)]
        if len(rows) > EXACT_UP_TO:
            notes.append(f"The tree was grown from {TWIGS} small k-means groups.")
    if ids.max() + 1 < count:
        notes.append(f"These vectors fill only {ids.max() + 1} of the {count} clusters asked for.")
    return Clusters(rows, _by_size(ids)[ids], scores, tree, tuple(notes))


def _suggested(scores: dict[int, float], vocabulary: bool) -> int:
    """The k with the best silhouette. A large vocabulary blends at every k, and cutting it in two
    says little, so there the choice is among numbers that give topics."""
    topics = [count for count in scores if count in TOPICS]
    blended = vocabulary and topics and max(scores.values()) < BLENDED
    return max(topics if blended else scores, key=scores.__getitem__, default=1)


def _by_size(ids: NDArray[np.intp]) -> NDArray[np.intp]:
    """Each id's place by falling size, then a last entry that keeps -1 at -1."""
    order = np.argsort(-np.bincount(ids[ids >= 0]), kind="stable")
    return np.append(np.argsort(order), -1)
