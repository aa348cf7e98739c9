"""Beside a map: search, and then one point's true neighbours, a selection or the clusters."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from lexiscope.engine.analysis.projection.subset import Rows, among
from lexiscope.engine.analysis.similarity.lookup import row_of
from lexiscope.engine.errors import Refusal
from lexiscope.engine.flows.clusters import LONGEST_NAME
from lexiscope.engine.flows.groupings import name_cluster
from lexiscope.engine.flows.map_rows import documents_with, typical_table
from lexiscope.engine.flows.neighbours import Nearness, find_neighbours
from lexiscope.engine.reports.snippet import Variable
from lexiscope.pages.shared import address, choices
from lexiscope.pages.shared.downloads import table_downloads
from lexiscope.pages.shared.maps.live import ListLine, link_panel
from lexiscope.pages.shared.maps.picks import Pick, keep_pick, kept_pick
from lexiscope.pages.shared.maps.shown import (
    GROUPING,
    ShownClusters,
    ShownMap,
)
from lexiscope.pages.shared.maps.sources import show_source
from lexiscope.pages.shared.reporting import repeat, report, step
from lexiscope.pages.shared.text import notice, say
from lexiscope.pages.shared.visitor import workspace
from lexiscope.pages.shared.widget_values import draw_at

NEIGHBOURS = 10
LISTED = 100
BOX_HEIGHT = 58  # pixels for the search box, and for the list of named groupings


@dataclass(frozen=True)
class Panel:
    """`search_key` is the search box's. With `remap`, a selection can be given a map of its own."""

    shown: ShownMap
    name: str
    search_key: str
    remap: Callable[[Rows], None] | None = None

    def pick(self, pick: Pick) -> None:
        """A word goes into the search box, which holds it in the address."""
        space = self.shown.space
        typed = ""
        if pick.row is not None and space.kind == "words":
            typed = space.labels[pick.row]
            pick = Pick()
        if typed != address.get(self.search_key):
            address.put(self.search_key, typed)
        keep_pick(self.shown, pick)

    def link(self, lines: list[ListLine], **marks: Any) -> None:
        link_panel(self.shown, self.name, self.pick, lines, **marks)


@st.fragment
def map_panel(panel: Panel, height: int) -> None:
    """A fragment: a click or a search reruns this alone."""
    shown = panel.shown
    prompt = "Find a word" if shown.space.kind == "words" else "Find documents"
    typed = choices.text(
        prompt,
        panel.search_key,
        placeholder=prompt,
        icon=":material/search:",
        on_change=partial(keep_pick, shown, Pick()),
        **choices.HIDDEN_LABEL,
    )
    boxes = 2 if address.get(GROUPING) else 1
    with st.container(height=height - boxes * BOX_HEIGHT, border=False, gap="xsmall"):
        heading = st.container(gap="xsmall")
        try:
            pick = _search(shown, typed) if typed.strip() else kept_pick(shown)
        except Refusal as refusal:
            pick = Pick()
            with heading:
                notice(refusal)
        rows = np.asarray(pick.rows, np.intp)
        rows = rows[among(rows, shown.result.layout.rows)]
        if pick.row is not None:
            _point(panel, pick.row, heading)
        elif pick.cluster is not None and shown.clusters is not None:
            _cluster(panel, shown.clusters, pick.cluster + 1, heading)
        elif len(rows):
            _selection(panel, rows, rows, heading)
        else:
            _overview(panel, heading)


def _search(shown: ShownMap, typed: str) -> Pick:
    if shown.space.kind == "words":
        return Pick(row=row_of(shown.space, typed, shown.corpus))
    rows = documents_with(shown.space, shown.corpus, typed).tolist()
    return Pick(row=rows[0]) if len(rows) == 1 else Pick(rows=rows)


