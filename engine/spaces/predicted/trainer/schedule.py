"""The order of reading: short passages, shuffled every epoch and dealt out in rounds."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.corpus.corpus import Corpus

PASSAGE = 512  # words
LONGEST_PASSAGE = 2 * PASSAGE
SHORT_SHARE = 64  # passages for each thread, in one round
LONG_SHARE = 256
FULL_ROUND = 512  # passages; shares are only lengthened up to this
LARGEST_PART = 0.01  # of the whole training, for each thread in one round
GROWTH = 0.06  # a round is at most this share of what has been read before it
SLOW_GROWTH = 0.01  # where many words share rows, as n-grams and the nodes of a tree


@dataclass(frozen=True)
class Round:
    """Some passages, and the share of the training that is done before and after them."""

    passages: NDArray[np.int64]
    before: float
    after: float

    @property
    def words(self) -> int:
        return int((self.passages[:, 1] - self.passages[:, 0]).sum())


def passages_of(corpus: Corpus) -> NDArray[np.int64]:
    """Rows of (start, end, first document). A cut falls between documents if one ends nearby."""
    offsets, size = corpus.offsets, len(corpus.tokens)
    marks = np.arange(0, size, PASSAGE)
    boundary = offsets[np.searchsorted(offsets, marks)]
    cuts = np.unique(np.append(np.where(boundary - marks < PASSAGE, boundary, marks), size))
    return np.column_stack([cuts[:-1], cuts[1:], np.searchsorted(offsets, cuts[:-1], "right") - 1])


def most_passages(threads: int, cbow: bool) -> int:
    """For each thread, in one round. CBOW does least between merges, so it gains by fewer."""
    if not cbow:
        return SHORT_SHARE
    return min(max(FULL_ROUND // threads, SHORT_SHARE), LONG_SHARE)


def rounds(
    corpus: Corpus,
    epochs: int,
    threads: int,
    random: np.random.Generator,
    growth: float = GROWTH,
    longest: int = SHORT_SHARE,
) -> Iterator[Round]:
    """Every passage once an epoch.

    Threads see each other's work only between rounds. So the first rounds, in which the weights
    change fastest, are the shortest.
    """
    passages = passages_of(corpus)
    total = epochs * len(passages)
    most = min(longest, max(1, int(LARGEST_PART * total)))
    order = chain.from_iterable(random.permutation(len(passages)).tolist() for _ in range(epochs))
    done = 0
    while done < total:
        each = min(most, 1 + int(growth * done / threads))
        size = min(threads * each, total - done)
        yield Round(passages[list(islice(order, size))], done / total, (done + size) / total)
        done += size
