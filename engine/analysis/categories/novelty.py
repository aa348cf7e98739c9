"""Rows that fit none of the categories, and so may be about something new."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.analysis.categories.features import Features
from lexiscope.engine.analysis.categories.predictions import Ids
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.costs import Cost, costs
from lexiscope.engine.spaces.space import Space

STRAYS = 5  # per cent of the examples are as far from the others as a flagged row is from them
MOST_EXAMPLES = 20_000
MOST_CHECKED = 2000
FAMILIAR = 0.8  # a row whose cosine with an example is this high is never flagged
BLOCK = 500  # rows


def _cost(
    corpora: Sequence[Corpus], words: Space, sentences: Sequence[Space], examples: Ids, groups: Ids
) -> Cost:
    tokens = sum(len(corpus.tokens) for corpus in corpora)
    pairs = len(corpora[0]) * min(len(examples), MOST_EXAMPLES)
    return Cost(0.5 + 2e-6 * tokens + 3e-8 * pairs, 2e8 + 100 * tokens)


@costs(_cost)
def far_from_examples(
    corpora: Sequence[Corpus], words: Space, sentences: Sequence[Space], examples: Ids, groups: Ids
) -> NDArray[np.bool_]:
    """Which rows of the first corpus are further from the examples than those are from each other.

    The `examples` are numbered through all the corpora. Copies of a text share one of the `groups`.
    """
    size = len(corpora[0])
    _, once = np.unique(groups, return_index=True)
    different = _at_most(examples[once], MOST_EXAMPLES)
    if len(different) < 2:
        return np.zeros(size, bool)
    vectors_of = Features.of(corpora, words, sentences).meanings(different)
    known = vectors_of(different)

    def nearest(rows: Ids) -> NDArray[np.float32]:
        best = []
        for start in range(0, len(rows), BLOCK):
            block = rows[start : start + BLOCK]
            cosines = vectors_of(block) @ known.T
            cosines[block[:, None] == different] = -1
            best.append(cosines.max(axis=1))
        return np.concatenate(best)

    usual = nearest(_at_most(different, MOST_CHECKED))
    least = min(float(np.percentile(usual, STRAYS)), FAMILIAR)
    return nearest(np.arange(size)) < least


def _at_most(rows: Ids, count: int) -> Ids:
    return rows[:: 1 + (len(rows) - 1) // count]
