"""Word2vec's guess from some words, to set beside those of models that know their order."""

import numpy as np

from lexiscope.engine.analysis.sequences.lstm import Floats, softmax
from lexiscope.engine.spaces.predicted.model import weights_of
from lexiscope.engine.spaces.predicted.trainer.sampling import negative_distribution
from lexiscope.engine.spaces.space import Space


def window_chances(space: Space, rows: list[int]) -> Floats:
    """Each word's chance of standing near these words, whose vectors are averaged.

    Negative sampling learns each score against the noise, so the noise is put back.
    """
    inputs, outputs = weights_of(space)
    counts = np.ones(len(space)) if space.counts is None else space.counts
    return softmax(outputs @ inputs[rows].mean(axis=0) + np.log(negative_distribution(counts)))
