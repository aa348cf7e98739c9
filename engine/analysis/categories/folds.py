"""Cross-validation in which no text is ever tested on a model that has seen its twin."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.corpus.corpus import Corpus

FOLDS = 4
Ids = NDArray[np.intp]


def twins(corpus: Corpus, rows: Ids) -> Ids:
    """One number for the rows that have the same words, whatever their order and their figures."""
    is_figure = np.array([word[0].isdigit() for word in corpus.words], bool)
    seen: dict[bytes, int] = {}
    groups = []
    for start, end in zip(corpus.offsets[rows], corpus.offsets[rows + 1], strict=True):
        words = np.unique(corpus.tokens[start:end])
        spelt = words[~is_figure[words]]
        groups.append(seen.setdefault((spelt if len(spelt) else words).tobytes(), len(seen)))
    return np.array(groups, np.intp)


def folds(groups: Ids, labels: Ids) -> Iterator[tuple[Ids, Ids]]:
    """Places to train on and to test. Each category's groups are dealt round the folds in turn."""
    first = np.unique(groups, return_index=True)[1]
    dealt = np.lexsort([np.random.default_rng(0).random(len(first)), labels[first]])
    fold = (np.argsort(dealt) % FOLDS)[groups]
    for number in range(min(FOLDS, len(first))):
        yield np.flatnonzero(fold != number), np.flatnonzero(fold == number)
