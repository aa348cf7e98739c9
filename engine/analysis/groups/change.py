"""Change of meaning: align two spaces and measure how far each word moved (Hamilton et al. 2016).

Every word moves a little between any two models, and rare words move more. So a word is ranked by
how much further it moved than it does between seeds, and between random divisions of the same
documents (the control of Dubossarsky, Weinshall and Grossman 2017).
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations, product

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.analysis.analogies.solving import add_words
from lexiscope.engine.analysis.evaluation.leaderboard import shared_rows
from lexiscope.engine.analysis.projection.align import procrustes
from lexiscope.engine.analysis.projection.pca import pca
from lexiscope.engine.analysis.similarity.neighbours import best
from lexiscope.engine.errors import Refusal
from lexiscope.engine.progress import Progress, quiet
from lexiscope.engine.spaces.space import Space, as_dense, unit_rows

MOST_WORDS = 10_000
FEWEST_WORDS = 8
ENOUGH_WORDS = 300
LEAST_COUNTS = (20, 10, 5)  # the first that leaves enough words is used
WORDS_A_DIMENSION = 4  # with fewer, a rotation could fit anything
SPARSE_DIMENSIONS = 100

Distances = NDArray[np.float32]


@dataclass(frozen=True)
class Change:
    """Cosine distances for the shared words, the most changed first. `rows` are in both spaces.

    `margin` is the `excess` that one word in twenty reaches when one control is set against the
    other, and `ceiling` is the most that any word reaches. They are None without controls, as are
    `seeds` and `chance` without their models.
    """

    words: list[str]
    rows: NDArray[np.intp]
    moved: Distances
    seeds: Distances | None
    chance: Distances | None
    excess: Distances
    margin: float | None
    ceiling: float | None = None

    @property
    def is_null(self) -> bool:
        """Neither do more words pass the margin than chance gives, nor does one stand out."""
        if self.margin is None or self.ceiling is None:
            return self.seeds is not None and bool(self.excess[0] <= 0)
        many = np.count_nonzero(self.excess > self.margin) > len(self.words) // 20
        return not many and bool(self.excess[0] <= self.ceiling)


def measure_change(
    before: Sequence[Space],
    after: Sequence[Space],
    controls: Sequence[Space] = (),
    reruns: Sequence[tuple[Space, Space]] = (),
    progress: Progress = quiet,
) -> Change:
    """`before` and `after` each hold one or more seeds of a model; `controls` come in pairs.

    Each of `reruns` is one of those models and a new seed of it, which only measures the noise.
    """
    spaces = [*before, *after, *controls, *(rerun for _, rerun in reruns)]
    rows = np.array(shared_rows(spaces), np.intp)
    rows = _well_attested(rows, {0: before[0], len(before): after[0]})
    points: dict[str, NDArray[np.float32]] = {}
    for done, (space, own) in enumerate(zip(spaces, rows, strict=True)):
        progress(done / len(spaces), "Aligning the models")
        points[space.id] = _comparable(space, own)

    def distances(pairs: Iterable[tuple[Space, Space]]) -> list[Distances]:
        return [aligned_distance(points[a.id], points[b.id]) for a, b in pairs]

    moved = np.mean(distances(product(before, after)), axis=0)
    by_seed = distances([*combinations(before, 2), *combinations(after, 2), *reruns])
    by_chance = distances(zip(controls[::2], controls[1::2], strict=True))
    seeds = np.mean(by_seed, axis=0) if by_seed else None
    chance = np.mean(by_chance, axis=0) if by_chance else None
    noise = [found for found in (seeds, chance) if found is not None]
    excess = moved - np.max(noise, axis=0) if noise else moved
    margin = ceiling = None
    if len(by_chance) > 1:
        between_controls = np.abs(by_chance[0] - by_chance[1])
        margin = float(np.quantile(between_controls, 0.9))
        ceiling = float(between_controls.max())

    order = np.argsort(-excess, kind="stable")
    return Change(
        [before[0].labels[row] for row in rows[0, order]],
        rows[[0, len(before)]][:, order].T,
        moved[order],
        None if seeds is None else seeds[order],
        None if chance is None else chance[order],
        excess[order],
        margin,
        ceiling,
    )


def steady_neighbours(runs: Sequence[Space], row: int, top: int) -> list[str]:
    """The nearest words by their mean cosine over several seeds of one model."""
    alike = [run for run in runs if run.labels == runs[0].labels]
    cosines = np.mean([add_words(run, [row], [1]).scores for run in alike], axis=0)
    return [runs[0].labels[other] for other in best(cosines, top, [row]) if cosines[other] > 0]


def aligned_distance(first: NDArray[np.float32], second: NDArray[np.float32]) -> Distances:
    """1 - cosine, row for row, once the narrower set has been turned to face the other."""
    narrow, wide = sorted((first, second), key=lambda points: points.shape[1])
    return (1 - (narrow @ procrustes(narrow, wide) * wide).sum(axis=1)).clip(0, 2)


def _well_attested(rows: NDArray[np.intp], sides: dict[int, Space]) -> NDArray[np.intp]:
    """The shared words that are common on both sides, where the models have counts."""
    if rows.shape[1] < FEWEST_WORDS:
        raise Refusal(
            f"The two sides share {rows.shape[1]} words, and aligning them takes {FEWEST_WORDS}. "
            "Compare larger models of one language."
        )
    counts = [space.counts[rows[at]] for at, space in sides.items() if space.counts is not None]
    if not counts:
        return rows[:, :MOST_WORDS]
    rarer = np.min(counts, axis=0)
    least = next((least for least in LEAST_COUNTS if (rarer >= least).sum() >= ENOUGH_WORDS), 0)
    return rows[:, rarer >= least][:, :MOST_WORDS]


def _comparable(space: Space, rows: NDArray[np.intp]) -> NDArray[np.float32]:
    """Centred unit vectors, with no more dimensions than the shared words can pin down."""
    vectors = unit_rows(space.vectors[rows])
    most = min(len(rows) // WORDS_A_DIMENSION, SPARSE_DIMENSIONS if space.is_sparse else space.dim)
    if space.is_sparse:
        vectors = vectors[:, np.unique(vectors.indices)]
    vectors = pca(vectors, most).points if vectors.shape[1] > most else as_dense(vectors)
    return unit_rows(vectors - vectors.mean(axis=0))
