"""A space and a recipe give a map."""

from dataclasses import dataclass, replace
from pkgutil import resolve_name

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.analysis.projection.pca import pca
from lexiscope.engine.analysis.projection.subset import Part, distinct, take
from lexiscope.engine.fingerprint import Identified
from lexiscope.engine.progress import Progress, portion, quiet
from lexiscope.engine.spaces.method import Setting
from lexiscope.engine.spaces.space import Space

JUDGED_ON = 10  # neighbours
FEWEST_POINTS = 8  # for a layout that works from neighbours
NEIGHBOURS = Setting(
    "neighbours", "Neighbours", "UMAP's neighbourhood size, and t-SNE's perplexity.", int, 2, 100
)


@dataclass(frozen=True)
class Projection:
    """`layout` is imported on first use. It gets `reach` links for each neighbour asked for."""

    title: str
    layout: str = ""
    reach: int = 1


PROJECTIONS = {
    "umap": Projection("UMAP", "umap_layout:umap_layout"),
    "tsne": Projection("t-SNE", "library_layouts:tsne_layout", reach=3),
    "pca": Projection("PCA"),
    "umap-learn": Projection("umap-learn", "library_layouts:reference_umap_layout"),
}


@dataclass(frozen=True)
class Recipe:
    method: str = "umap"
    dims: int = 2
    neighbours: int = 15
    seed: int = 0


@dataclass(frozen=True, eq=False)
class Map(Identified):
    """`points[i]` is the place of row `rows[i]` of the space; `method` is the one really used.

    `kept` and `misplaced` judge each point by its `judged_on` nearest neighbours (see `quality`).
    """

    method: str
    rows: NDArray[np.intp]
    points: NDArray[np.float32]
    unplaced: NDArray[np.intp]
    explained: float | None = None
    kept: NDArray[np.float32] | None = None
    misplaced: NDArray[np.float32] | None = None
    judged_on: int = 0
    notes: tuple[str, ...] = ()


def quick_map(space: Space, part: Part, dims: int = 2) -> Map:
    """PCA of the unit vectors, not yet judged: quick enough to show while another map is made."""
    rows, unplaced, unit = take(space, part)
    found = pca(unit, dims)
    return Map("pca", rows, found.points, unplaced, float(found.explained.sum()))


def project(space: Space, part: Part, recipe: Recipe = Recipe(), progress: Progress = quiet) -> Map:
    """The same recipe gives the same map. Identical vectors share one position."""
    from lexiscope.engine.analysis.projection.graph import neighbour_graph
    from lexiscope.engine.analysis.projection.quality import misplacement, neighbours_kept

    progress(0, "Finding the main directions")
    first = quick_map(space, part, recipe.dims)
    unit = take(space, part)[2]
    originals, copy_of = distinct(unit)
    recipe, notes = _fitted(recipe, len(originals))
    projection = PROJECTIONS[recipe.method]
    points, explained = first.points[originals], first.explained
    if len(originals) < 3:
        return replace(first, points=points[copy_of], notes=notes)

    links = recipe.neighbours * projection.reach if projection.layout else 0
    graph = neighbour_graph(unit[originals], max(links, JUDGED_ON), portion(progress, 0.02, 0.4))
    if not graph.cosines.any():
        notes += ("No two of these vectors have anything in common, so nearness means nothing.",)
    if projection.layout:
        layout = resolve_name(f"{__package__}.{projection.layout}")
        laid_out = layout(graph.first(links), points, recipe.seed, portion(progress, 0.4, 0.98))
        points, explained = pca(laid_out, recipe.dims).points, None  # longest side across

    progress(0.98, "Judging the map")
    truth = graph.neighbours[:, : min(JUDGED_ON, max(1, len(originals) // 4))]
    kept, misplaced = neighbours_kept(truth, points), misplacement(truth, points)
    judged = kept[copy_of], misplaced[copy_of], truth.shape[1]
    return Map(
        recipe.method, first.rows, points[copy_of], first.unplaced, explained, *judged, notes
    )


def _fitted(recipe: Recipe, size: int) -> tuple[Recipe, tuple[str, ...]]:
    """The nearest recipe that suits `size` different vectors, and what was changed."""
    projection, notes = PROJECTIONS[recipe.method], []
    have = f"{size} different vectors" if size > 1 else "one vector"
    if projection.layout and size < FEWEST_POINTS:
        notes.append(f"{projection.title} needs more than {have}, so this map is PCA.")
        recipe = replace(recipe, method="pca")
    elif projection.layout and recipe.neighbours > (most := (size - 1) // 3):
        notes.append(f"With {have}, {most} neighbours were used, not {recipe.neighbours}.")
        recipe = replace(recipe, neighbours=most)
    if size <= recipe.dims:
        notes.append(f"{have.capitalize()} cannot fill {recipe.dims} dimensions.")
    return recipe, tuple(notes)