def _point(panel: Panel, row: int, heading: DeltaGenerator) -> None:
    space, layout = panel.shown.space, panel.shown.result.layout
    wider = find_neighbours(space, row, Nearness(LISTED))
    others = np.array([other for other, _ in wider.found], np.intp)
    is_placed = among(others, layout.rows)
    with heading:
        if not wider.found:
            say("Nothing else in this space has anything in common with this.", "quiet")
        elif row not in layout.rows:
            say("Not on this map. Its neighbours, by cosine:", "quiet")
        else:
            say(f"True neighbours, in all {space.dim:,} dimensions", "quiet")
    lines = [
        ListLine(space.labels[other], f"{cosine:.2f}", cosine, Pick(row=other), faint=not placed)
        for (other, cosine), placed in zip(wider.found[:NEIGHBOURS], is_placed, strict=False)
    ]
    panel.link(lines, main=[row], near=others[is_placed][:NEIGHBOURS])
    if not is_placed[:NEIGHBOURS].all():
        say("Faint ones are not on this map; its lines go to the nearest that are.", "quiet")
    name = f"{panel.name} neighbours"
    frame = replace(wider, found=wider.found[:NEIGHBOURS]).table
    report().add_table(name, frame)
    asked = space.labels[row] if space.kind == "words" else row
    repeat(name, "{}.neighbors({}, {})", space, asked, NEIGHBOURS)
    show_source(space, panel.shown.corpus, row)
    table_downloads(lambda: frame, name)


def _cluster(panel: Panel, clusters: ShownClusters, number: int, heading: DeltaGenerator) -> None:
    shown = panel.shown
    key = f"name-{panel.name}-{number}"
    name = clusters.result.names[number - 1]

    def rename(typed: str) -> None:
        if typed == name:  # a quick click still carries the box of the last cluster
            return
        name_cluster(
            workspace(), shown.space, shown.corpus, clusters.result, clusters.record, number, typed
        )
        st.session_state["renamed"] = True

    if st.session_state.pop("renamed", False):
        st.rerun()
    box = partial(st.text_input, max_chars=max(LONGEST_NAME, len(name)))
    with heading.container(key="cluster-name"):
        draw_at(box, "Cluster name", key, name, rename)
    members = step("members", "{}.members({})", clusters.call, number)
    rows = clusters.result.members(number)
    _selection(panel, rows, members, heading, cluster=number - 1, cluster_name=name)


def _selection(
    panel: Panel,
    rows: Rows,
    in_python: Rows | Variable,
    heading: DeltaGenerator,
    cluster: int | None = None,
    cluster_name: str | None = None,
) -> None:
    shown, space = panel.shown, panel.shown.space
    with heading:
        kind = space.kind.removesuffix("s") if len(rows) == 1 else space.kind
        say(f"{len(rows):,} {kind}, the most typical first", "quiet")
        with st.container(horizontal=True, gap="xsmall"):
            if panel.remap and len(rows) > 1 and st.button("Map only these"):
                panel.remap(rows)
                panel.pick(Pick())
                st.rerun()
            st.button("Clear", f"clear-{panel.name}", on_click=panel.pick, args=(Pick(),))
        table_downloads(lambda: shown.result.table_of(space, rows), f"{panel.name} selection")
    frame = typical_table(space, rows, LISTED)
    name = f"{panel.name} most typical"
    report().add_table(name, frame)
    repeat(name, "{}.most_typical({}, {})", space, in_python, LISTED)
    lines = [
        ListLine(label, f"{cosine:.2f}", cosine, Pick(row=int(row)))
        for row, label, cosine in frame.itertuples()
    ]
    panel.link(lines, chosen=rows, cluster=cluster, cluster_name=cluster_name)
    if len(rows) > LISTED:
        say(f"The download has the other {len(rows) - LISTED:,} too.", "quiet")


def _overview(panel: Panel, heading: DeltaGenerator) -> None:
    with heading:
        say("Click a point or a cluster. Scroll to zoom.", "quiet")
    clusters = panel.shown.clusters
    lines = []
    if clusters is not None and clusters.result.names:
        sizes = clusters.result.clusters.sizes
        for index, (name, size) in enumerate(zip(clusters.result.names, sizes, strict=True)):
            lines.append(ListLine(name, f"{size:,}", size / sizes.max(), Pick(cluster=index)))
        report().add_table("Clusters", clusters.result.overview)
        repeat("Clusters", "{}.overview", clusters.call)
    panel.link(lines)
