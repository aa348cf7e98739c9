"""The row of choices above the map. Each is kept in the address."""

from dataclasses import dataclass

import numpy as np
import streamlit as st
from numpy.typing import NDArray

from lexiscope.engine.analysis.clusters.grouping import GROUPINGS, MOST_CLUSTERS, Grouping
from lexiscope.engine.analysis.projection.bands import Bands, by_metadata, by_number
from lexiscope.engine.analysis.projection.maps import NEIGHBOURS, PROJECTIONS, Recipe
from lexiscope.engine.analysis.projection.shipped_map import POINTS
from lexiscope.engine.analysis.projection.subset import MOST_POINTS, Part
from lexiscope.engine.fingerprint import fingerprint
from lexiscope.engine.spaces.method import SEED
from lexiscope.engine.spaces.space import Space
from lexiscope.pages.shared import address
from lexiscope.pages.shared.address import forget
from lexiscope.pages.shared.computing import cached
from lexiscope.pages.shared.maps.view import View
from lexiscope.pages.shared.text import formula
from lexiscope.pages.shared.visitor import corpus_of, workspace
from lexiscope.pages.shared.word_boxes import BARE, KEPT

SIZES = (500, 2_000, POINTS, 50_000, 100_000, MOST_POINTS)
CLUSTER, FREQUENCY, TRUST = "By cluster", "By frequency", "By neighbours kept"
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
class Choices:
    part: Part
    recipe: Recipe
    grouping: Grouping
    colour: str
    replay: bool


def map_controls(space: Space) -> Choices:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        replay = "snapshots" in space.arrays and st.toggle("Replay training", key="replay", **KEPT)
        methods = {PROJECTIONS[key].title: key for key in FORMULAS}
        title = (
            "PCA"
            if replay
            else st.segmented_control(
                "Method", methods, default="UMAP", required=True, key="projection", **BARE
            )
        )
        dims = st.segmented_control(
            "Dimensions", ("2-D", "3-D"), default="2-D", required=True, key="view", **BARE
        )
        part = space.arrays["snapshots"].shape[1] if replay else _part(space)
        colour = st.selectbox("Colour", _colourings(space), key="colour", width=200, **BARE)
        with st.popover("Clusters"):
            grouping = _grouping()
        with st.popover("Settings"):
            recipe = _recipe(methods[title], int(dims[0]))
        formula(*FORMULAS[methods[title]])
    return Choices(part, recipe, grouping, colour, replay)


def bands_for(view: View, colour: str) -> Bands | None:
    """The bands of a choice of colour; None for clusters, and until the map has been judged."""
    space, chart, corpus = view.space, view.chart, corpus_of(view.space)
    if colour == FREQUENCY and space.counts is not None:
        return cached(by_number, space.counts[chart.rows], "{:,}×")
    if colour == FREQUENCY:
        return cached(by_number, chart.rows + 1, "rank {:,}")
    if colour == TRUST and chart.kept is not None:
        return cached(by_number, chart.kept, "{:.0%}")
    column = _colourings(space)[colour]
    return cached(by_metadata, space, chart.rows, corpus, column) if corpus and column else None


def map_only(space: Space, rows: NDArray[np.intp]) -> None:
    """Map a selection by itself. It is stored, so that its address can be opened again."""
    key = fingerprint(rows)[:10]
    workspace().set_note(f"selection {key} of {space.id}", rows.tolist())
    address.put("only", key)


def _part(space: Space) -> Part:
    if rows := workspace().note(f"selection {address.get('only')} of {space.id}"):
        st.button("Back to all", on_click=forget, args=("only",), type="primary")
        return np.array(rows, np.intp)
    sizes = sorted({min(size, len(space)) for size in SIZES})
    named = {f"{'All' if size == len(space) else 'First'} {size:,}": size for size in sizes}
    usual = sizes.index(min(POINTS if space.kind == "words" else MOST_POINTS, len(space)))
    return named[st.selectbox("Points", named, usual, key="points", width=160, **BARE)]


def _colourings(space: Space) -> dict[str, str]:
    """Each choice of colour, with its column of metadata if it has one."""
    own = [CLUSTER, FREQUENCY, TRUST] if space.kind == "words" else [CLUSTER, TRUST]
    columns = corpus.metadata.column_names if (corpus := corpus_of(space)) else []
    return dict.fromkeys(own, "") | {
        f"By {column}{' (column)' * (f'By {column}' in own)}": column for column in columns
    }


def _grouping() -> Grouping:
    methods = {title: key for key, title in GROUPINGS.items()}
    method = methods[st.radio("Find clusters by", methods, key="clusters", **KEPT)]
    if method == "hdbscan":
        size = st.number_input(
            "Smallest cluster", 2, 5_000, None, key="smallest", placeholder="automatic", **KEPT
        )
        return Grouping(method, smallest=size)
    count = st.number_input(
        "Number of clusters", 1, MOST_CLUSTERS, None, key="k", placeholder="suggested", **KEPT
    )
    return Grouping(method, count)


def _recipe(method: str, dims: int) -> Recipe:
    neighbours, seed = (
        st.number_input(
            setting.label,
            int(setting.low or 0),
            int(setting.high or 0),
            getattr(Recipe, setting.name),
            key=f"map-{setting.name}",
            help=hint,
            disabled=method == "pca",
            **KEPT,
        )
        for setting, hint in ((NEIGHBOURS, NEIGHBOURS.help), (SEED, "One seed, one map."))
    )
    reference = st.toggle(
        "Lay out with umap-learn",
        key="umap-learn",
        help="The reference library. It is slower, and compiles for minutes the first time.",
        disabled=method != "umap",
        **KEPT,
    )
    if method == "pca":
        return Recipe(method, dims)
    return Recipe(
        "umap-learn" if reference and method == "umap" else method, dims, neighbours, seed
    )
