"""What can be seen of a training run: speed, loss, neighbours, and snapshots for a replay."""

import time
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.progress import Progress
from lexiscope.engine.spaces.predicted.trainer.schedule import Round
from lexiscope.engine.spaces.space import unit_rows

FRAMES = (np.arange(16) / 15) ** 2  # shares of the training; most changes come early
SNAPSHOT_WORDS = 500
CANDIDATES = 10_000  # a watched word's neighbours come from this many frequent words
NEIGHBOURS = 6
LOSS_POINTS = 100

Lookup = Callable[[NDArray[np.intp]], NDArray[np.float32]]


def watched_rows(corpus: Corpus, typed: str, size: int) -> tuple[list[int], list[str]]:
    """The rows of the words in a list with commas, and the words that the model will not have."""
    rows = {}
    missing = []
    for entry in filter(None, map(str.strip, typed.split(","))):
        spellings = (entry, "_".join(corpus.tokeniser(entry)))
        row = min(corpus.index.get(spelling, size) for spelling in spellings)
        if row < size:
            rows[row] = entry
        else:
            missing.append(entry)
    return list(rows), missing


class Monitor:
    """`vectors_of(rows)` reads the vectors as they are now."""

    def __init__(
        self, corpus: Corpus, size: int, watch: str, vectors_of: Lookup, progress: Progress
    ) -> None:
        self.words = corpus.words
        self.vectors_of = vectors_of
        self.progress = progress
        self.watched, missing = watched_rows(corpus, watch, size)
        self.rows = np.union1d(np.arange(min(size, CANDIDATES)), self.watched).astype(np.intp)
        self.notes = [f"“{word}” was not watched: it is too rare or absent." for word in missing]
        self.snapshots: list[NDArray[np.float16]] = []
        self.info: dict[str, list[Any]] = {
            name: [] for name in ("loss", "loss_progress", "snapshot_progress", "neighbours")
        }
        self.words_read = 0
        self.loss = 0.0
        self.examples = 0.0
        self._take_frame(0.0)
        self.started = time.perf_counter()

    def record(self, finished: Round, loss: float = 0.0, examples: float = 0.0) -> None:
        """Note a round, with its summed loss over so many examples, and report progress."""
        self.words_read += finished.words
        self.loss += loss
        self.examples += examples
        done = finished.after
        point = int(done * LOSS_POINTS) > int(finished.before * LOSS_POINTS)
        if self.examples and (point or not self.info["loss"]):
            self.info["loss"].append(round(self.loss / self.examples, 4))
            self.info["loss_progress"].append(round(done, 4))
            self.loss = self.examples = 0.0
        if np.any((finished.before < FRAMES) & (done >= FRAMES)):
            self._take_frame(done)
        self.progress(done, "Training", words_per_second=self.speed, **self.info)

    @property
    def speed(self) -> int:
        return round(self.words_read / (time.perf_counter() - self.started))

    def _take_frame(self, done: float) -> None:
        vectors = self.vectors_of(self.rows)
        vectors = vectors - vectors.mean(axis=0)
        self.snapshots.append(vectors[:SNAPSHOT_WORDS].astype(np.float16))
        unit = unit_rows(vectors)
        frame = {}
        for row, place in zip(self.watched, np.searchsorted(self.rows, self.watched), strict=True):
            # Not a matrix product: BLAS threads would go on spinning beside the trainer's.
            nearest = np.argsort(-np.einsum("ij,j->i", unit, unit[place]))[: NEIGHBOURS + 1]
            others = self.rows[nearest[nearest != place][:NEIGHBOURS]]
            frame[self.words[row]] = [self.words[other] for other in others]
        self.info["snapshot_progress"].append(round(done, 4))
        self.info["neighbours"].append(frame)
