"""How far spaces agree, what their vectors look like, and how large they are."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.analysis.evaluation.leaderboard import shared_rows
from lexiscope.engine.analysis.similarity.neighbours import best, neighbours
from lexiscope.engine.errors import Refusal
from lexiscope.engine.progress import Progress, quiet
from lexiscope.engine.spaces.space import Space, unit_rows

SAMPLE, SAMPLE_FROM = 100, 2000  # words, spread evenly over the commonest
WIDTH = 12  # columns of a picture of vectors that have named columns


def overlap(lists: Sequence[Sequence[str]]) -> NDArray[np.intp]:
    """How many words each pair of lists has in common."""
    return np.array([[len(set(a) & set(b)) for b in lists] for a in lists])


def mean_overlap(
    spaces: Sequence[Space], top: int, metric: str, progress: Progress = quiet
) -> tuple[NDArray[np.float64], int]:
    """`overlap` of the neighbours, averaged over common words; and how many words those are."""
    rows = np.array(shared_rows(spaces), np.intp)[:, :SAMPLE_FROM]
    if not rows.size:
        raise Refusal("These spaces have no word in common. Choose others.")
    sample = rows[:, :: math.ceil(rows.shape[1] / SAMPLE)].T
    total = np.zeros((len(spaces), len(spaces)))
    for done, word_rows in enumerate(sample):
        progress(done / len(sample), "Listing neighbours")
        lists = []
        for space, row in zip(spaces, word_rows, strict=True):
            found = neighbours(space, row, top, metric, unrelated=metric != "cosine")
            lists.append([space.labels[other].casefold() for other, _ in found])
        total += overlap(lists)
    return total / len(sample), len(sample)


def vectors_of(space: Space, rows: Sequence[int]) -> tuple[NDArray, NDArray, list[str]]:
    """Some rows' values, the same at length 1, and the columns' names.

    Of many named columns, those are kept that do most to make the others like the first row.
    """
    vectors = space.dense(list(rows))
    unit = unit_rows(vectors)
    if space.features is None:
        return vectors, unit, [str(number + 1) for number in range(space.dim)]
    kept = np.arange(space.dim) if space.dim <= WIDTH else np.flatnonzero(vectors.any(axis=0))
    if len(kept) > WIDTH:
        kept = kept[best((unit[0, kept] + 1e-3) * unit[:, kept].sum(axis=0), WIDTH)]
    return vectors[:, kept], unit[:, kept], [space.features[at] for at in kept.tolist()]


def size_of(space: Space) -> tuple[int, int]:
    """How many of a space's cells are not zero, and the bytes that its vectors take."""
    vectors = space.vectors
    if space.is_sparse:
        return vectors.nnz, vectors.data.nbytes + vectors.indices.nbytes + vectors.indptr.nbytes
    return int(np.count_nonzero(vectors)), vectors.nbytes
