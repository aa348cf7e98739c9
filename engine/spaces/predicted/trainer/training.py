"""The training loop: threads read a round of text each, merge what they learnt, and go on."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.progress import Progress
from lexiscope.engine.spaces.method import Settings
from lexiscope.engine.spaces.predicted.monitor import Monitor
from lexiscope.engine.spaces.predicted.trainer.expand import Lists
from lexiscope.engine.spaces.predicted.trainer.layer import Layer, empty_layer
from lexiscope.engine.spaces.predicted.trainer.sampling import keep_probability, negative_deck
from lexiscope.engine.spaces.predicted.trainer.schedule import (
    GROWTH,
    SLOW_GROWTH,
    Round,
    most_passages,
    rounds,
)
from lexiscope.engine.spaces.predicted.trainer.share import REUSE, Text, most_rows
from lexiscope.engine.spaces.predicted.trainer.team import Team

SLACK = 1.05
MANY_WORDS = 500


class Trainer:
    """Row `i` of the weights belongs to `corpus.words[i]`; a word whose count is 0 is not read.

    `weights` holds the input layer, then the output layer. With `parts`, a skip-gram word is
    instead the mean of the input rows that it lists there; with `paths`, the output rows are the
    nodes of a tree. In both layers the busiest rows come first.
    """

    def __init__(
        self,
        corpus: Corpus,
        counts: NDArray[np.int64],
        settings: Settings,
        cbow: bool,
        parts: Sequence[Sequence[int]] = (),
        paths: Sequence[Sequence[int]] = (),
    ) -> None:
        self.corpus = corpus
        self.settings = settings
        self.size = len(counts)
        self.random = np.random.default_rng(settings["seed"])
        window = settings["window"]
        negative = settings.get("negative", 0)
        dim = settings["dim"]
        keep = np.zeros(len(corpus.words), np.float32)
        read = np.flatnonzero(counts)
        keep[read] = keep_probability(counts[read] / counts.sum(), settings["sample"])
        deck = negative_deck(counts)
        tokens = read_only(corpus.tokens, np.int32)
        offsets = read_only(corpus.offsets, np.int64)
        self.threads = settings["threads"]
        self.text = Text(
            tokens,
            offsets,
            keep,
            deck,
            int(window),
            int(negative),
            cbow,
            parts=Lists.of(parts),
            paths=Lists.of(paths),
            most_passages=most_passages(int(self.threads), cbow),
            reuse=1 if parts else REUSE,  # fastText would lose quality by it, and gain no time
        )
        entries, bounds = self.text.parts
        self.parts = csr_array((np.ones(len(entries), "f"), entries, bounds)) if parts else None
        self.growth = SLOW_GROWTH if parts or paths else GROWTH
        input_rows = self.size if self.parts is None else self.parts.shape[1]
        self.layers = [empty_layer(height, dim, 1, 0) for height in (input_rows, self.size)]
        # Large output weights get learning going, where there are enough words for their noise to
        # average out. The inputs, which become the vectors, start tiny.
        large = min(1, self.size / MANY_WORDS) / math.sqrt(dim)
        for start, size in zip(self.weights, (1 / dim, large), strict=True):
            start[:] = (2 * self.random.random(start.shape, np.float32) - 1) * size
        self.operations = 0  # multiplications and additions in the matrix products

    @property
    def weights(self) -> list[NDArray[np.float32]]:
        return [
            layer.weights[: layer.where.shape[1], : self.settings["dim"]] for layer in self.layers
        ]

    def train(self, progress: Progress) -> Monitor:
        """Train `weights` from the values that they have.

        A rate so high that the network does worse than an untrained one is halved until it works.
        """
        rate = self.settings["alpha"]
        first = self.layers
        self.layers = []
        for start, used in zip(first, most_rows(self.text), strict=True):
            height, width = start.weights.shape
            self.layers.append(empty_layer(height, width, self.threads, used))
        while True:
            for layer, start in zip(self.layers, first, strict=True):
                layer.weights[: len(start.weights)] = start.weights
            watch = self.settings["watch"]
            monitor = Monitor(self.corpus, self.size, watch, self.vectors_of, progress)
            if self._converges(first, rate, monitor):
                break
            rate /= 2
        for layer, result in zip(self.layers, first, strict=True):
            result.weights[:] = layer.weights[: len(result.weights)]
        self.layers = first  # which frees the threads' copies
        if rate < self.settings["alpha"]:
            monitor.notes.append(f"The learning rate was lowered to {rate:.3g} to stay stable.")
        return monitor

    def vectors_of(self, words: NDArray[np.intp]) -> NDArray[np.float32]:
        if self.parts is None:
            return self.weights[0][words]
        parts = self.parts[words]
        sums = parts @ self.layers[0].weights[: parts.shape[1]]
        return sums[:, : self.settings["dim"]] / parts.sum(axis=1)[:, None]

    def _converges(self, first: list[Layer], rate: float, monitor: Monitor) -> bool:
        choices = math.log2(self.size) if self.text.paths.longest else 1 + self.text.negative
        guessing = choices * math.log(2)
        epochs = self.settings["epochs"]
        longest = self.text.most_passages
        schedule = rounds(self.corpus, epochs, self.threads, self.random, self.growth, longest)
        with Team(self.layers, self.text) as team:
            for current in schedule:
                seeds = np.array(self.random.integers(2**63, size=self.threads), np.uint64)
                now = rate * (1 - (current.before + current.after) / 2)
                loss, examples, products = team.read(current.passages, now, seeds)
                if not loss <= SLACK * guessing * examples:
                    untrained = self._untrained_loss(first, current, seeds)
                    if not loss <= SLACK * untrained:
                        return False
                self.operations += 2 * int(products) * self.settings["dim"]
                monitor.record(current, float(loss), float(examples))
        return True

    def _untrained_loss(
        self, first: list[Layer], current: Round, seeds: NDArray[np.uint64]
    ) -> float:
        """The loss of the very same examples under the starting weights."""
        loss = 0.0
        with Team(first, self.text) as alone:
            for thread in range(min(self.threads, len(current.passages))):
                passages = current.passages[thread :: self.threads]
                loss += alone.read(passages, 0.0, seeds[thread : thread + 1])[0]
        return loss


def read_only(array: NDArray, dtype: type) -> NDArray:
    """Numba compiles afresh for each kind of array, so stored and new corpora must look alike."""
    view: NDArray = np.ascontiguousarray(array, dtype).view()
    view.flags.writeable = False
    return view
