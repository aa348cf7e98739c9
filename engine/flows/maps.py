"""A map of a space, and the ways to colour it."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.analysis.projection.bands import Bands, by_metadata, by_number
from lexiscope.engine.analysis.projection.describe import trust, worst_placed
from lexiscope.engine.analysis.projection.maps import (
    PROJECTIONS,
    Layout,
    MapSettings,
    pca_layout,
    project,
)
from lexiscope.engine.analysis.projection.replay import replay_frames
from lexiscope.engine.analysis.projection.search.sizes import search_cost
from lexiscope.engine.analysis.projection.shipped_map import shipped_map
from lexiscope.engine.analysis.projection.subset import Rows, Subset, subset_rows, unit_subset
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.corpus.tokeniser import Tokeniser
from lexiscope.engine.costs import Cost, costs
from lexiscope.engine.errors import Refusal
from lexiscope.engine.fingerprint import Identified
from lexiscope.engine.flows.clusters import Clustering
from lexiscope.engine.flows.map_rows import LabelledRows, labelled_rows, numbers_in, typical_table
from lexiscope.engine.flows.result import Result
from lexiscope.engine.libraries import require_library
from lexiscope.engine.progress import Progress, quiet
from lexiscope.engine.spaces.space import Space

if TYPE_CHECKING:
    import pandas as pd
    import plotly.graph_objects as go

    from lexiscope.engine.figures.scene import LabelledPoints, Scene

BY_CLUSTER = "cluster"
BY_FREQUENCY = "frequency"
BY_TRUST = "neighbors kept"
COLUMN = "column:"  # before a column's name, which may be one of the above
MOST_PREVIEWED = 50_000  # points
LOADING_SECONDS = 1  # for the compiled search for neighbours


@dataclass(frozen=True, eq=False)
class Positions(Identified):
    """What takes time to make. A replay has `frames`, taken at these shares of its `progress`."""

    settings: MapSettings
    items: LabelledRows
    layout: Layout
    tokeniser: Tokeniser
    worst: list[list[str]]
    frames: NDArray[np.float32] | None = None
    progress: list[float] | None = None


@dataclass(frozen=True, eq=False, repr=False)
class Map(Result):
    """Positions, coloured by `bands`, or else by `clusters`, or else all alike."""

    positions: Positions
    clusters: Clustering | None = None
    bands: Bands | None = None

    @property
    def settings(self) -> MapSettings:
        return self.positions.settings

    @property
    def layout(self) -> Layout:
        return self.positions.layout

    @property
    def notes(self) -> tuple[str, ...]:
        """Whatever was adjusted or could not be placed."""
        notes = self.layout.notes
        if self.clusters is not None:
            notes += tuple(note for note in self.clusters.notes if note not in notes)
        if len(self.layout.unplaced):
            count = len(self.layout.unplaced)
            notes += (f"{count:,} vectors of zeros are listed with no position.",)
        return notes

    @property
    def trust(self) -> str:
        return trust(self.layout)

    @property
    def summary(self) -> str:
        sentences = [self.trust, self.positions.items.left_out, *self.notes]
        return " ".join(sentence for sentence in sentences if sentence)

    @property
    def table(self) -> "pd.DataFrame":
        """A line for each row, in the space's order. An unplaced row has empty cells."""
        import pandas as pd

        points = self.layout.points
        found = pd.DataFrame(points, self.layout.rows, list("xyz"[: points.shape[1]]))
        if self.clusters is not None:
            found = found.join(self.clusters.assignments)
        return self.positions.items.frame(found)

    def table_of(self, space: Space, rows: Rows) -> "pd.DataFrame":
        """The lines of `table` for some rows of its space, the most typical first."""
        cosines = typical_table(space, rows, len(rows))["cosine"]
        table = self.table.loc[cosines.index]
        table.insert(len(table.columns), "cosine with centre", cosines, allow_duplicates=True)
        return table

    @property
    def worst_placed(self) -> "pd.DataFrame":
        """The points farthest from their true neighbours, with what the map puts beside them."""
        import pandas as pd

        noun = self.positions.items.noun.title()
        titles = [noun, "Really near", "Drawn near", "Distance from its neighbours"]
        return pd.DataFrame(self.positions.worst, columns=titles)

    @property
    def unplaced(self) -> "pd.DataFrame":
        """The rows whose vectors are zero."""
        import pandas as pd

        return self.positions.items.frame(pd.DataFrame()).loc[self.layout.unplaced]

    @property
    def figure(self) -> "go.Figure":
        from lexiscope.engine.figures.scene import still_figure

        return still_figure(_labelled_points(self))


def _pca_cost(space: Space, subset: Subset, *others: Any) -> Cost:
    numbers = numbers_in(space, subset)
    size = len(subset_rows(space, subset))
    side = min(size, space.dim, 1_000)  # of the matrix whose eigenvectors are found
    per_number = 3e-7 if space.is_sparse else 4e-8
    return Cost(
        per_number * numbers + 3e-10 * side**3,
        (16 if space.is_sparse else 6) * numbers + 8 * side * space.dim,
    )


def _map_cost(
    space: Space, subset: Subset, settings: MapSettings, corpus: Corpus | None = None
) -> Cost:
    start = _pca_cost(space, subset)
    if _shipped_layout(space, subset, settings) is not None:
        return start
    size = len(subset_rows(space, subset))
    links = settings.neighbours * PROJECTIONS[settings.method].reach
    searching = search_cost(size, numbers_in(space, subset) / size, links)
    placing = size * PROJECTIONS[settings.method].seconds_per_point * settings.neighbours / 15
    seconds = LOADING_SECONDS + start.seconds + searching.seconds + placing
    return Cost(seconds, start.bytes + searching.bytes + 40 * size * links)


