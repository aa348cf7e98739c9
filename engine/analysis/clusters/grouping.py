"""A space and some settings give clusters."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.analysis.clusters.kmeans import kmeans, silhouettes
from lexiscope.engine.analysis.projection.subset import Subset, distinct, subset_rows, unit_subset
from lexiscope.engine.errors import Refusal
from lexiscope.engine.progress import Progress, portion, quiet
from lexiscope.engine.spaces.blas import one_blas_thread
from lexiscope.engine.spaces.method import Setting
from lexiscope.engine.spaces.space import Space, Vectors

CLUSTER_METHODS = {"kmeans": "k-means", "hdbscan": "HDBSCAN", "hierarchical": "Hierarchical"}
K = Setting("k", "Number of clusters", "By default, the suggested one.", int, 1, 400)
SMALLEST = Setting("smallest", "Smallest cluster", "By default, it suits the data.", int, 2, 5_000)
MOST_BY_DENSITY = 500_000  # points; scikit-learn takes over 4 kB for each
BLENDED = 0.25  # a silhouette below this shows no natural number of clusters
LARGE_VOCABULARY = 2_000
TOPICS = range(10, 17)


@dataclass(frozen=True)
class ClusterSettings:
    """`k` is the number of clusters, and `smallest` HDBSCAN's least size; None suits the data."""

    method: str = "kmeans"
    k: int | None = None
    smallest: int | None = None

    def __post_init__(self) -> None:
        if self.method not in CLUSTER_METHODS:
            raise Refusal(
                f"Clusters are found by {', '.join(CLUSTER_METHODS)}, not by {self.method}."
            )
        if self.k is not None:
            K.checked(self.k)
            if self.method == "hdbscan":
                raise Refusal("HDBSCAN finds its own number of clusters. Leave out k.")
        if self.smallest is not None:
            SMALLEST.checked(self.smallest)
            if self.method != "hdbscan":
                raise Refusal("Only HDBSCAN has a smallest cluster. Choose it, or give k.")


@dataclass(frozen=True, eq=False)
class Clusters:
    """Row `rows[i]` of the space is in cluster `ids[i]`, or in none at -1. The largest is 0.

    `silhouettes` scores each k that was tried. A hierarchy has `joins`: the top of Ward's tree of
    the points, in SciPy's form, with the clusters as its leaves.
    """

    rows: NDArray[np.intp]
    ids: NDArray[np.intp]
    silhouettes: dict[int, float] = field(default_factory=dict)
    joins: NDArray[np.float64] | None = None
    notes: tuple[str, ...] = ()

    @property
    def count(self) -> int:
        return int(self.ids.max()) + 1

    @property
    def sizes(self) -> NDArray[np.intp]:
        return np.bincount(self.ids[self.ids >= 0], minlength=self.count)

    @cached_property
    def members(self) -> list[NDArray[np.intp]]:
        """Each cluster's rows of the space, in order."""
        order = np.argsort(self.ids, kind="stable")
        starts = np.searchsorted(self.ids[order], range(self.count))
        return np.split(self.rows[order], starts)[1:]

    def ids_of(self, rows: NDArray[np.intp]) -> NDArray[np.intp]:
        """The cluster of any rows of the space; -1 for those that were not clustered."""
        places = np.searchsorted(self.rows, rows).clip(max=len(self.rows) - 1)
        return np.where(self.rows[places] == rows, self.ids[places], -1)

    @property
    def linkage(self) -> NDArray[np.float64] | None:
        """The `joins` as a tree of its own, whose last column counts clusters and not points."""
        if self.joins is None or self.count < 2 or len(self.joins) != self.count - 1:
            return None
        leaves = [1] * self.count
        for left, right in self.joins[:, :2].astype(int):
            leaves.append(leaves[left] + leaves[right])
        return np.column_stack([self.joins[:, :3], leaves[self.count :]])


