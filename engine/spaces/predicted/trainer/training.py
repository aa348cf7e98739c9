"""The training loop: threads read a round of text each, merge what they learnt, and go on."""

import math
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.progress import Progress
from lexiscope.engine.spaces.method import Settings
from lexiscope.engine.spaces.predicted.monitor import Monitor
from lexiscope.engine.spaces.predicted.trainer.expand import Lists
from lexiscope.engine.spaces.predicted.trainer.lanes import aligned_zeros
from lexiscope.engine.spaces.predicted.trainer.merge import merge, rows_due
from lexiscope.engine.spaces.predicted.trainer.sampling import keep_probability, negative_deck
from lexiscope.engine.spaces.predicted.trainer.schedule import ROUND_WORDS, Round, rounds
from lexiscope.engine.spaces.predicted.trainer.step import empty_batch
from lexiscope.engine.spaces.predicted.trainer.windows import Text, batch_rows, learn

SLACK = 1.05
MANY_WORDS = 500


class Trainer:
    """Row `i` of the weights belongs to `corpus.words[i]`; a word whose count is 0 is not read.

    `start` and `weights` each hold the input layer, then the output layer. With `parts`, a
    skip-gram word is instead the mean of the input rows that it lists there; with `paths`,
    the output rows are the nodes of a tree. In both layers the busiest rows come first.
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
        lists = Lists.of(parts), Lists.of(paths)
        self.text = Text(tokens, offsets, keep, deck, int(window), int(negative), cbow, *lists)
        entries, bounds = self.text.parts
        self.parts = csr_array((np.ones(len(entries), "f"), entries, bounds)) if parts else None
        self.threads = range(settings["threads"])
        self.batches = [empty_batch(batch_rows(self.text), dim) for _ in self.threads]
        input_rows = self.size if self.parts is None else self.parts.shape[1]
        heights = (input_rows, self.size)
        self.first = [aligned_zeros(rows, dim) for rows in heights]
        self.agreed = [aligned_zeros(rows, dim) for rows in heights]
        self.copies = [aligned_zeros(len(self.threads), rows, dim) for rows in heights]
        self.start = [layer[:, :dim] for layer in self.first]
        self.weights = [layer[:, :dim] for layer in self.agreed]
        # Large output weights get learning going, where there are enough words for their noise to
        # average out. The inputs, which become the vectors, start tiny.
        large = min(1, self.size / MANY_WORDS) / math.sqrt(dim)
        for layer, size in zip(self.start, (1 / dim, large), strict=True):
            layer[:] = (2 * self.random.random(layer.shape, np.float32) - 1) * size
        self.operations = 0  # multiplications and additions in the matrix products

    def train(self, progress: Progress) -> Monitor:
        """Train from `start`, leaving the result in `weights`.

        A rate so high that the network does worse than an untrained one is halved until it works.
        """
        rate = self.settings["alpha"]
        while True:
            for first, agreed, copies in zip(self.first, self.agreed, self.copies, strict=True):
                agreed[:] = copies[:] = first
            watch = self.settings["watch"]
            monitor = Monitor(self.corpus, self.size, watch, self.vectors_of, progress)
            if self._converges(rate, monitor):
                break
            rate /= 2
        if rate < self.settings["alpha"]:
            monitor.notes.append(f"The learning rate was lowered to {rate:.3g} to stay stable.")
        return monitor

    def vectors_of(self, words: NDArray[np.intp]) -> NDArray[np.float32]:
        if self.parts is None:
            return self.weights[0][words]
        parts = self.parts[words]
        return (parts @ self.agreed[0])[:, : self.settings["dim"]] / parts.sum(axis=1)[:, None]

    def _converges(self, rate: float, monitor: Monitor) -> bool:
        choices = math.log2(self.size) if self.text.paths.longest else 1 + self.text.negative
        guessing = choices * math.log(2)
        words = ROUND_WORDS * len(self.threads)
        schedule = rounds(self.corpus, self.settings["epochs"], words, self.random)
        copies = list(zip(*self.copies, strict=True))
        untouched = [self.first] * len(self.threads)
        with ThreadPoolExecutor(len(self.threads)) as pool:

            def on_each(work: Callable[[int], Any]) -> list[Any]:
                """This thread takes a share too, since waking another is slow."""
                others = [pool.submit(work, thread) for thread in self.threads[1:]]
                return [work(0), *(other.result() for other in others)]

            for number, current in enumerate(schedule, 1):
                read = partial(self._read, current, int(self.random.integers(2**61)))
                now = rate * (1 - (current.before + current.after) / 2)
                shares = on_each(partial(read, copies, now))
                loss, examples, products = map(sum, zip(*shares, strict=True))
                if not loss <= SLACK * guessing * examples:
                    untrained = sum(read(untouched, 0.0, thread)[0] for thread in self.threads)
                    if not loss <= SLACK * untrained:
                        return False
                due = self.size if current.after == 1 else min(self.size, rows_due(number))
                on_each(partial(self._merge, due))
                self.operations += 2 * int(products) * self.settings["dim"]
                monitor.record(current, float(loss), float(examples))
        return True

    def _read(
        self, current: Round, seed: int, layers: Any, rate: float, thread: int
    ) -> tuple[float, float, float]:
        passages = current.passages[thread :: len(self.threads)].copy()
        seed = int(np.random.SeedSequence([seed, thread]).generate_state(1)[0])
        return learn(*layers[thread], self.batches[thread], self.text, passages, rate, seed)

    def _merge(self, words: int, thread: int) -> None:
        for agreed, copies in zip(self.agreed, self.copies, strict=True):
            rows = words * len(agreed) // self.size
            start, stop = (rows * part // len(self.threads) for part in (thread, thread + 1))
            merge(agreed, copies, start, stop)


def read_only(array: NDArray, dtype: type) -> NDArray:
    """Numba compiles afresh for each kind of array, so stored and new corpora must look alike."""
    view: NDArray = np.ascontiguousarray(array, dtype).view()
    view.flags.writeable = False
    return view
