"""Under the map: its clusters, how far to trust it, and its downloads."""

import numpy as np
import pandas as pd
import streamlit as st

from lexiscope.engine.analysis.clusters.grouping import BLENDED
from lexiscope.engine.analysis.clusters.names import members, typicality
from lexiscope.engine.analysis.projection.describe import map_table, trust, worst_placed
from lexiscope.engine.analysis.similarity.neighbours import best
from lexiscope.engine.figures.dendrogram import dendrogram_figure, silhouette_figure
from lexiscope.engine.spaces.space import unit_rows
from lexiscope.pages.shared.address import open_tab
from lexiscope.pages.shared.computing import cached
from lexiscope.pages.shared.downloads import table_downloads
from lexiscope.pages.shared.maps.view import View
from lexiscope.pages.shared.results import chart, table
from lexiscope.pages.shared.text import say

EXAMPLES, LEAVES = 8, 30


def map_details(view: View) -> None:
    views = {"Clusters": _clusters, "Tree": _tree, "Trust": _trust, "Export": _export}
    label, tab = open_tab(list(views))
    with tab:
        views[label](view)


def _clusters(view: View) -> None:
    space, clusters = view.space, view.clusters
    if clusters is None or not clusters.count:
        say("There are no clusters to list yet.", "quiet")
        return
    say(
        f"Clusters are found in all {space.dim:,} dimensions, so one may lie in several places on "
        "the map. Click a cluster's name there to list, rename or export it."
    )
    groups = members(clusters)
    shown = EXAMPLES if space.kind == "words" else 1
    typical = [rows[best(typicality(space, rows), shown)] for rows in groups]
    examples = [", ".join(space.labels[row] for row in rows) for rows in typical]
    columns = {"Cluster": range(1, len(groups) + 1), "Name": view.names, "Size": clusters.sizes}
    table(pd.DataFrame(columns | {"Most typical": examples}), "Clusters")
    if scores := clusters.silhouettes:
        say(f"{clusters.count} clusters are suggested. A higher silhouette means cleaner groups.")
        if max(scores.values()) < BLENDED:
            say(f"All are below {BLENDED}: these {space.kind} blend, so any number is a choice.")
        chart(silhouette_figure(scores, clusters.count), "Silhouettes")


def _tree(view: View) -> None:
    from lexiscope.engine.analysis.clusters.tree import ward

    space, clusters = view.space, view.clusters
    groups = members(clusters) if clusters and len(view.chart.rows) > LEAVES else []
    options = {f"{number + 1}: {view.names[number]}": rows for number, rows in enumerate(groups)}
    left, right = st.columns(2)
    with left:
        if clusters and clusters.tree is not None and len(clusters.tree):
            say("How the clusters join: the shorter the branch, the more alike.")
            chart(dendrogram_figure(clusters.tree, view.names), "Dendrogram of clusters")
        else:
            say("Choose Hierarchical under Clusters, above, to see how the clusters join.", "quiet")
    with right:
        rows = options[st.selectbox("Inside", options)] if options else view.chart.rows
        if len(rows := rows[:LEAVES]) > 1:
            tree, labels = ward(unit_rows(space.vectors[rows])), [space.labels[row] for row in rows]
            say(f"How the first {len(rows)} {space.kind} join.")
            chart(dendrogram_figure(tree, labels), f"Dendrogram of {space.kind}")


def _trust(view: View) -> None:
    say(trust(view.chart))
    if view.chart.kept is not None:
        chance = view.chart.judged_on / (len(view.chart.rows) - 1)
        say(f"Points thrown down at random would keep {chance:.1%}. These are placed worst:")
        table(cached(worst_placed, view.space, view.chart), "Placed worst")
    if len(unplaced := view.chart.unplaced):
        say("Unplaced, as their vectors are zero:")
        labels = [view.space.labels[row] for row in unplaced]
        table(pd.DataFrame({"Row": np.add(unplaced, 1), "Unplaced": labels}), "Unplaced")


def _export(view: View) -> None:
    say("Every point's position and cluster. The picture downloads from the map's corner.")
    table_downloads(lambda: map_table(view.space, view.chart, view.clusters, view.names), "Map")
