"""The row of choices above the map. Each is kept in the address."""

from dataclasses import dataclass

import streamlit as st

from lexiscope.engine.analysis.clusters.grouping import CLUSTER_METHODS, SMALLEST, ClusterSettings
from lexiscope.engine.analysis.projection.maps import NEIGHBOURS, PROJECTIONS, MapSettings
from lexiscope.engine.analysis.projection.subset import (
    MOST_POINTS,
    USUAL_WORDS,
    Rows,
    Subset,
    usual_size,
)
from lexiscope.engine.errors import Refusal
from lexiscope.engine.flows.earlier_names import selection_rows
from lexiscope.engine.flows.groupings import keep_selection
from lexiscope.engine.flows.maps import BY_TRUST, COLUMN, colourings
from lexiscope.engine.spaces.method import SEED, Setting
from lexiscope.engine.spaces.space import Space
from lexiscope.pages.shared import address, choices
from lexiscope.pages.shared.choices import HIDDEN_LABEL
from lexiscope.pages.shared.maps.picks import SELECTION_IS_GONE
from lexiscope.pages.shared.maps.shown import GROUPING, grouping_is_open
from lexiscope.pages.shared.text import formula
from lexiscope.pages.shared.visitor import corpus_of, workspace

SIZES = (500, 2_000, USUAL_WORDS, 50_000, 100_000, 200_000, MOST_POINTS)
MOST_CLUSTERS = 100
FORMULAS = {
    "umap": (
        r"\min_Y -\sum_{i,j} w_{ij} \log q_{ij} + (1 - w_{ij}) \log (1 - q_{ij}), \quad "
        r"q_{ij} = \frac{1}{1 + a \|y_i - y_j\|^{2b}}",
        "$w$ is how strongly two vectors are neighbours, and $q$ how near they are on the map.",
    ),
    "tsne": (
        r"\min_Y \sum_{i,j} p_{ij} \log \frac{p_{ij}}{q_{ij}}, \quad "
        r"q_{ij} \propto \frac{1}{1 + \|y_i - y_j\|^2}",
        "$p$ is the chance that two vectors pick each other as neighbours; $q$ is the map's.",
    ),
    "pca": (
        r"y_i = V^\top (\hat x_i - \bar x)",
        "The columns of $V$ are the directions in which the unit vectors vary most.",
    ),
}


@dataclass(frozen=True)
class MapChoices:
    subset: Subset
    settings: MapSettings
    clustering: ClusterSettings
    colour: str
    replay: bool


def map_controls(space: Space) -> MapChoices:
    """A named grouping has its own rows and clusters, so those choices rest while one is open."""
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        replay = "snapshots" in space.arrays and choices.toggle("Replay training", "replay")
        method = "pca"
        if not replay:
            titles = {key: PROJECTIONS[key].title for key in FORMULAS}
            method = choices.segments("Method", "projection", titles, **HIDDEN_LABEL)
        view = choices.segments("Dimensions", "view", ("2-D", "3-D"), **HIDDEN_LABEL)
        subset: Subset = usual_size(space)
        if not replay and not grouping_is_open():
            subset = _subset(space)
        colour = _colour(space)
        with st.popover("Clusters", disabled=grouping_is_open()):
            clustering = _cluster_settings()
        with st.popover("Settings"):
            settings = _map_settings(method, dims=3 if view == "3-D" else 2)
        formula(*FORMULAS[method])
    return MapChoices(subset, settings, clustering, colour, replay)


def map_only(space: Space, rows: Rows) -> None:
    """Map a selection by itself. It is stored, so that its address can be opened again."""
    address.put("only", keep_selection(workspace(), space, rows))
    address.forget(GROUPING)


def _subset(space: Space) -> Subset:
    name = address.get("only")
    last_name, last_space = st.session_state.get("selection shown", ("", ""))
    if name == last_name and space.id != last_space:  # the user has gone on to another space
        address.forget("only")
        name = ""
    st.session_state["selection shown"] = (name, space.id)
    if not name:
        return _size(space)
    st.button("Back to all", on_click=address.forget, args=("only",), type="primary")
    rows = selection_rows(workspace(), space, name)
    if rows is None:
        raise Refusal(f"{SELECTION_IS_GONE} “Back to all” shows the whole map.")
    return rows


def _size(space: Space) -> int:
    sizes = {f"First {size:,}": size for size in SIZES if size < len(space)}
    titles = {key: key for key in sizes}
    if len(space) <= MOST_POINTS:
        sizes["all"] = len(space)
        titles["all"] = f"All {len(space):,}"
    if address.get("points").startswith("All "):  # the first release's addresses have the count
        address.put("points", "all")
    usual = next(key for key, size in sizes.items() if size == usual_size(space))
    return sizes[choices.select("Points", "points", titles, usual, width=160, **HIDDEN_LABEL)]


def _colour(space: Space) -> str:
    offered = {}
    for colouring in colourings(space, corpus_of(space)):
        title = "neighbours kept" if colouring == BY_TRUST else colouring
        if colouring.startswith(COLUMN):
            title = f"{colouring.removeprefix(COLUMN)} (column)"
        offered[f"By {title}"] = colouring
    return offered[choices.select("Colour", "colour", list(offered), width=200, **HIDDEN_LABEL)]


def _cluster_settings() -> ClusterSettings:
    method = choices.radio("Find clusters by", "clusters", CLUSTER_METHODS)
    if method == "hdbscan":
        low, high = _bounds(SMALLEST)
        size = choices.optional_number(
            SMALLEST.label, "smallest", low, high, placeholder="automatic"
        )
        return ClusterSettings(method, smallest=size)
    k = choices.optional_number(
        "Number of clusters", "k", 1, MOST_CLUSTERS, placeholder="suggested"
    )
    return ClusterSettings(method, k)


def _map_settings(method: str, dims: int) -> MapSettings:
    is_pca = method == "pca"
    neighbours = choices.number(
        NEIGHBOURS.label,
        "map-neighbours",
        *_bounds(NEIGHBOURS),
        MapSettings.neighbours,
        help=NEIGHBOURS.help,
        disabled=is_pca,
    )
    seed = choices.number(
        SEED.label,
        "map-seed",
        *_bounds(SEED),
        MapSettings.seed,
        help="One seed, one map.",
        disabled=is_pca,
    )
    use_reference = choices.toggle(
        "Lay out with umap-learn",
        "umap-learn",
        help="The reference library. It is slower, and compiles for minutes the first time.",
        disabled=method != "umap",
    )
    if is_pca:
        return MapSettings(method, dims)
    if use_reference and method == "umap":
        method = "umap-learn"
    return MapSettings(method, dims, neighbours, seed)


def _bounds(setting: Setting) -> tuple[int, int]:
    return int(setting.low or 0), int(setting.high or 0)