@costs(_map_cost)
def find_positions(
    space: Space,
    subset: Subset,
    settings: MapSettings,
    corpus: Corpus | None = None,
    progress: Progress = quiet,
) -> Positions:
    """`corpus` is the space's own, which has the other columns of its documents."""
    settings.check_size(len(subset_rows(space, subset)))
    projection = PROJECTIONS[settings.method]
    if projection.library:
        require_library(projection.library, projection.title)
    layout = _shipped_layout(space, subset, settings)
    if layout is None:
        layout = project(space, subset, settings, progress)
    items = labelled_rows(space, subset, corpus)
    return Positions(settings, items, layout, space.tokeniser, worst_placed(space, layout))


def preview_subset(space: Space, subset: Subset) -> Subset:
    """An even sample of a large map's rows, so that its preview is small work."""
    rows = subset_rows(space, subset)
    if len(rows) <= MOST_PREVIEWED:
        return subset
    return rows[np.linspace(0, len(rows), MOST_PREVIEWED, endpoint=False).astype(np.intp)]


@costs(_pca_cost)
def preview_positions(space: Space, subset: Subset, dims: int, corpus: Corpus | None) -> Positions:
    """PCA, not judged: quick enough to show while another map is made."""
    layout = pca_layout(unit_subset(space, subset), dims)
    items = labelled_rows(space, subset, corpus)
    return Positions(MapSettings("pca", dims), items, layout, space.tokeniser, worst=[])


def _replay_cost(space: Space, dims: int) -> Cost:
    return Cost(5e-9 * space.dim**3 + 2e-6 * space.dim**2)


@costs(_replay_cost)
def replay_positions(space: Space, dims: int) -> Positions:
    """The last frame of a model's training, with the frames that lead to it."""
    settings = MapSettings("pca", dims)
    frames = replay_frames(space, dims)
    items = labelled_rows(space, frames.shape[1], None)
    layout = Layout("pca", items.rows, frames[-1], unplaced=items.rows[:0])
    progress = list(space.info["snapshot_progress"])
    return Positions(settings, items, layout, space.tokeniser, [], frames, progress)


def colourings(space: Space, corpus: Corpus | None) -> list[str]:
    """What a map of this space can be coloured by."""
    own = [BY_CLUSTER, BY_FREQUENCY, BY_TRUST] if space.kind == "words" else [BY_CLUSTER, BY_TRUST]
    columns = [] if corpus is None else corpus.metadata.column_names
    return own + [COLUMN + column if column in own else column for column in columns]


def _colouring_cost(space: Space, positions: Positions, by: str, corpus: Corpus | None) -> Cost:
    if corpus is None or by not in colourings(space, corpus)[len(colourings(space, None)) :]:
        return Cost(0)
    tokens = len(corpus.tokens) if space.kind == "words" else 0
    return Cost(3e-6 * len(corpus) + 4e-8 * tokens, 16 * tokens)


@costs(_colouring_cost)
def colour_bands(
    space: Space, positions: Positions, by: str, corpus: Corpus | None
) -> Bands | None:
    """The bands of one of `colourings`; None for clusters, and for a map that is not judged."""
    offered = colourings(space, corpus)
    if by not in offered:
        raise Refusal(f"This map can be coloured by {', '.join(offered)}, not by {by}.")
    layout = positions.layout
    if corpus is not None and by not in colourings(space, None):
        column = by if by in corpus.metadata.column_names else by.removeprefix(COLUMN)
        return by_metadata(space, layout.rows, corpus, column)
    if by == BY_FREQUENCY and space.counts is not None:
        return by_number(space.counts[layout.rows], "{:,}×")
    if by == BY_FREQUENCY:
        return by_number(layout.rows + 1, "rank {:,}")
    if by == BY_TRUST and layout.kept is not None:
        return by_number(layout.kept, "{:.0%}")
    return None


def _scene_cost(shown: Map, height: int) -> Cost:
    size = len(shown.layout.rows)
    return Cost(5e-6 * size, 450 * size)


@costs(_scene_cost)
def live_scene(shown: Map, height: int) -> "Scene":
    """The map as the app's browser draws it."""
    from lexiscope.engine.figures.scene import map_scene

    return map_scene(_labelled_points(shown), height)


def _labelled_points(shown: Map) -> "LabelledPoints":
    from lexiscope.engine.figures.map import band_paint, cluster_paint, plain_paint
    from lexiscope.engine.figures.scene import LabelledPoints

    positions, layout = shown.positions, shown.layout
    if shown.bands is not None:
        paint = band_paint(shown.bands)
    elif shown.clusters is not None:
        ids = shown.clusters.clusters.ids_of(layout.rows)
        paint = cluster_paint(layout.points, ids, shown.clusters.names)
    else:
        paint = plain_paint(len(layout.rows))
    return LabelledPoints(
        layout.rows,
        positions.items.labels_of(layout.rows),
        layout.points,
        paint,
        positions.tokeniser.stop_words,
        positions.frames,
        positions.progress,
    )


def _shipped_layout(space: Space, subset: Subset, settings: MapSettings) -> Layout | None:
    shipped = shipped_map(space, subset) if settings == MapSettings() else None
    return None if shipped is None else shipped[0]
