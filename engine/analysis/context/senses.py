"""A word's uses, grouped by their contextual vectors and drawn layer by layer."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.analysis.clusters.kmeans import kmeans, silhouette
from lexiscope.engine.analysis.context.uses import Use
from lexiscope.engine.analysis.projection.align import procrustes
from lexiscope.engine.analysis.projection.pca import pca
from lexiscope.engine.corpus.tokeniser import Tokeniser
from lexiscope.engine.spaces.space import row_lengths, unit_rows

Dense = NDArray[np.float32]
Groups = NDArray[np.intp]

MOST_SENSES = 6
USES_PER_SENSE = 2
ROUNDING = 1e-4  # a vector this near the mean differs from it by rounding alone
NEARLY = 0.9  # the silhouette favours two groups, and would hide a third sense
COMPANY = 2  # words on each side that may name a sense
NAME_WORDS = 3


def differences(vectors: Dense) -> Dense:
    """How each use differs from the average use, at length 1: what all share is the word itself."""
    unit = unit_rows(vectors)
    centred = unit - unit.mean(axis=0)
    centred[row_lengths(centred) < ROUNDING] = 0
    return np.asarray(unit_rows(centred), np.float32)


def groupings(vectors: Dense) -> list[Groups]:
    """The uses in 1 group, in 2, and so on as far as they allow. Group 0 is the largest."""
    spread = differences(vectors)
    found = [np.zeros(len(spread), np.intp)]
    different = len(np.unique(spread.round(3), axis=0))
    for count in range(2, min(MOST_SENSES, different, len(spread) // USES_PER_SENSE) + 1):
        _, groups, sizes = np.unique(kmeans(spread, count), return_inverse=True, return_counts=True)
        if len(sizes) < count:
            break
        found.append(np.argsort(np.argsort(-sizes, kind="stable"))[groups])
    return found


def separations(layers: Dense, groupings: list[Groups]) -> list[list[float]]:
    """Each grouping's silhouette in each layer: near 0 if its groups overlap, and 1 at most."""
    spreads = [differences(vectors) for vectors in layers]
    return [[_separation(spread, groups) for spread in spreads] for groups in groupings]


def _separation(spread: Dense, groups: Groups) -> float:
    if groups.max() == 0 or not spread.any():
        return 0.0
    return float(silhouette(spread, groups))


def best_count(silhouettes: list[float]) -> int:
    """The most groups that separate nearly as well as any. `silhouettes` begin with 1 group's."""
    best = max(silhouettes)
    if best <= 0:
        return 1
    return max(count for count, score in enumerate(silhouettes, 1) if score >= NEARLY * best)


def layer_maps(layers: Dense) -> Dense:
    """Two principal components of each layer, each turned to face the layer after it."""
    maps = [pca(unit_rows(layers[-1])).points]
    for vectors in layers[-2::-1]:
        points = pca(unit_rows(vectors)).points
        maps.insert(0, points @ procrustes(points, maps[0]))
    return np.stack(maps)


def typical_uses(vectors: Dense, groups: Groups, group: int) -> list[int]:
    """A group's uses, those nearest to its centre first."""
    rows = np.flatnonzero(groups == group)
    unit = unit_rows(vectors[rows])
    return list(rows[np.argsort(-(unit @ unit.mean(axis=0)), kind="stable")].tolist())


def sense_names(
    uses: Sequence[Use], groupings: list[Groups], tokeniser: Tokeniser
) -> list[list[str]]:
    """For each grouping, the neighbouring words that mark each of its groups."""
    company = [
        {*tokeniser(use.before[-60:])[-COMPANY:], *tokeniser(use.after[:60])[:COMPANY]}
        for use in uses
    ]
    return [
        [_name(company, groups == group, tokeniser) for group in range(groups.max() + 1)]
        for groups in groupings
    ]


def _name(company: list[set[str]], members: NDArray[np.bool_], tokeniser: Tokeniser) -> str:
    """A word scores p log(p / q): p is the share of the members that it is beside, and q of all."""
    everywhere = Counter(word for words in company for word in words)
    rows = np.flatnonzero(members)
    scores = {}
    for word, count in Counter(word for row in rows for word in company[row]).items():
        share = count / len(rows)
        scores[word] = share * (math.log(share * len(company) / everywhere[word]) + 1e-3)
    dull = tokeniser.stop_words
    ranked = sorted(scores, key=lambda word: (word in dull, -scores[word], word))
    return ", ".join(ranked[:NAME_WORDS])
