"""One step of word2vec, written to be read. The fast trainer makes the same update."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


class Guess(NamedTuple):
    """`gradient` is the loss's, for the hidden vector. The last three have a number a target."""

    loss: float
    hidden: Floats
    gradient: Floats
    scores: Floats
    predicted: Floats
    errors: Floats


def windows(length: int, window: int) -> Iterator[tuple[int, list[int]]]:
    """Each place in a sentence, with the places up to `window` words either side of it."""
    for centre in range(length):
        reach = range(max(0, centre - window), min(length, centre + window + 1))
        yield centre, [place for place in reach if place != centre]


def sigmoid(scores: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(scores / 2)


def guess(sources: Floats, targets: Floats, answer: int, softmax: bool) -> Guess:
    """Score the `targets` rows against the mean of the `sources` rows. Row `answer` is right."""
    hidden = sources.sum(axis=0) / len(sources)
    scores = targets @ hidden
    wanted = np.arange(len(targets)) == answer
    if softmax:
        log_total = np.logaddexp.reduce(scores)
        predicted, loss = np.exp(scores - log_total), log_total - scores[answer]
    else:
        predicted, loss = sigmoid(scores), np.logaddexp(0, scores).sum() - scores[answer]
    errors = wanted - predicted
    return Guess(float(loss), hidden, -errors @ targets, scores, predicted, errors)


def learn(
    inputs: Floats,
    outputs: Floats,
    sources: list[int],
    targets: list[int],
    answer: int,
    rate: float,
    softmax: bool = False,
) -> Guess:
    """Guess, then move both layers downhill, in place. The targets are different rows.

    As in word2vec, each of CBOW's sources gets the whole of the hidden vector's gradient.
    """
    result = guess(inputs[sources], outputs[targets], answer, softmax)
    outputs[targets] += rate * result.errors[:, None] * result.hidden
    for source in sources:
        inputs[source] -= rate * result.gradient
    return result
