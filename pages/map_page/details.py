"""Under the map: its clusters, how far to trust it, and its downloads."""

import streamlit as st

from lexiscope.engine.flows.clusters import tree_of_rows
from lexiscope.engine.flows.earlier_names import waiting_names
from lexiscope.pages.shared import choices
from lexiscope.pages.shared.address import open_tab
from lexiscope.pages.shared.downloads import table_downloads
from lexiscope.pages.shared.maps.shown import ShownMap
from lexiscope.pages.shared.reporting import repeat
from lexiscope.pages.shared.results import chart, show_figure, show_table
from lexiscope.pages.shared.text import say
from lexiscope.pages.shared.visitor import workspace

LEAVES = 30


def map_details(shown: ShownMap) -> None:
    tabs = {"Clusters": _clusters, "Tree": _tree, "Trust": _trust, "Export": _export}
    label, tab = open_tab(list(tabs))
    with tab:
        tabs[label](shown)


def _clusters(shown: ShownMap) -> None:
    if shown.clusters is None or not shown.clusters.result.names:
        say("There are no clusters to list yet.", "quiet")
        return
    result, call, record = shown.clusters.result, shown.clusters.call, shown.clusters.record
    say(
        f"{result.summary} They are found in all {shown.space.dim:,} dimensions, so one may lie in "
        "several places on the map. Click a cluster's name there to list, rename or export it."
    )
    show_table(result, call, "Clusters", "overview")
    if record is not None:
        with st.popover("Forget these names", type="tertiary"):
            st.button("Forget for good", on_click=workspace().withdraw, args=(record,))
    if result.clusters.silhouettes:
        say(
            f"{len(result.names)} clusters are suggested. A higher silhouette means cleaner groups."
        )
        show_figure(result, call, "Silhouettes", "silhouette_figure")
    for earlier in waiting_names(workspace(), shown.space, shown.corpus):
        say(
            f"Named in an earlier version: {', '.join(earlier.names.values())}. These names come "
            "back when you choose the space, points and clusters on which you gave them.",
            "quiet",
        )


def _tree(shown: ShownMap) -> None:
    left, right = st.columns(2)
    with left:
        clusters = shown.clusters
        if clusters is not None and clusters.result.clusters.linkage is not None:
            say("How the clusters join: the shorter the branch, the more alike.")
            show_figure(clusters.result, clusters.call, "Dendrogram of clusters", "tree_figure")
        else:
            say("Choose Hierarchical under Clusters, above, to see how the clusters join.", "quiet")
    with right:
        _tree_inside(shown)


def _tree_inside(shown: ShownMap) -> None:
    space, rows = shown.space, shown.result.layout.rows
    if len(rows) > LEAVES and shown.clusters is None:
        return
    if len(rows) > LEAVES and shown.clusters is not None and shown.clusters.result.names:
        result = shown.clusters.result
        titles = {str(number): f"{number}: {name}" for number, name in enumerate(result.names, 1)}
        rows = result.members(int(choices.select("Inside", "inside", titles)))
    rows = rows[:LEAVES]
    if len(rows) > 1:
        name = f"Dendrogram of {space.kind}"
        say(f"How the first {len(rows)} {space.kind} join.")
        chart(tree_of_rows(space, rows), name)
        repeat(name, "{}.tree({})", space, rows)


def _trust(shown: ShownMap) -> None:
    result, layout = shown.result, shown.result.layout
    say(result.trust)
    if layout.kept is not None:
        chance = layout.judged_on / (len(layout.rows) - 1)
        say(f"Points thrown down at random would keep {chance:.1%}. These are placed worst:")
        show_table(result, shown.call, "Placed worst", "worst_placed")
    if len(layout.unplaced):
        say("Unplaced, with no known word or context:")
        show_table(result, shown.call, "Unplaced", "unplaced")


def _export(shown: ShownMap) -> None:
    say("Every point's position and cluster. The picture downloads from the map's corner.")
    table_downloads(lambda: shown.result.table, "Map")
