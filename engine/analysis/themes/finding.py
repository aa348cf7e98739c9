"""Subthemes are communities of the graph of nearest neighbours, and themes gather subthemes."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from lexiscope.engine.analysis.clusters.kmeans import cluster_sums, nearest_centres
from lexiscope.engine.analysis.projection.subset import blocks_of, distinct
from lexiscope.engine.analysis.themes.closeness import closeness, least_closeness
from lexiscope.engine.errors import Refusal
from lexiscope.engine.progress import Progress, quiet
from lexiscope.engine.spaces.blas import one_blas_thread
from lexiscope.engine.spaces.space import Vectors, as_dense, row_lengths, unit_rows

NONE = -1  # the subtheme of a row that is in none
MOST_THEMES = 15
NEIGHBOURS = 15
SAMPLE = 20_000  # rows in the graph; any others go to the nearest centre
FEWEST_TEXTS = 4
BELONGING = 0.5  # see `least_closeness`
BROAD_RESOLUTION = 0.6
Labels = NDArray[np.intp]


@dataclass(frozen=True)
class Partition:
    """The subtheme of each row, or NONE, and the theme of each subtheme."""

    subtheme_of: Labels
    theme_of: Labels


@one_blas_thread()
def find_partition(vectors: Vectors, seed: int, progress: Progress = quiet) -> Partition:
    placed = np.flatnonzero(row_lengths(vectors) > 0)
    sampled = np.sort(np.random.default_rng(seed).permutation(placed)[:SAMPLE])
    unit = unit_rows(vectors[sampled])
    found = _partition(unit, seed, progress)
    subtheme_of = np.full(vectors.shape[0], NONE)
    subtheme_of[sampled] = found.subtheme_of
    rest = np.setdiff1d(placed, sampled, assume_unique=True)
    if len(rest):
        subtheme_of[rest] = _by_centre(vectors, rest, unit, found.subtheme_of)
    return Partition(subtheme_of, found.theme_of)


def _partition(unit: Vectors, seed: int, progress: Progress) -> Partition:
    """Copies of a text are one point, or they would be each other's only neighbours."""
    from lexiscope.engine.analysis.projection.graph import neighbour_graph

    originals, copy_of = distinct(unit)
    if len(originals) < FEWEST_TEXTS:
        raise Refusal(
            f"Themes need at least {FEWEST_TEXTS} different texts with known words, and there are "
            f"{len(originals)}. Check the text column, or add more rows."
        )
    points = unit[originals]
    count = int(np.clip(len(originals) // 6, 2, NEIGHBOURS))
    graph = neighbour_graph(points, count, progress)
    progress(0.9, "Finding communities")
    links = _links(graph.matrix(np.maximum(graph.cosines, 0)))
    resolution = max(1.0, np.sqrt(len(originals)) / 25)
    communities = leiden(links, resolution, seed)

    near = closeness(graph.cosines)
    strays = np.flatnonzero(near < least_closeness(points, near, BELONGING) - 1e-6)
    communities[strays] = communities.max() + 1 + np.arange(len(strays))
    sizes = np.bincount(communities[copy_of])
    is_kept = sizes >= np.clip(unit.shape[0] // 500, 2, 10)
    if not is_kept.any():
        raise Refusal("No two of these texts are alike, so they have no themes. Add more rows.")
    numbers = np.where(is_kept, np.cumsum(is_kept) - 1, NONE)
    subtheme_of = numbers[communities]
    return Partition(subtheme_of[copy_of], _gather(points, links, subtheme_of))


def _links(cosines: sparse.csr_array) -> sparse.csr_array:
    """A link counts for more the more neighbours its two ends share (Jarvis and Patrick 1973)."""
    both_ways = (cosines + cosines.T).astype(np.float64)
    lists = (cosines > 0).astype(np.float32) + sparse.eye_array(cosines.shape[0], dtype=np.float32)
    rows, columns = both_ways.nonzero()
    shared = lists[rows].multiply(lists[columns]).sum(axis=1)
    weights = sparse.csr_array((shared + 0.5, (rows, columns)), both_ways.shape)
    return sparse.csr_array(both_ways.multiply(weights))


def leiden(links: sparse.csr_array, resolution: float, seed: int) -> Labels:
    """Communities of high modularity (Traag, Waltman and van Eck 2019)."""
    from graspologic_native import leiden_csr

    size = links.shape[0]
    if links.nnz == 0:
        return np.arange(size)
    arrays = links.indptr.astype(np.int64), links.indices.astype(np.int32), links.data
    _, found = leiden_csr(*arrays, size, resolution=resolution, iterations=2, seed=seed)
    return np.unique([found[point] for point in range(size)], return_inverse=True)[1]


def _gather(points: Vectors, links: sparse.csr_array, subtheme_of: Labels) -> Labels:
    """Join subthemes while modularity rises (Clauset, Newman and Moore 2004).

    If too many themes remain, few links say which belong together, so the most alike are joined.
    """
    count = subtheme_of.max() + 1
    members = membership(subtheme_of, count)
    shares = (members @ links @ members.T).toarray() / max(links.sum(), 1e-9)
    sums = cluster_sums(points, subtheme_of)
    products = (sums @ sums.T).astype(np.float64)
    theme_of = np.arange(count)
    while theme_of.max() > 1:
        themes = membership(theme_of, theme_of.max() + 1)
        between = themes @ shares @ themes.T
        totals = between.sum(axis=1)
        gains = between - BROAD_RESOLUTION * np.outer(totals, totals)
        np.fill_diagonal(gains, -np.inf)
        if gains.max() > 0:
            pair = gains.argmax()
        elif len(gains) > MOST_THEMES:
            pair = _losses(themes @ products @ themes.T).argmin()
        else:
            break
        kept, gone = sorted(np.unravel_index(pair, gains.shape))
        theme_of[theme_of == gone] = kept
        theme_of[theme_of > gone] -= 1
    return theme_of


def _losses(products: NDArray[np.float64]) -> NDArray[np.float64]:
    """How far joining each two groups would lower the sum of rows' cosines with their centre.

    `products` are the dot products of the groups' sums.
    """
    squares = np.diag(products)
    lengths = np.sqrt(squares)
    joined = np.sqrt(np.maximum(np.add.outer(squares, squares) + 2 * products, 0))
    losses = np.add.outer(lengths, lengths) - joined
    np.fill_diagonal(losses, np.inf)
    return losses


def membership(labels: Labels, count: int) -> sparse.csr_array:
    """Groups x rows, with a 1 where the row is in the group."""
    rows = np.flatnonzero(labels != NONE)
    ones = np.ones(len(rows), np.float32)
    return sparse.csr_array((ones, (labels[rows], rows)), shape=(count, len(labels)))


def _by_centre(vectors: Vectors, rows: Labels, sample: Vectors, sample_labels: Labels) -> Labels:
    """As large a share as in the sample is left out: those that are furthest from any centre."""
    centres = unit_rows(cluster_sums(sample, sample_labels))
    labels, products = nearest_centres(vectors, centres)
    cosines = products[rows] / row_lengths(vectors)[rows]
    least = np.quantile(nearest_centres(sample, centres)[1], np.mean(sample_labels == NONE))
    return np.where(cosines >= least - 1e-6, labels[rows], NONE)


def typicality(vectors: Vectors, labels: Labels) -> NDArray[np.float32]:
    """Each row's cosine with the centre of its group; 0 if it is in none."""
    cosines = np.zeros(len(labels), np.float32)
    if not (labels != NONE).any():
        return cosines
    lengths = row_lengths(vectors)
    scales = (1 / np.where(lengths > 0, lengths, 1)).astype(np.float32)
    sums = membership(labels, labels.max() + 1) @ sparse.diags_array(scales) @ vectors
    for label in np.unique(labels[labels != NONE]):
        centre = unit_rows(as_dense(sums[[label]])[0])
        rows = np.flatnonzero(labels == label)
        for block in blocks_of(len(rows)):
            cosines[rows[block]] = vectors[rows[block]] @ centre * scales[rows[block]]
    return cosines
