"""Training an LSTM: first weights, batches of sentences, and Adam."""

from collections.abc import Iterator, Sequence
from copy import deepcopy

import numpy as np

from lexiscope.engine.analysis.sequences import lstm
from lexiscope.engine.analysis.sequences.lstm import NO_TARGET, Floats, Ids, Weights
from lexiscope.engine.analysis.sequences.sentences import END
from lexiscope.engine.fingerprint import fields_of
from lexiscope.engine.progress import Progress, quiet

CELLS = 64
BATCH_WORDS = 512
WORDS_TO_READ = 600_000  # in all passes together, which is what bounds the time
MOST_PASSES = 6
FEWEST_STEPS = 120
DRAWN_WORDS = 200
RATE = 0.015
DECAY = 0.1


def first_weights(counts: Floats, cells: int, random: np.random.Generator) -> Weights:
    """It starts by guessing words as often as they occur, and by forgetting little."""

    def noise(rows: int, columns: int, spread: float) -> Floats:
        return spread * random.standard_normal((rows, columns), np.float32)

    gate_bias = np.zeros(4 * cells, np.float32)
    gate_bias[:cells] = 1
    return Weights(
        vectors=noise(len(counts), cells, 0.1),
        word_bias=np.log((counts + 0.5) / counts.sum()).astype(np.float32),
        from_word=noise(cells, 4 * cells, cells**-0.5),
        from_hidden=noise(cells, 4 * cells, 0.5 * cells**-0.5),
        gate_bias=gate_bias,
    )


class Adam:
    """Moves each weight by its recent slope, over the recent size of that slope."""

    def __init__(self, weights: Weights) -> None:
        self.weights = fields_of(weights)
        self.means = {name: np.zeros_like(array) for name, array in self.weights.items()}
        self.squares = deepcopy(self.means)
        self.steps = 0

    def update(self, gradients: Weights, rate: float) -> None:
        self.steps += 1
        size = rate * (1 - 0.99**self.steps) ** 0.5 / (1 - 0.8**self.steps)
        for name, gradient in fields_of(gradients).items():
            gradient = gradient + 1e-15  # numbers that fade to nothing slow the processor
            mean, square = self.means[name], self.squares[name]
            mean += 0.2 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            self.weights[name] *= 1 - DECAY * rate
            self.weights[name] -= size * mean / (np.sqrt(square) + 1e-5)


def padded(sentences: Sequence[Ids]) -> tuple[Ids, Ids]:
    """The words to read, which start with END, and the word that follows each."""
    shape = (max(map(len, sentences)) + 1, len(sentences))
    words = np.full(shape, END)
    targets = np.full(shape, NO_TARGET)
    for column, sentence in enumerate(sentences):
        words[1 : len(sentence) + 1, column] = sentence
        targets[: len(sentence), column] = sentence
        targets[len(sentence), column] = END
    return words, targets


def batches(sentences: Sequence[Ids]) -> Iterator[tuple[Ids, Ids]]:
    """Sentences of like length go together, so that little is padding."""
    batch: list[Ids] = []
    for sentence in sorted(sentences, key=len):
        batch.append(sentence)
        if len(batch) * (len(sentence) + 1) >= BATCH_WORDS:
            yield padded(batch)
            batch = []
    if batch:
        yield padded(batch)


def perplexity(weights: Weights, sentences: Sequence[Ids]) -> float:
    """Over every word and every sentence's end, with the full softmax."""
    logs = []
    for words, targets in batches(sentences):
        scored = targets != NO_TARGET
        chances = lstm.next_chances(weights, lstm.read(weights, words).hidden[scored])
        logs.append(np.log(chances[np.arange(len(chances)), targets[scored]], dtype=float))
    return float(np.exp(-np.concatenate(logs).mean()))


def train_lstm(
    sentences: Sequence[Ids],
    checks: Sequence[Ids],
    size: int,
    seed: int,
    progress: Progress = quiet,
) -> tuple[Weights, int]:
    """The weights after the pass that did best on the `checks`, and that pass's number."""
    random = np.random.default_rng(seed)
    counts = np.bincount(np.concatenate(sentences), minlength=size)
    counts[END] = len(sentences)
    weights = first_weights(counts, CELLS, random)
    optimiser = Adam(weights)
    prepared = list(batches(sentences))
    passes = int(np.clip(WORDS_TO_READ // counts.sum(), 1, MOST_PASSES))
    passes = max(passes, FEWEST_STEPS // len(prepared))
    best, lowest = (weights, passes), np.inf
    for number in range(1, passes + 1):
        for batch in random.permutation(len(prepared)):
            done = optimiser.steps / (passes * len(prepared))
            progress(done, f"Training the LSTM, pass {number} of {passes}")
            words, targets = prepared[batch]
            choices, offsets = _drawn_choices(targets, counts, random)
            _, gradients = lstm.loss_and_gradients(weights, words, targets, choices, offsets)
            optimiser.update(gradients, RATE * min(1, 2 * (1 - done)))
        if checks and (score := perplexity(weights, checks)) < lowest:
            best, lowest = (deepcopy(weights), number), score
    return best


def _drawn_choices(targets: Ids, counts: Ids, random: np.random.Generator) -> tuple[Ids, Floats]:
    """A sampled softmax: the batch's own targets and a few others stand for the vocabulary."""
    wanted = targets[targets != NO_TARGET]
    share_drawn = min(1, DRAWN_WORDS / len(counts))
    chosen = random.random(len(counts)) < share_drawn
    chosen[wanted] = True
    choices = np.flatnonzero(chosen)
    chance_absent = (1 - share_drawn) * (1 - counts[choices] / counts.sum()) ** len(wanted)
    return choices, -np.log(1 - chance_absent).astype(np.float32)
