"""The clusters of a space, with their names."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from lexiscope.engine.analysis.clusters.grouping import (
    BLENDED,
    CLUSTER_METHODS,
    MOST_BY_DENSITY,
    Clusters,
    ClusterSettings,
    cluster,
)
from lexiscope.engine.analysis.clusters.kmeans import CANDIDATES, MOST_FITTED, SAMPLE
from lexiscope.engine.analysis.clusters.names import most_typical, name_clusters
from lexiscope.engine.analysis.projection.search.sizes import search_cost
from lexiscope.engine.analysis.projection.shipped_map import shipped_map
from lexiscope.engine.analysis.projection.subset import Rows, Subset, subset_rows
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.costs import Cost, costs
from lexiscope.engine.errors import Refusal
from lexiscope.engine.fingerprint import Identified
from lexiscope.engine.flows.map_rows import LabelledRows, labelled_rows, numbers_in
from lexiscope.engine.flows.result import Result
from lexiscope.engine.progress import Progress, quiet
from lexiscope.engine.spaces.space import Space, unit_rows

if TYPE_CHECKING:
    import pandas as pd
    import plotly.graph_objects as go

EXAMPLE_WORDS = 8
LONGEST_NAME = 60
MOST_LEAVES = 200


@dataclass(frozen=True, eq=False, repr=False)
class Clustering(Result, Identified):
    """Clusters are numbered from 1, the largest first; `given_names` counts from 0.

    `settings` is None for clusters that were kept without them.
    """

    settings: ClusterSettings | None
    items: LabelledRows
    clusters: Clusters
    automatic_names: list[str]
    examples: list[str]
    given_names: dict[int, str] = field(default_factory=dict)

    @property
    def names(self) -> list[str]:
        return [self.given_names.get(at, name) for at, name in enumerate(self.automatic_names)]

    @property
    def notes(self) -> tuple[str, ...]:
        return self.clusters.notes

    def members(self, number: int) -> Rows:
        """The rows of the space that are in a cluster."""
        return self.clusters.members[self._index(number)]

    def renamed(self, names: Mapping[int, str]) -> "Clustering":
        """The same with new names, by number. An empty name brings the automatic one back."""
        if not isinstance(names, Mapping) or not all(isinstance(n, str) for n in names.values()):
            raise Refusal('Give names by number, such as {1: "Travel"}.')
        given = self.given_names | {self._index(at): name.strip() for at, name in names.items()}
        return replace(self, given_names={at: name for at, name in given.items() if name})

    @property
    def assignments(self) -> "pd.DataFrame":
        """Each clustered row's cluster and its name."""
        import pandas as pd

        ids = self.clusters.ids
        numbers = pd.array(np.where(ids < 0, np.nan, ids + 1), "Int64")
        names = np.array([*self.names, ""], object)[ids]
        return pd.DataFrame({"cluster": numbers, "cluster name": names}, self.clusters.rows)

    @property
    def table(self) -> "pd.DataFrame":
        """A line for each word or document. One that is in no cluster has empty cells."""
        return self.items.frame(self.assignments)

    @property
    def overview(self) -> "pd.DataFrame":
        """A line for each cluster."""
        import pandas as pd

        return pd.DataFrame(
            {
                "Cluster": range(1, self.clusters.count + 1),
                "Name": self.names,
                "Size": self.clusters.sizes,
                "Most typical": self.examples,
            }
        )

    @property
    def figure(self) -> "go.Figure":
        from lexiscope.engine.figures.dendrogram import sizes_figure

        return sizes_figure(self.names, self.clusters.sizes)

    @property
    def silhouette_figure(self) -> "go.Figure | None":
        """The score of each number of clusters, if the number was left open."""
        from lexiscope.engine.figures.dendrogram import silhouette_figure

        if not self.clusters.silhouettes:
            return None
        return silhouette_figure(self.clusters.silhouettes, self.clusters.count)

    @property
    def tree_figure(self) -> "go.Figure | None":
        """How the clusters join, if they are hierarchical."""
        from lexiscope.engine.figures.dendrogram import dendrogram_figure

        linkage = self.clusters.linkage
        return None if linkage is None else dendrogram_figure(linkage, self.names)

    @property
    def summary(self) -> str:
        count = self.clusters.count
        found = "1 cluster" if count == 1 else f"{count} clusters"
        if self.settings is not None:
            found += f" by {CLUSTER_METHODS[self.settings.method]}"
        sentences = [f"{found}.", self.items.left_out, *self.notes]
        scores = self.clusters.silhouettes
        if scores and max(scores.values()) < BLENDED:
            sentences.append(
                f"Every silhouette is below {BLENDED}: these {self.items.kind} blend, so any "
                "number of clusters is a choice."
            )
        return " ".join(sentence for sentence in sentences if sentence)

    def _index(self, number: int) -> int:
        count = self.clusters.count
        if not isinstance(number, int | np.integer) or not 1 <= number <= count:
            raise Refusal(f"The clusters are numbered from 1 to {count}, so none is {number!r}.")
        return int(number) - 1


