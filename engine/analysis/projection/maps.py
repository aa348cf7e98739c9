"""A space and some settings give each of its rows a place."""

from dataclasses import dataclass, replace
from numbers import Integral
from pkgutil import resolve_name

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.analysis.projection.pca import pca
from lexiscope.engine.analysis.projection.subset import (
    MOST_POINTS,
    Subset,
    UnitRows,
    distinct,
    unit_subset,
    unit_vectors,
)
from lexiscope.engine.errors import Refusal
from lexiscope.engine.progress import Progress, portion, quiet
from lexiscope.engine.spaces.blas import one_blas_thread
from lexiscope.engine.spaces.method import SEED, Setting
from lexiscope.engine.spaces.space import Space

JUDGED_ON = 10  # neighbours
FEWEST_POINTS = 8  # for a layout that works from neighbours
MOST_LINKS = 30_000_000  # points x neighbours
LIBRARY_POINTS = 200_000
NEIGHBOURS = Setting(
    "neighbours", "Neighbours", "UMAP's neighbourhood size, and t-SNE's perplexity.", int, 2, 100
)


@dataclass(frozen=True)
class Projection:
    """`layout` is imported on first use. It gets `reach` links for each neighbour asked for.

    It takes `seconds_per_point`, once its `library` has loaded, for up to `most_points`.
    """

    title: str
    layout: str = ""
    reach: int = 1
    seconds_per_point: float = 0
    library: str = ""
    most_points: int = MOST_POINTS


PROJECTIONS = {
    "umap": Projection("UMAP", "umap_layout:umap_layout", seconds_per_point=5e-5),
    "tsne": Projection(
        "t-SNE",
        "library_layouts:tsne_layout",
        reach=3,
        seconds_per_point=2e-3,
        library="openTSNE",
        most_points=LIBRARY_POINTS,
    ),
    "pca": Projection("PCA"),
    "umap-learn": Projection(
        "umap-learn",
        "library_layouts:reference_umap_layout",
        seconds_per_point=2e-3,
        library="umap",
        most_points=LIBRARY_POINTS,
    ),
}


@dataclass(frozen=True)
class MapSettings:
    method: str = "umap"
    dims: int = 2
    neighbours: int = 15
    seed: int = 0

    def __post_init__(self) -> None:
        if self.method not in PROJECTIONS:
            raise Refusal(f"A map is made by {', '.join(PROJECTIONS)}, not by {self.method}.")
        if not isinstance(self.dims, Integral) or self.dims not in (2, 3):
            raise Refusal(f"A map has 2 or 3 dimensions, not {self.dims}.")
        NEIGHBOURS.checked(self.neighbours)
        SEED.checked(self.seed)

    def check_size(self, size: int) -> None:
        """Refuse what would take hours, or more memory than a laptop has."""
        projection = PROJECTIONS[self.method]
        if projection.most_points < size <= MOST_POINTS:
            raise Refusal(
                f"{projection.title} places up to {projection.most_points:,} points, not "
                f"{size:,}. Choose fewer, or Lexiscope's own UMAP, which places {MOST_POINTS:,}."
            )
        if projection.layout and size <= MOST_POINTS and size * self.neighbours > MOST_LINKS:
            raise Refusal(
                f"A map of {size:,} points can use up to {MOST_LINKS // size} neighbours, not "
                f"{self.neighbours}. Choose fewer neighbours or fewer points."
            )


@dataclass(frozen=True, eq=False)
class Layout:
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


def pca_layout(chosen: UnitRows, dims: int = 2) -> Layout:
    """PCA of the unit vectors, not yet judged."""
    found = pca(chosen.unit, dims)
    return Layout("pca", chosen.rows, found.points, chosen.unplaced, float(found.explained.sum()))


@one_blas_thread()
def project(
    space: Space, subset: Subset, settings: MapSettings = MapSettings(), progress: Progress = quiet
) -> Layout:
    """The same settings give the same map. Identical vectors share one position."""
    from lexiscope.engine.analysis.projection.graph import neighbour_graph
    from lexiscope.engine.analysis.projection.quality import misplacement, neighbours_kept

    progress(0, "Finding the main directions")
    chosen = unit_subset(space, subset)
    start = pca_layout(chosen, settings.dims)
    originals, copy_of = distinct(chosen.unit)
    del chosen  # a second copy of a million vectors would double the memory
    settings, notes = _fitted(settings, len(originals))
    projection = PROJECTIONS[settings.method]
    points = start.points[originals]
    if len(originals) < 3:
        return replace(start, points=points[copy_of], notes=notes)

    links = settings.neighbours * projection.reach if projection.layout else 0
    graph = neighbour_graph(
        unit_vectors(space, start.rows[originals]),
        max(links, JUDGED_ON),
        portion(progress, 0.02, 0.5),
    )
    notes += graph.notes
    if not graph.cosines.any():
        notes += ("No two of these vectors have anything in common, so nearness means nothing.",)
    explained = start.explained
    if projection.layout:
        lay_out = resolve_name(f"{__package__}.{projection.layout}")
        points = lay_out(graph.first(links), points, settings.seed, portion(progress, 0.5, 0.95))
        points = pca(points, settings.dims).points  # turns the longest side across
        explained = None

    progress(0.95, "Judging the map")
    judged_on = min(JUDGED_ON, max(1, len(originals) // 4))
    truth = graph.neighbours[:, :judged_on]
    return replace(
        start,
        method=settings.method,
        points=points[copy_of],
        explained=explained,
        kept=neighbours_kept(truth, points)[copy_of],
        misplaced=misplacement(truth, points)[copy_of],
        judged_on=judged_on,
        notes=notes,
    )


def _fitted(settings: MapSettings, size: int) -> tuple[MapSettings, tuple[str, ...]]:
    """The nearest settings that suit `size` different vectors, and what was changed."""
    projection = PROJECTIONS[settings.method]
    notes = []
    have = f"{size} different vectors" if size > 1 else "one vector"
    most = (size - 1) // 3
    if projection.layout and size < FEWEST_POINTS:
        notes.append(f"{projection.title} needs more than {have}, so this map is PCA.")
        settings = replace(settings, method="pca")
    elif projection.layout and settings.neighbours > most:
        notes.append(f"With {have}, {most} neighbours were used, not {settings.neighbours}.")
        settings = replace(settings, neighbours=most)
    if size <= settings.dims:
        notes.append(f"{have.capitalize()} cannot fill {settings.dims} dimensions.")
    return settings, tuple(notes)
