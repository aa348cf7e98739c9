"""GloVe (Pennington, Socher and Manning 2014): dot products fitted to log co-occurrence counts."""

from dataclasses import replace

import numpy as np

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.costs import Cost
from lexiscope.engine.errors import Refusal
from lexiscope.engine.progress import Progress, portion
from lexiscope.engine.spaces.counted.cooccurrence import (
    check_contexts,
    cooccurrence,
    counting_cost,
    expected_cells,
)
from lexiscope.engine.spaces.factorised.svd import factorised_defaults
from lexiscope.engine.spaces.limits import CORES, in_parallel
from lexiscope.engine.spaces.method import (
    DIM,
    EPOCHS,
    MIN_COUNT,
    PHRASES,
    SEED,
    THREADS,
    WINDOW,
    Method,
    Setting,
    Settings,
    frequent_words,
    vocabulary_size,
)
from lexiscope.engine.spaces.space import Space

PASSES = replace(EPOCHS, help="How many times the counts are read.")
ALPHA = Setting("alpha", "Learning rate", "The size of the first steps.", float, 1e-5, 1)
X_MAX = Setting("x_max", "Count cap", "Pairs seen this often get the full weight.", float, 1, 10**4)


def build(corpus: Corpus, settings: Settings, progress: Progress) -> Space:
    from lexiscope.engine.spaces.factorised import glove_steps as steps
    from lexiscope.engine.spaces.predicted.trainer.lanes import aligned_zeros

    size = vocabulary_size(corpus, settings["min_count"])
    dim = settings["dim"]
    nearness = 1 / np.arange(1, settings["window"] + 1)
    counts = cooccurrence(corpus, size, nearness, portion(progress, 0, 0.1))
    progress(0.1, "Preparing the trainer")
    weights = np.minimum(1, counts.data / np.float32(settings["x_max"])) ** np.float32(0.75)
    cells, bounds = steps.deal(
        counts.indptr, counts.indices, np.log(counts.data), weights, settings["seed"]
    )
    blocks = np.split(cells, bounds[1:-1])
    del counts, weights

    random = np.random.default_rng(settings["seed"])
    vectors = aligned_zeros(2, size, dim)  # of words, then of contexts
    vectors[..., :dim] = (random.random((2, size, dim), np.float32) - 0.5) / dim
    state = np.tile(np.array([0, 1, 1], np.float32), (2, size, 1))

    def train(block: int) -> float:
        return float(steps.train_block(blocks[block], *vectors, *state, settings["alpha"]))

    groups = np.arange(steps.GROUPS)
    epochs = settings["epochs"]
    threads = settings["threads"]
    losses: list[float] = []
    for epoch in range(epochs):
        loss = 0.0
        for done, shift in enumerate(random.permutation(groups)):
            share = (epoch + done / len(groups)) / epochs
            progress(0.15 + 0.85 * share, f"Epoch {epoch + 1} of {epochs}")
            apart = groups * len(groups) + (groups + shift) % len(groups)
            loss += sum(in_parallel(train, apart, threads))
        losses.append(loss / len(cells))
        if not np.isfinite(loss):
            raise Refusal(f"Training diverged. Use a learning rate of {settings['alpha'] / 4:g}.")
    summed = vectors[0, :, :dim] + vectors[1, :, :dim]
    info = {"loss": losses, "loss_progress": [(epoch + 1) / epochs for epoch in range(epochs)]}
    return Space(corpus.words[:size], summed, counts=corpus.counts[:size], info=info)


def defaults(corpus: Corpus) -> Settings:
    shared = factorised_defaults(corpus)
    return shared | {
        "dim": min(100, shared["dim"]),
        "window": 20,
        "epochs": 15,
        "alpha": 0.15,
        "x_max": 3.0,
        "threads": CORES if len(corpus.tokens) >= 30_000 else 1,
    }


def cost(corpus: Corpus, settings: Settings) -> Cost:
    counting = counting_cost(corpus, settings)
    steps = expected_cells(corpus, settings) * settings["epochs"]
    weights = frequent_words(corpus, settings["min_count"]) * settings["dim"]
    return Cost(
        seconds=1 + counting.seconds + 3e-10 * steps * (settings["dim"] + 50),
        bytes=counting.bytes + 20 * weights,
    )


GLOVE = Method(
    "Fit each pair's dot product to the logarithm of how often the two words meet.",
    r"J = \sum_{i,j} f(X_{ij}) \left(w_i \cdot c_j + b_i + \tilde b_j - \ln X_{ij}\right)^2, "
    r"\quad f(x) = \min\left(1, x / x_{\max}\right)^{3/4}",
    (DIM, WINDOW, PASSES, MIN_COUNT, ALPHA, X_MAX, THREADS, SEED, PHRASES),
    defaults,
    build,
    check_contexts,
    cost,
)
