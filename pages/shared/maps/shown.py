"""The map and clusters that a page shows, with the Python that gives them again."""

from dataclasses import dataclass, replace
from typing import Any

import streamlit as st

from lexiscope.engine.analysis.clusters.grouping import ClusterSettings
from lexiscope.engine.analysis.projection.maps import MapSettings
from lexiscope.engine.analysis.projection.subset import Subset, subset_rows
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.flows import earlier_names, groupings, maps
from lexiscope.engine.flows.clusters import Clustering, describe_clusters, find_clusters
from lexiscope.engine.reports.snippet import Variable
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.workspace.decisions.groupings import NamedGrouping
from lexiscope.pages.shared import address, choices
from lexiscope.pages.shared.computing import cached, compute, require
from lexiscope.pages.shared.reporting import step
from lexiscope.pages.shared.text import say
from lexiscope.pages.shared.visitor import corpus_of, workspace

GROUPING = "grouping"
NO_GROUPING = "none"
USUAL_MAP = MapSettings()
USUAL_CLUSTERS = ClusterSettings()


@dataclass(frozen=True)
class ShownClusters:
    """`call` gives the `result` in Python. `record` is the grouping that has its names."""

    result: Clustering
    call: Variable
    record: NamedGrouping | None = None


@dataclass(frozen=True)
class ShownMap:
    """`call` gives the `result` in Python. `clusters` is None while they are being found."""

    space: Space
    corpus: Corpus | None
    result: maps.Map
    call: Variable
    clusters: ShownClusters | None


def grouping_is_open() -> bool:
    return address.get(GROUPING, NO_GROUPING) != NO_GROUPING


def pick_grouping(space: Space) -> NamedGrouping | None:
    """List the named groupings of this space, if it has any, and return the one that is open."""
    corpus = corpus_of(space)
    earlier_names.waiting_names(workspace(), space, corpus)
    records = {each.id: each for each in groupings.named_groupings(workspace(), space, corpus)}
    if not records and not grouping_is_open():
        return None
    titles = {NO_GROUPING: f"Named groupings ({len(records)})"}
    for id, record in records.items():
        title = groupings.title_of(record)
        while title in titles.values():
            title += " ′"
        titles[id] = title
    if st.session_state.get("grouping titles") != titles:
        # The browser knows its choice by title, so after a renaming it must be told it again.
        st.session_state.pop(GROUPING, None)
        st.session_state["grouping titles"] = titles
    chosen = choices.select("Named groupings", GROUPING, titles, **choices.HIDDEN_LABEL)
    return records.get(chosen)


def shown_map(
    space: Space,
    subset: Subset,
    settings: MapSettings = USUAL_MAP,
    clustering: ClusterSettings | NamedGrouping = USUAL_CLUSTERS,
    colour: str = maps.BY_CLUSTER,
) -> ShownMap:
    """PCA is shown, as PCA, while a worker makes the map. Progress is drawn here.

    A named grouping brings its own rows.
    """
    corpus = corpus_of(space)
    if isinstance(clustering, NamedGrouping):
        subset, _ = cached(groupings.reopened, space, clustering)
    size = len(subset_rows(space, subset))
    settings.check_size(size)
    positions = compute("Mapping", maps.find_positions, space, subset, settings, corpus)
    clusters = _shown_clusters(space, corpus, subset, clustering)
    if positions is None:
        subset = maps.preview_subset(space, subset)
        if size > maps.MOST_PREVIEWED:
            say(f"Meanwhile, {maps.MOST_PREVIEWED:,} of the {size:,} are shown.", "quiet")
        positions = require(
            "Making a preview", maps.preview_positions, space, subset, settings.dims, corpus
        )
    used = positions.settings
    options = _rows_option(subset) | {"dims": used.dims}
    if used.method != "pca":
        options |= {"neighbors": used.neighbours, "seed": used.seed}
    call = step("point map", "{}.map({}, {options})", space, used.method, **options)
    return _coloured(space, corpus, positions, call, clusters, colour)


def shown_replay(
    space: Space, dims: int, clustering: ClusterSettings | NamedGrouping, colour: str
) -> ShownMap:
    corpus = corpus_of(space)
    positions = require("Turning the frames", maps.replay_positions, space, dims)
    clusters = _shown_clusters(space, corpus, len(positions.layout.rows), clustering)
    call = step("replay", "{}.replay({options})", space, dims=dims)
    return _coloured(space, corpus, positions, call, clusters, colour)


def _coloured(
    space: Space,
    corpus: Corpus | None,
    positions: maps.Positions,
    call: Variable,
    clusters: ShownClusters | None,
    colour: str,
) -> ShownMap:
    result = maps.Map(positions)
    options = dict(call.options)
    if clusters is not None:
        result = replace(result, clusters=clusters.result)
        options["clusters"] = clusters.call
    if colour != maps.BY_CLUSTER:
        bands = compute("Colouring", maps.colour_bands, space, positions, colour, corpus)
        result = replace(result, bands=bands)
        options["color"] = colour
    return ShownMap(space, corpus, result, replace(call, options=options), clusters)


def _shown_clusters(
    space: Space, corpus: Corpus | None, subset: Subset, asked: ClusterSettings | NamedGrouping
) -> ShownClusters | None:
    if isinstance(asked, NamedGrouping):
        return _reopened(space, corpus, asked)
    found = compute("Clustering", find_clusters, space, subset, asked, corpus)
    _match_earlier_names(space, corpus, subset, asked)
    if found is None:
        return None
    options = {"k": asked.k, "smallest": asked.smallest}
    options = {name: value for name, value in options.items() if value is not None}
    call = step(
        "clusters",
        "{}.clusters({}, {options})",
        space,
        asked.method,
        **options,
        **_rows_option(subset),
    )
    records = groupings.named_groupings(workspace(), space, corpus)
    record = groupings.grouping_for(records, space, corpus, found)
    if record is None:
        return ShownClusters(found, call)
    if record.id != groupings.grouping_id(space, corpus, found.clusters):
        return _reopened(space, corpus, record)
    names = {at + 1: name for at, name in record.names.items()}
    named = step("named clusters", "{}.renamed({})", call, names)
    return ShownClusters(replace(found, given_names=record.names), named, record)


def _reopened(space: Space, corpus: Corpus | None, record: NamedGrouping) -> ShownClusters | None:
    subset, clusters = cached(groupings.reopened, space, record)
    settings = groupings.settings_of(record)
    found = compute("Naming", describe_clusters, space, subset, settings, corpus, clusters)
    if found is None:
        return None
    call = step("clusters", "{}.named_clusters()[{}]", space, record.id)
    return ShownClusters(replace(found, given_names=record.names), call, record)


def _match_earlier_names(
    space: Space, corpus: Corpus | None, subset: Subset, settings: ClusterSettings
) -> None:
    waiting = earlier_names.waiting_names(workspace(), space, corpus)
    if not waiting:
        return
    trials = earlier_names.settings_to_try(space, subset, settings, waiting)
    wanted = [earlier.clusters_id for earlier in waiting]
    label = "Looking for the clusters that you named"
    matches = compute(label, earlier_names.search, space, subset, trials, wanted)
    if matches:
        earlier_names.adopt(workspace(), space, corpus, waiting, matches)
        st.rerun()


def _rows_option(subset: Subset) -> dict[str, Any]:
    return {"top": subset} if isinstance(subset, int) else {"only": subset}
