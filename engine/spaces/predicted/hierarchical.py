"""Skip-gram with a hierarchical softmax (Morin and Bengio 2005; Mikolov et al. 2013)."""

import heapq

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.progress import Progress
from lexiscope.engine.spaces.method import Method, Settings, vocabulary_size
from lexiscope.engine.spaces.predicted.model import as_space, shared_direction
from lexiscope.engine.spaces.predicted.settings import (
    COMMON,
    check_fit,
    common_defaults,
    default_epochs,
    training_cost,
)
from lexiscope.engine.spaces.space import Space


def huffman_paths(counts: list[int]) -> list[list[int]]:
    """Each word's way down the tree, as 2 x node + turn. The busiest node, the root, is 0."""
    size = len(counts)
    forks = []
    heap = sorted((count, word) for word, count in enumerate(counts))
    for joined in range(size, 2 * size - 1):
        left_count, left = heapq.heappop(heap)
        right_count, right = heapq.heappop(heap)
        heapq.heappush(heap, (left_count + right_count, joined))
        forks.append((joined, (left, right)))
    paths: list[list[int]] = [[]] * (2 * size - 1)
    for node, (joined, children) in enumerate(reversed(forks)):
        for turn, child in enumerate(children):
            paths[child] = [*paths[joined], 2 * node + turn]
    return paths[:size]


def defaults(corpus: Corpus) -> Settings:
    epochs = default_epochs(corpus, 15, 8, 5, 3, 1)
    return common_defaults(corpus) | {"epochs": epochs, "alpha": 0.04}


def build(corpus: Corpus, settings: Settings, progress: Progress) -> Space:
    progress(0, "Preparing the trainer")
    from lexiscope.engine.spaces.predicted.trainer.training import Trainer

    counts = corpus.counts[: vocabulary_size(corpus, settings["min_count"], at_least=2)]
    trainer = Trainer(corpus, counts, settings, cbow=False, paths=huffman_paths(counts.tolist()))
    monitor = trainer.train(progress)
    inputs = trainer.weights[0]
    return as_space(corpus, inputs, shared_direction(inputs, settings), monitor)


HIERARCHICAL = Method(
    "Skip-gram that finds each context word by a path of yes-or-no choices down a Huffman tree.",
    r"p(o \mid c) = \prod_{n \in \mathrm{path}(o)} \sigma(\pm\, u_n \cdot v_c)",
    COMMON,
    defaults,
    build,
    check_fit,
    training_cost,
)
