"""A live map, and the link by which a panel marks its points and hears of clicks."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import streamlit as st
from numpy.typing import NDArray

from lexiscope.engine.analysis.clusters.grouping import Clusters, Grouping, cluster
from lexiscope.engine.analysis.clusters.names import name_clusters
from lexiscope.engine.analysis.projection.bands import Bands
from lexiscope.engine.analysis.projection.maps import Map, Recipe, project, quick_map
from lexiscope.engine.analysis.projection.replay import replay_frames
from lexiscope.engine.analysis.projection.shipped_map import POINTS, shipped_map
from lexiscope.engine.analysis.projection.subset import Part
from lexiscope.engine.figures.scene import map_scene
from lexiscope.engine.spaces.space import Space
from lexiscope.pages.shared.computing import cached, compute
from lexiscope.pages.shared.reporting import report
from lexiscope.pages.shared.results import component
from lexiscope.pages.shared.visitor import corpus_of, workspace

Event = dict[str, Any]  # one of row, rows or cluster
USUAL_MAP, USUAL_CLUSTERS = Recipe(), Grouping()


@dataclass(frozen=True)
class View:
    """What a map shows. `clusters` is None while they are being found."""

    space: Space
    chart: Map
    clusters: Clusters | None
    names: list[str]
    frames: NDArray[np.float32] | None = None


def view_of(
    space: Space, part: Part, recipe: Recipe = USUAL_MAP, grouping: Grouping = USUAL_CLUSTERS
) -> View:
    """Never waits: PCA stands in while a worker makes the map. Progress is drawn here."""
    usual = isinstance(part, int) and part == POINTS
    ready, grouped = (usual and cached(shipped_map, space)) or (None, None)
    if grouped is None or grouping != USUAL_CLUSTERS:
        grouped = compute("Clustering", cluster, space, part, grouping)
    if ready is None or recipe != USUAL_MAP:
        ready = compute("Mapping", project, space, part, recipe)
    chart = ready or cached(quick_map, space, part, recipe.dims)
    return View(space, chart, grouped, cluster_names(space, grouped))


def replay_view(space: Space, dims: int, grouping: Grouping) -> View:
    """The last frame of a model's training, with the frames that lead to it."""
    frames = cached(replay_frames, space, dims)
    rows = np.arange(frames.shape[1])
    grouped = compute("Clustering", cluster, space, len(rows), grouping)
    chart = Map("pca", rows, frames[-1], rows[:0])
    return View(space, chart, grouped, cluster_names(space, grouped), frames)


def cluster_names(space: Space, clusters: Clusters | None) -> list[str]:
    """The automatic names, under any that this person gave."""
    if clusters is None:
        return []
    given = workspace().note(_topic(space, clusters), {})
    corpus = corpus_of(space) if space.kind == "documents" else None
    names = cached(name_clusters, space, clusters, corpus)
    return [given.get(str(number)) or name for number, name in enumerate(names)]


def rename_cluster(space: Space, clusters: Clusters, number: int, name: str) -> None:
    """An empty name brings the automatic one back."""
    topic = _topic(space, clusters)
    workspace().set_note(topic, workspace().note(topic, {}) | {str(number): name.strip()})


def _topic(space: Space, clusters: Clusters) -> str:
    return f"cluster names {clusters.id} of {space.id}"


def draw_map(
    view: View,
    name: str,
    height: int,
    bands: Bands | None = None,
) -> None:
    """Coloured by `bands`, or else by cluster."""
    colour = bands or view.clusters
    scene = cached(map_scene, view.space, view.chart, colour, view.names, height, view.frames)
    report().add_figure(name, scene.still)
    data = {"name": name, "id": scene.id, "spec": scene.spec, "height": height}
    component("map")(data=data, key=f"chart-{name}", height=height)


def line(text: str, value: str, bar: float, faint: bool = False, **event: int) -> dict[str, Any]:
    """A line of the panel's list, with a bar from 0 to 1 behind it. A click sends `event`."""
    return {
        "text": text[:200],
        "value": value,
        "bar": max(float(bar), 0),
        "faint": faint,
        "event": event,
    }


def link(
    name: str,
    handle: Callable[[Event], None],
    lines: Sequence[dict[str, Any]] = (),
    main: Iterable[int] = (),
    near: Iterable[int] = (),
    chosen: Iterable[int] = (),
    linked: bool = True,
) -> None:
    """Call this in a fragment. The map marks the `main` row and the `near` ones, and lights up
    the `chosen`. If `linked`, it also joins near to main with lines, and flies to them."""
    key = f"link-{name}"
    rows = {"main": main, "near": near, "chosen": chosen}
    focus = {role: list(map(int, each)) for role, each in rows.items()} | {"linked": linked}
    component("map-link")(
        data={"name": name, "lines": lines, "focus": focus},
        key=key,
        on_event_change=lambda: handle(st.session_state[key]["event"] or {}),
    )
