"""Beside a map: search, and then one point's true neighbours, a selection or the clusters."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import streamlit as st
from numpy.typing import NDArray

from lexiscope.engine.analysis.clusters.names import members, typicality
from lexiscope.engine.analysis.projection.describe import documents_with, map_table, trust
from lexiscope.engine.analysis.projection.shipped_map import POINTS
from lexiscope.engine.analysis.similarity.lookup import row_of
from lexiscope.engine.analysis.similarity.neighbours import best, neighbours
from lexiscope.engine.errors import Refusal
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.workspace.people import sample, showcase
from lexiscope.pages.shared.downloads import table_downloads
from lexiscope.pages.shared.maps.view import (
    Event,
    View,
    draw_map,
    line,
    link,
    rename_cluster,
    view_of,
)
from lexiscope.pages.shared.text import notice, say
from lexiscope.pages.shared.visitor import corpus_of

if TYPE_CHECKING:
    import pandas as pd

NEIGHBOURS, LISTED, EXCERPT = 10, 100, 1500
Rows = NDArray[np.intp]


@dataclass(frozen=True)
class Panel:
    """`key` is the search box's. With `remap`, a selection can be given a map of its own."""

    view: View
    name: str
    key: str
    remap: Callable[[Rows], None] | None = None

    @property
    def picked(self) -> Event:
        """What was last clicked or circled, if that was on these points and clusters."""
        owner, event = st.session_state.get(f"picked {self.name}", (None, {}))
        return event if owner == self._owner(event) else {}

    def pick(self, event: Event) -> None:
        space = self.view.space
        word = space.labels[event["row"]] if "row" in event and space.kind == "words" else ""
        st.session_state[self.key] = word
        self.remember(event)

    def remember(self, event: Event) -> None:
        st.session_state[f"picked {self.name}"] = (self._owner(event), event)

    def _owner(self, event: Event) -> Any:
        clusters = self.view.clusters
        return self.view.space.id, "cluster" in event and clusters and clusters.id

    def show(self, **marks: Any) -> None:
        link(self.name, self.pick, **marks)


def simple_map(space: Space, name: str = "Map", height: int = 420) -> None:
    """The default map of a space with its panel, for use inside another page."""
    left, right = st.columns([5, 2])
    view = view_of(space, POINTS)
    with left:
        draw_map(view, name, height)
    with right:
        map_panel(Panel(view, name, f"find-{name}"), height)
    say(trust(view.chart), "quiet")


@st.fragment
def map_panel(panel: Panel, height: int) -> None:
    """A fragment: a click or a search reruns this alone."""
    space = panel.view.space
    prompt = "Find a word" if space.kind == "words" else "Find documents"
    typed = st.text_input(
        prompt,
        key=panel.key,
        placeholder=prompt,
        label_visibility="collapsed",
        icon=":material/search:",
        on_change=lambda: panel.remember({}),
        bind="query-params" if panel.key == "word" else None,
    )
    with st.container(height=height - 58, border=False, gap="xsmall"):
        heading, picked = st.container(gap="xsmall"), panel.picked
        try:
            if typed.strip() and "row" not in picked:
                picked = _search(space, typed)
        except Refusal as refusal:
            picked = {}
            with heading:
                notice(refusal)
        if "row" in picked:
            _point(panel, picked["row"], heading)
        elif "cluster" in picked:
            _cluster(panel, picked["cluster"], heading)
        elif len(rows := np.intersect1d(picked.get("rows", []), panel.view.chart.rows)):
            _selection(panel, rows.astype(np.intp), heading)
        else:
            _overview(panel, heading)


def _search(space: Space, typed: str) -> Event:
    if space.kind == "words":
        return {"row": row_of(space, typed, corpus_of(space))}
    rows = documents_with(space, corpus_of(space), typed)
    return {"row": int(rows[0])} if len(rows) == 1 else {"rows": rows}


