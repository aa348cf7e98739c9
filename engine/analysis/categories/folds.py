"""Cross-validation in which no text is ever tested on a model that has seen a copy of it."""

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.corpus.corpus import Corpus

FOLDS = 4
Ids = NDArray[np.intp]
Split = tuple[Ids, Ids]


def duplicate_groups(corpus: Corpus, rows: Ids) -> Ids:
    """One number for the rows that have the same words, whatever their order and their figures."""
    is_figure = [word[0].isdigit() for word in corpus.words]
    seen: dict[tuple[int, ...], int] = {}
    groups = []
    for start, end in zip(corpus.offsets[rows], corpus.offsets[rows + 1], strict=True):
        words = sorted(set(corpus.tokens[start:end].tolist()))
        spelt = [word for word in words if not is_figure[word]]
        groups.append(seen.setdefault(tuple(spelt or words), len(seen)))
    return np.array(groups, np.intp)


def folds(groups: Ids, labels: Ids) -> list[Split]:
    """Places to train on and to test. Each category's groups are dealt round the folds in turn."""
    _, first = np.unique(groups, return_index=True)
    shuffled = np.random.default_rng(0).random(len(first))
    dealt = np.lexsort([shuffled, labels[first]])
    fold = (np.argsort(dealt) % FOLDS)[groups]
    return [
        (np.flatnonzero(fold != number), np.flatnonzero(fold == number))
        for number in range(min(FOLDS, len(first)))
    ]