@one_blas_thread()
def cluster(
    space: Space,
    subset: Subset,
    settings: ClusterSettings = ClusterSettings(),
    progress: Progress = quiet,
) -> Clusters:
    """Cluster by cosine. Rows of zeros are left out, as on a map."""
    size = len(subset_rows(space, subset))
    if settings.method == "hdbscan" and size > MOST_BY_DENSITY:
        raise Refusal(
            f"HDBSCAN groups up to {MOST_BY_DENSITY:,} points, not {size:,}. Choose fewer, or "
            "k-means or hierarchical clusters."
        )
    chosen = unit_subset(space, subset)
    rows, unit = chosen.rows, chosen.unit
    if settings.method == "hdbscan":
        return _dense_clusters(rows, unit, settings.smallest, progress)

    scores: dict[int, float] = {}
    count = settings.k
    if count is None:
        scores = silhouettes(unit, _most_clusters(unit), portion(progress, 0, 0.5))
        is_vocabulary = space.kind == "words" and len(rows) >= LARGE_VOCABULARY
        count = _suggested(scores, is_vocabulary=is_vocabulary)
    if settings.method == "kmeans":
        ids = kmeans(unit, count, portion(progress, 0.5, 1))
        found = Clusters(rows, _by_size(ids)[ids])
    else:
        found = _hierarchical_clusters(rows, unit, count, portion(progress, 0.5, 1))
    notes = found.notes
    if found.count < count:
        notes += (f"These vectors fill only {found.count} of the {count} clusters asked for.",)
    return replace(found, silhouettes=scores, notes=notes)


def _dense_clusters(
    rows: NDArray[np.intp], unit: Vectors, smallest: int | None, progress: Progress
) -> Clusters:
    from lexiscope.engine.analysis.clusters.density import hdbscan

    if smallest is None:
        smallest = int(np.clip(len(rows) ** 0.5 / 8, 3, 25))
    ids, notes = hdbscan(unit, smallest, progress)
    note = f"{np.mean(ids < 0):.0%} are in no dense group of {smallest} or more."
    return Clusters(rows, _by_size(ids)[ids], notes=(note, *notes))


def _hierarchical_clusters(
    rows: NDArray[np.intp], unit: Vectors, count: int, progress: Progress
) -> Clusters:
    from lexiscope.engine.analysis.clusters.tree import EXACT_UP_TO, SMALL_GROUPS, hierarchy

    originals, _ = distinct(unit)
    ids, joins = hierarchy(unit, min(count, len(originals)), progress)
    renumbered = _by_size(ids)
    children = joins[:, :2]
    is_cluster = children <= ids.max()
    children[is_cluster] = renumbered[children[is_cluster].astype(int)]
    notes: tuple[str, ...] = ()
    if len(rows) > EXACT_UP_TO:
        notes = (f"The tree was grown from {SMALL_GROUPS} small k-means groups.",)
    return Clusters(rows, renumbered[ids], joins=joins, notes=notes)


def _most_clusters(unit: Vectors) -> int:
    """Clusters should average two points, though three points may be cut in two."""
    size = unit.shape[0]
    originals, _ = distinct(unit)
    return min(len(originals), 2 if size == 3 else max(size // 2, 1))


def _suggested(scores: dict[int, float], *, is_vocabulary: bool) -> int:
    """The k with the best silhouette. A large vocabulary blends at every k, and cutting it in two
    says little, so there the choice is among numbers that give topics."""
    candidates = list(scores)
    topics = [count for count in scores if count in TOPICS]
    if is_vocabulary and topics and max(scores.values()) < BLENDED:
        candidates = topics
    return max(candidates, key=lambda count: scores[count], default=1)


def _by_size(ids: NDArray[np.intp]) -> NDArray[np.intp]:
    """Each id's place by falling size, then a last entry that keeps -1 at -1."""
    order = np.argsort(-np.bincount(ids[ids >= 0]), kind="stable")
    return np.append(np.argsort(order), -1)