def _naming_cost(
    space: Space, subset: Subset, settings: Any, corpus: Corpus | None, clusters: Any = None
) -> Cost:
    numbers = numbers_in(space, subset)
    if space.kind == "documents" and corpus is not None:
        numbers += len(corpus.tokens)
    return Cost(4e-8 * numbers, (16 if space.is_sparse else 6) * numbers)


def clustering_cost(
    space: Space, subset: Subset, settings: ClusterSettings, corpus: Corpus | None = None
) -> Cost:
    naming = _naming_cost(space, subset, settings, corpus)
    if _shipped_clusters(space, subset, settings) is not None:
        return naming
    size = len(subset_rows(space, subset))
    numbers = numbers_in(space, subset)
    if settings.method == "hdbscan" and size > MOST_BY_DENSITY:
        return Cost(0)  # it is refused at once
    if settings.method == "hdbscan":
        seconds = 2 + search_cost(size, numbers / size, 30).seconds + 3e-5 * size
        return Cost(naming.seconds + seconds, naming.bytes + 4_000 * size)
    centres = float(settings.k or CANDIDATES[-1])
    if settings.k is None:
        centres += sum(CANDIDATES) * min(1, SAMPLE / size)
    if settings.method == "hierarchical":
        centres += min(size, 400)
    per_centre = 2e-3 + 5e-9 * numbers * min(1, MOST_FITTED / size) + 2e-7 * space.dim
    return Cost(naming.seconds + centres * per_centre, naming.bytes + 16 * centres * space.dim)


@costs(clustering_cost)
def find_clusters(
    space: Space,
    subset: Subset,
    settings: ClusterSettings,
    corpus: Corpus | None = None,
    progress: Progress = quiet,
) -> Clustering:
    """`corpus` is the space's own, which names clusters of documents and has their columns."""
    clusters = _shipped_clusters(space, subset, settings)
    if clusters is None:
        clusters = cluster(space, subset, settings, progress)
    return describe_clusters(space, subset, settings, corpus, clusters)


@costs(_naming_cost)
def describe_clusters(
    space: Space,
    subset: Subset,
    settings: ClusterSettings | None,
    corpus: Corpus | None,
    clusters: Clusters,
) -> Clustering:
    """Give clusters their automatic names and examples."""
    shown = EXAMPLE_WORDS if space.kind == "words" else 1
    examples = [
        ", ".join(space.labels[row] for row, _ in most_typical(space, rows, shown))
        for rows in clusters.members
    ]
    items = labelled_rows(space, subset, corpus)
    return Clustering(settings, items, clusters, name_clusters(space, clusters, corpus), examples)


def tree_of_rows(space: Space, rows: Rows) -> "go.Figure":
    """How a few rows join, by Ward's rule."""
    from lexiscope.engine.analysis.clusters.tree import ward
    from lexiscope.engine.figures.dendrogram import dendrogram_figure

    if not 2 <= len(rows) <= MOST_LEAVES:
        raise Refusal(f"A tree shows from 2 to {MOST_LEAVES} {space.kind}, not {len(rows):,}.")
    linkage = ward(unit_rows(space.vectors[rows]))
    return dendrogram_figure(linkage, [space.labels[row] for row in rows])


def _shipped_clusters(space: Space, subset: Subset, settings: ClusterSettings) -> Clusters | None:
    shipped = shipped_map(space, subset) if settings == ClusterSettings() else None
    return None if shipped is None else shipped[1]
