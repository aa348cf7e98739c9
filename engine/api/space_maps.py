"""The methods of `lx.Space` for maps and clusters."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from lexiscope.engine.analysis.clusters.grouping import CLUSTER_METHODS, ClusterSettings
from lexiscope.engine.analysis.projection.maps import PROJECTIONS, MapSettings
from lexiscope.engine.analysis.projection.subset import MOST_POINTS, Rows, Subset, usual_size
from lexiscope.engine.analysis.similarity.lookup import row_of
from lexiscope.engine.api import arguments
from lexiscope.engine.api.handles import SpaceHandle
from lexiscope.engine.api.progress import progress_bar
from lexiscope.engine.errors import Refusal
from lexiscope.engine.flows import groupings, maps
from lexiscope.engine.flows.clusters import (
    Clustering,
    describe_clusters,
    find_clusters,
    tree_of_rows,
)
from lexiscope.engine.flows.earlier_names import waiting_names
from lexiscope.engine.flows.map_rows import typical_table
from lexiscope.engine.workspace.people import OWNER, Person

if TYPE_CHECKING:
    import pandas as pd
    import plotly.graph_objects as go

Members = Iterable[str | int]  # words, or rows numbered from 0


class MapMethods(SpaceHandle):
    def map(
        self,
        method: str = "umap",
        *,
        top: int | None = None,
        only: Members | None = None,
        dims: int = MapSettings.dims,
        neighbors: int = MapSettings.neighbours,
        seed: int = MapSettings.seed,
        clusters: str | Clustering | None = None,
        color: str = maps.BY_CLUSTER,
    ) -> maps.Map:
        """A map by "umap", "tsne" or "pca", with `.table`, `.figure` and `.settings`.

        It holds the first `top` rows (10,000 words, or every document), or `only` some words or
        rows. `clusters` is a method, or a result of `clusters()`, whose rows are then the default.
        `color` may be "frequency", "neighbors kept" or a column of the corpus.
        """
        settings = MapSettings(
            arguments.one_of(method, PROJECTIONS, "method"), dims, neighbors, seed
        )
        subset = self._subset(top, only)
        if isinstance(clusters, Clustering) and top is None and only is None:
            subset = clusters.items.top or clusters.items.rows
        with progress_bar() as progress:
            positions = maps.find_positions(self._space, subset, settings, self._corpus, progress)
        return self._coloured(positions, subset, clusters, color)

    def replay(
        self,
        *,
        dims: int = MapSettings.dims,
        clusters: str | Clustering | None = None,
        color: str = maps.BY_CLUSTER,
    ) -> maps.Map:
        """The commonest words of a trained model by PCA; `.positions.frames` has each snapshot."""
        positions = maps.replay_positions(self._space, dims)
        return self._coloured(positions, len(positions.layout.rows), clusters, color)

    def clusters(
        self,
        method: str = "kmeans",
        k: int | None = None,
        *,
        top: int | None = None,
        only: Members | None = None,
        smallest: int | None = None,
    ) -> Clustering:
        """Clusters by "kmeans", "hierarchical" or "hdbscan", of the same rows as `map` takes.

        Without `k`, the number is suggested. HDBSCAN takes the `smallest` size in its place.
        `.table` has each row's cluster, and `.overview` a line for each cluster.
        """
        settings = ClusterSettings(arguments.one_of(method, CLUSTER_METHODS, "method"), k, smallest)
        return self._clusters(self._subset(top, only), settings)

    def named_clusters(self) -> dict[str, Clustering]:
        """The groupings of this space that were named in the app, by their ids."""
        space, corpus = self._space, self._corpus
        workspace = Person(OWNER).workspace
        waiting_names(workspace, space, corpus)
        found = {}
        for record in groupings.named_groupings(workspace, space, corpus):
            subset, clusters = groupings.reopened(space, record)
            settings = groupings.settings_of(record)
            described = describe_clusters(space, subset, settings, corpus, clusters)
            found[record.id] = replace(described, given_names=record.names)
        return found

    def most_typical(self, members: Members, top: int = 10) -> "pd.DataFrame":
        """Those of some words or rows that are nearest to their centre, with their cosines."""
        rows = self._rows(members, "members")
        return typical_table(self._space, rows, arguments.whole_number(top, "top"))

    def tree(self, members: Members) -> "go.Figure":
        """A dendrogram of a few words or rows, by Ward's rule."""
        return tree_of_rows(self._space, self._rows(members, "members"))

    def _clusters(self, subset: Subset, settings: ClusterSettings) -> Clustering:
        with progress_bar() as progress:
            return find_clusters(self._space, subset, settings, self._corpus, progress)

    def _coloured(
        self,
        positions: maps.Positions,
        subset: Subset,
        clusters: str | Clustering | None,
        color: str,
    ) -> maps.Map:
        color = arguments.instance(color, str, "color")
        bands = maps.colour_bands(self._space, positions, color, self._corpus)
        if clusters is None:
            return maps.Map(positions, bands=bands)
        if not isinstance(clusters, Clustering):
            method = arguments.one_of(clusters, CLUSTER_METHODS, "clusters")
            return maps.Map(positions, self._clusters(subset, ClusterSettings(method)), bands)
        items = clusters.items
        labels = self._space.labels
        own = [labels[row] for row in items.rows.tolist() if row < len(labels)]
        if items.total != len(labels) or items.labels_of(items.rows) != own:
            raise Refusal("These clusters are of other words or documents. Cluster this space.")
        return maps.Map(positions, clusters, bands)

    def _subset(self, top: int | None, only: Members | None) -> Subset:
        if top is not None and only is not None:
            raise Refusal("Give top or only, not both.")
        if only is not None:
            return self._rows(only, "only")
        if top is None:
            return usual_size(self._space)
        return min(arguments.whole_number(top, "top", 1, MOST_POINTS), len(self._space))

    def _rows(self, members: Members, name: str) -> Rows:
        if isinstance(members, str):
            members = [members]
        if not isinstance(members, Iterable):
            raise Refusal(f"{name} must be a list of words or of row numbers.")
        rows = []
        for member in members:
            if isinstance(member, str):
                rows.append(row_of(self._space, member, self._corpus))
            else:
                rows.append(arguments.whole_number(member, "A row", 0, len(self._space) - 1))
        if not rows:
            raise Refusal(f"{name} is empty. Give some words or row numbers.")
        return np.unique(np.array(rows, np.intp))