def _point(panel: Panel, row: int, heading: Any) -> None:
    space, chart = panel.view.space, panel.view.chart
    wider = neighbours(space, row, LISTED)
    found, placed = wider[:NEIGHBOURS], np.isin([other for other, _ in wider], chart.rows)
    marked = np.flatnonzero(placed)[:NEIGHBOURS]
    with heading:
        if not found:
            say("Nothing else in this space has anything in common with this.", "quiet")
        elif row not in chart.rows:
            say("Not on this map. Its neighbours, by cosine:", "quiet")
        else:
            say(f"True neighbours, in all {space.dim:,} dimensions", "quiet")
    lines = [
        line(space.labels[other], f"{cosine:.2f}", cosine, faint=not shown, row=other)
        for (other, cosine), shown in zip(found, placed, strict=False)
    ]
    panel.show(lines=lines, main=[row], near=[wider[at][0] for at in marked])
    if not placed[:NEIGHBOURS].all():
        say("Faint ones are not on this map; its lines go to the nearest that are.", "quiet")
    _source(space, row)

    def listing() -> "pd.DataFrame":
        import pandas as pd

        named = [(space.labels[other], cosine) for other, cosine in found]
        return pd.DataFrame(named, columns=[space.kind[:-1], "cosine"])

    table_downloads(listing, f"{panel.name} neighbours")


def _source(space: Space, row: int) -> None:
    """The showcase comes without its text, but one of the samples was part of that."""
    from lexiscope.pages.shared.sentences import show_sentences

    corpus = corpus_of(space)
    if space.id == showcase().id:
        say("In the State of the Union addresses, which are part of the training text:", "quiet")
        corpus = sample("sotu")
    if corpus is None:
        say("The text behind these vectors is not here, so there are no sentences.", "quiet")
    elif space.kind == "words":
        show_sentences(corpus, space.labels[row], limit=4)
    else:
        text = corpus.texts[row].as_py()
        say(text[:EXCERPT] + "…" * (len(text) > EXCERPT))


def _cluster(panel: Panel, number: int, heading: Any) -> None:
    view = panel.view
    if view.clusters is None:
        return
    key = f"name-{panel.name}-{view.clusters.id}-{number}"
    name = heading.text_input("Cluster name", view.names[number], max_chars=60, key=key)
    if name.strip() != view.names[number]:
        rename_cluster(view.space, view.clusters, number, name)
        del st.session_state[key]
        st.rerun()
    _selection(panel, members(view.clusters)[number], heading)


def _selection(panel: Panel, rows: Rows, heading: Any) -> None:
    view, space = panel.view, panel.view.space
    cosines = typicality(space, rows)
    with heading:
        kind = space.kind if len(rows) > 1 else space.kind[:-1]
        say(f"{len(rows):,} {kind}, the most typical first", "quiet")
        with st.container(horizontal=True, gap="xsmall"):
            if panel.remap and len(rows) > 1 and st.button("Map only these"):
                panel.remap(rows)
                panel.remember({})
                st.rerun()
            st.button("Clear", f"clear-{panel.name}", on_click=panel.pick, args=({},))
        table_downloads(
            lambda: map_table(space, view.chart, view.clusters, view.names).loc[rows],
            f"{panel.name} selection",
        )
    lines = [
        line(space.labels[rows[at]], f"{cosines[at]:.2f}", cosines[at], row=int(rows[at]))
        for at in best(cosines, LISTED)
    ]
    panel.show(lines=lines, chosen=rows)
    if len(rows) > LISTED:
        say(f"The download has the other {len(rows) - LISTED:,} too.", "quiet")


def _overview(panel: Panel, heading: Any) -> None:
    sizes = panel.view.clusters.sizes if panel.view.clusters else np.zeros(0)
    with heading:
        say("Click a point or a cluster. Scroll to zoom.", "quiet")
    lines = [
        line(name, f"{size:,}", size / sizes[0], cluster=number)
        for number, (name, size) in enumerate(zip(panel.view.names, sizes, strict=True))
    ]
    panel.show(lines=lines)
