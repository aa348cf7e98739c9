"""A trained network as a space, and back."""

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.errors import Refusal
from lexiscope.engine.spaces.method import Settings
from lexiscope.engine.spaces.predicted.monitor import Monitor
from lexiscope.engine.spaces.space import Space


def shared_direction(inputs: NDArray[np.float32], settings: Settings) -> NDArray[np.float32]:
    """What is taken from every vector: their mean, or nothing."""
    return inputs.mean(axis=0) if settings["centre"] else np.zeros(inputs.shape[1], np.float32)


def as_space(
    corpus: Corpus, inputs: NDArray[np.float32], mean: NDArray, monitor: Monitor, **arrays: NDArray
) -> Space:
    """The input weights, less `mean`, are the vectors."""
    return Space(
        corpus.words[: len(inputs)],
        inputs - mean,
        counts=corpus.counts[: len(inputs)],
        arrays={"mean": mean, "snapshots": np.stack(monitor.snapshots), **arrays},
        info={**monitor.info, "words_per_second": monitor.speed},
        notes=monitor.notes,
    )


def weights_of(space: Space) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """The input and output weights as trained: `sigmoid(inputs[word] @ outputs[context])`."""
    if "output" not in space.arrays:
        raise Refusal("This space has no output weights. Choose a skip-gram or CBOW model.")
    return space.vectors + space.arrays["mean"], space.arrays["output"]
