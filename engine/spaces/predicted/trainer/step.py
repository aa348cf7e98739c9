"""One training step, for four neighbouring words at once.

    hidden = the mean of the linked inputs[sources]       (4 x dim)
    scores = outputs[targets] @ hidden.T                  (targets x 4)
    errors = rate * (wanted - shown * sigmoid(scores))
    inputs[sources] += links @ errors.T @ outputs[targets]
    outputs[targets] += errors @ hidden

`links[s, i]` is 1 where source s is part of hidden vector i. `shown[t, i]` counts how often
target t is put to hidden vector i, and `wanted[t, i]` how often it is the right answer.
"""

from typing import NamedTuple

import numpy as np

from lexiscope.engine.compiling import compiled
from lexiscope.engine.spaces.predicted.trainer.lanes import (
    WIDE,
    aligned_zeros,
    copysign,
    larger,
    load,
    load_wide,
    store,
    total,
    zero,
    zero_wide,
)
from lexiscope.engine.spaces.predicted.trainer.products import (
    GROUP,
    Floats,
    Lanes,
    Rows,
    add,
    combine,
    inlined,
    score,
)


class Batch(NamedTuple):
    """The working memory of a step."""

    sources: Rows
    links: Floats
    targets: Rows
    wanted: Floats
    shown: Floats
    spare: Floats
    hidden: Floats
    gradient: Floats


def empty_batch(rows: int, dim: int) -> Batch:
    """Room for so many sources and targets."""
    sources, targets = np.zeros((2, rows + WIDE, 2), np.int64)
    links, wanted, shown, spare = aligned_zeros(4, GROUP * (rows + WIDE))
    hidden, gradient = aligned_zeros(2, GROUP, dim)
    return Batch(sources, links, targets, wanted, shown, spare, hidden, gradient)


@inlined
def magnitude(x: Lanes) -> Lanes:
    return larger(x, 0 - x)


@inlined
def sigmoid_and_softplus(x: Lanes) -> tuple[Lanes, Lanes]:
    """1 / (1 + exp(-x)) and log(1 + exp(x)) by series, right to about five decimal places."""
    size = magnitude(x)
    y = size * (1 / 16)
    square = y * y
    grown = 1 + y + square * (1 / 2 + y * (1 / 6) + square * (1 / 24 + y * (1 / 120)))
    for _ in range(4):
        grown = grown * grown  # ends as exp(|x|)
    z = 1 / (1 + 2 * grown)
    square = z * z
    tail = z * (2 + square * (2 / 3 + square * (2 / 5 + square * (2 / 7))))  # log(1 + exp(-|x|))
    return 0.5 + copysign(0.5 - 1 / (1 + grown), x), 0.5 * (x + size) + tail


@inlined
def compare(scores: Floats, count: int, wanted: Floats, shown: Floats, rate: float) -> float:
    """Turn the scores into errors, in place, and return the loss."""
    loss = zero_wide()
    for at in range(0, GROUP * count, WIDE):
        x, right, asked = load_wide(scores, at), load_wide(wanted, at), load_wide(shown, at)
        sigmoid, softplus = sigmoid_and_softplus(x)
        store(scores, at, rate * (right - asked * sigmoid))
        loss += asked * softplus - right * x
    return total(loss)


@inlined
def normalise(links: Floats, count: int, shares: Floats) -> None:
    """Divide each column by its sum, so that a hidden vector is a mean."""
    column_sums = zero()
    for r in range(count):
        column_sums += load(links, GROUP * r)
    scale = 1 / larger(column_sums, 1e-9)
    for r in range(count):
        store(shares, GROUP * r, load(links, GROUP * r) * scale)


@compiled(forceinline=True, error_model="numpy")
def step(
    inputs: Floats, outputs: Floats, batch: Batch, n_sources: int, n_targets: int, rate: float
) -> float:
    """Update both layers in place; the loss before the update."""
    sources, links, targets, wanted, shown, spare, hidden, gradient = batch
    # Rows go in twos, so an odd one gets a partner that counts for nothing.
    sources[n_sources, 0], targets[n_targets, 0] = sources[0, 0], targets[0, 0]
    store(links, GROUP * n_sources, zero())
    store(wanted, GROUP * n_targets, zero_wide())
    store(shown, GROUP * n_targets, zero_wide())

    normalise(links, n_sources, spare)
    combine(inputs, sources, n_sources, spare, hidden)
    score(outputs, targets, n_targets, hidden, spare)
    loss = compare(spare, n_targets, wanted, shown, rate)
    combine(outputs, targets, n_targets, spare, gradient)
    add(outputs, targets, n_targets, spare, hidden)
    add(inputs, sources, n_sources, links, gradient)
    return loss


def one_step(
    inputs: Floats,
    outputs: Floats,
    sources: list[int],
    positives: list[int],
    negatives: list[int],
    rate: float,
) -> tuple[Floats, Floats, float]:
    """The kernel's step for one example: new input weights, new output weights and the loss.

    The hidden vector is the mean of the `sources`: one word for skip-gram, the context for CBOW.
    """
    rows = [*positives, *negatives]
    if not all(0 <= row < len(inputs) for row in [*sources, *rows]):
        raise IndexError("A word is not a row of the weights.")
    dim = inputs.shape[1]
    layers = aligned_zeros(2, *inputs.shape)
    layers[..., :dim] = inputs, outputs
    batch = empty_batch(max(len(sources), len(rows)), dim)
    batch.sources[: len(sources), 0] = np.multiply(sources, layers.shape[2])
    batch.targets[: len(rows), 0] = np.multiply(rows, layers.shape[2])
    batch.links[::GROUP][: len(sources)] = 1
    batch.wanted[::GROUP][: len(positives)] = 1
    batch.shown[::GROUP][: len(rows)] = 1
    loss = step(layers[0], layers[1], batch, len(sources), len(rows), rate)
    return layers[0, :, :dim], layers[1, :, :dim], loss
