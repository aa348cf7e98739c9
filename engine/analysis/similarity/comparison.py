"""Several spaces side by side: one word's neighbours in each, and how far the spaces agree."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.analysis.evaluation.leaderboard import shared_rows
from lexiscope.engine.analysis.similarity.neighbours import best, neighbours
from lexiscope.engine.analysis.similarity.unseen import including
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.errors import Refusal
from lexiscope.engine.progress import Progress, quiet
from lexiscope.engine.spaces.space import Space, unit_rows

SAMPLE, SAMPLE_FROM = 100, 2000  # words, spread evenly over the commonest
WIDTH = 12  # columns of a picture of vectors that have named columns


@dataclass(frozen=True)
class Column:
    """A word's neighbours in one space, or the `problem` that there is with the word."""

    space: Space
    row: int = -1
    found: list[tuple[int, float]] = field(default_factory=list)
    problem: str = ""
    unseen: bool = False

    @property
    def words(self) -> list[str]:
        return [self.space.labels[row] for row, _ in self.found]

    @property
    def related(self) -> list[str]:
        """`words`, without those of a tiny space that are only listed to show their 0."""
        return [self.space.labels[row] for row, value in self.found if value]


def column(
    space: Space, typed: str, corpus: Corpus | None, top: int, metric: str, width: float | None
) -> Column:
    try:
        longer, row = including(space, typed, corpus)
    except Refusal as refusal:
        return Column(space, problem=str(refusal))
    found = neighbours(longer, row, top, metric, width, metric != "cosine" or len(space) <= top + 1)
    problem = (
        ""
        if any(value for _, value in found) or metric != "cosine"
        else "No other word has anything in common with it here."
    )
    return Column(longer, row, found, problem, longer is not space)


def shared_words(columns: Sequence[Column]) -> list[str]:
    """The neighbours that more than one space lists, the most agreed on first."""
    listed = Counter(word for each in columns for word in each.related)
    return [word for word, times in listed.most_common() if times > 1]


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
    sample, total = rows[:, :: -(-rows.shape[1] // SAMPLE)].T, np.zeros((len(spaces),) * 2)
    for done, word in enumerate(sample):
        progress(done / len(sample), "Listing neighbours")
        total += overlap(
            [
                [
                    space.labels[other].casefold()
                    for other, _ in neighbours(space, row, top, metric, None, metric != "cosine")
                ]
                for space, row in zip(spaces, word, strict=True)
            ]
        )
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
    return vectors[:, kept], unit[:, kept], [space.features[at] for at in kept]


def size_of(space: Space) -> tuple[int, int]:
    """How many of a space's cells are not zero, and the bytes that its vectors take."""
    vectors = space.vectors
    if space.is_sparse:
        return vectors.nnz, vectors.data.nbytes + vectors.indices.nbytes + vectors.indptr.nbytes
    return int(np.count_nonzero(vectors)), vectors.nbytes
