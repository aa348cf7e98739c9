"""Which words does a trained word2vec expect near this one?"""

from dataclasses import dataclass

import numpy as np

from lexiscope.engine.analysis.inside.network import sigmoid
from lexiscope.engine.analysis.similarity.neighbours import best
from lexiscope.engine.spaces.predicted.model import weights_of
from lexiscope.engine.spaces.predicted.trainer.sampling import negative_distribution
from lexiscope.engine.spaces.space import Space

COMMON_WORDS = 10_000


@dataclass(frozen=True)
class Predictions:
    """Rows and their chances, best first."""

    telling: list[tuple[int, float]]  # that a pair is from the text and not a drawn negative
    likely: list[tuple[int, float]]  # that a place in the window holds the word


def predictions(space: Space, row: int, top: int = 10) -> Predictions:
    """Negative sampling learns score = ln(P(context | word) / (k noise)), which gives P back.

    Rare words' scores are noisy, so the telling words are chosen among the common ones.
    """
    inputs, outputs = weights_of(space)
    scores = (outputs @ inputs[row]).astype(np.float64)
    counts = np.ones(len(space)) if space.counts is None else space.counts
    chances = negative_distribution(counts) * np.exp(scores - scores.max())
    chances /= chances.sum()
    real = sigmoid(scores)
    return Predictions(
        [(int(other), float(real[other])) for other in best(scores[:COMMON_WORDS], top, [row])],
        [(int(other), float(chances[other])) for other in best(chances, top, [row])],
    )
