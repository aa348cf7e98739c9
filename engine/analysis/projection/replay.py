"""Training as a film: the snapshots of a model, all seen from one viewpoint."""

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.analysis.projection.align import procrustes
from lexiscope.engine.analysis.projection.pca import pca
from lexiscope.engine.errors import Refusal
from lexiscope.engine.spaces.space import Space, unit_rows


def replay_frames(space: Space, dims: int = 2) -> NDArray[np.float32]:
    """Frames x words x dims, for the first rows of the space.

    Each snapshot is turned to face the next and seen along the last one's principal axes, so a
    rotation of the whole space, which changes no cosine, moves nothing.
    """
    if "snapshots" not in space.arrays:
        raise Refusal(
            "This space has no record of its training. Train a word2vec model to see one."
        )
    frames = list(unit_rows(space.arrays["snapshots"]))
    for number in reversed(range(len(frames) - 1)):
        frames[number] = frames[number] @ procrustes(frames[number], frames[number + 1])
    view = pca(frames[-1], dims)
    return np.stack([view.place(frame) for frame in frames])
