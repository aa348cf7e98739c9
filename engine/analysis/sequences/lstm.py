"""A long short-term memory network, written to be read. This same code does the training.

Arrays of a batch are laid out as (place in the sentence, sentence, cell).
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.analysis.inside.network import sigmoid

Floats = NDArray[Any]
Ids = NDArray[np.int64]

NO_TARGET = -1


@dataclass(frozen=True)
class Weights:
    """A word's one vector serves both to read it and to score it as the next word."""

    vectors: Floats  # (word, cell)
    word_bias: Floats  # (word)
    from_word: Floats  # (cell, 4 gates x cell)
    from_hidden: Floats  # (cell, 4 gates x cell)
    gate_bias: Floats  # (4 gates x cell)


class State(NamedTuple):
    forget: Floats
    write: Floats
    show: Floats
    candidate: Floats
    memory: Floats
    hidden: Floats


def step(weights: Weights, word: Floats, memory: Floats, hidden: Floats) -> State:
    """Read one word's vector. `write` and `show` are the input and output gates."""
    scores = word @ weights.from_word + hidden @ weights.from_hidden + weights.gate_bias
    scores = scores.reshape(len(word), 4, -1).swapaxes(0, 1)
    forget, write, show = sigmoid(scores[:3])
    candidate = np.tanh(scores[3])
    memory = forget * memory + write * candidate
    hidden = show * np.tanh(memory)
    return State(forget, write, show, candidate, memory, hidden)


def read(weights: Weights, words: Ids) -> State:
    """The state after each word, starting from an empty memory."""
    vectors = weights.vectors[words]
    memory = hidden = np.zeros_like(vectors[0])
    states = []
    for word in vectors:
        state = step(weights, word, memory, hidden)
        memory, hidden = state.memory, state.hidden
        states.append(state)
    return State(*map(np.stack, zip(*states, strict=True)))


def softmax(scores: Floats) -> Floats:
    chances: Floats = np.exp(scores - scores.max(axis=-1, keepdims=True))
    chances /= chances.sum(axis=-1, keepdims=True)
    return chances


def next_chances(weights: Weights, hidden: Floats) -> Floats:
    """Every word's chance of coming next."""
    return softmax(hidden @ weights.vectors.T + weights.word_bias)


def loss_and_gradients(
    weights: Weights, words: Ids, targets: Ids, choices: Ids, offsets: Floats
) -> tuple[float, Weights]:
    """The mean surprise at the targets, and its slope for every weight.

    The softmax is over the sorted `choices`, which include the targets. `offsets` are added to
    their scores, to make up for how they were drawn.
    """
    states = read(weights, words)
    scored = targets != NO_TARGET
    hidden = states.hidden[scored]
    vectors = weights.vectors[choices]
    errors = softmax(hidden @ vectors.T + (weights.word_bias[choices] + offsets))
    right = np.arange(len(hidden)), np.searchsorted(choices, targets[scored])
    loss = -np.log(errors[right] + 1e-30).mean()
    errors[right] -= 1
    errors /= len(hidden)

    d_hidden = np.zeros_like(states.hidden)
    d_hidden[scored] = errors @ vectors
    d_scores = _back_through_time(weights, states, d_hidden).reshape(words.size, -1)

    d_vectors = np.zeros_like(weights.vectors)
    d_vectors[choices] = errors.T @ hidden
    cells = d_vectors.shape[1]
    entries = words.reshape(-1, 1) * cells + np.arange(cells)
    np.add.at(d_vectors.ravel(), entries.ravel(), (d_scores @ weights.from_word.T).ravel())
    d_word_bias = np.zeros_like(weights.word_bias)
    d_word_bias[choices] = errors.sum(axis=0)
    return float(loss), Weights(
        vectors=d_vectors,
        word_bias=d_word_bias,
        from_word=weights.vectors[words.ravel()].T @ d_scores,
        from_hidden=_before(states.hidden).reshape(words.size, -1).T @ d_scores,
        gate_bias=d_scores.sum(axis=0),
    )


def _back_through_time(weights: Weights, states: State, d_outputs: Floats) -> Floats:
    """The loss's slope for the gates' scores, from the last word back to the first."""
    forget, write, show, candidate, memory, _ = states
    squashed = np.tanh(memory)
    hidden_by_memory = show * (1 - squashed**2)
    slopes = [
        _before(memory) * forget * (1 - forget),
        candidate * write * (1 - write),
        squashed * show * (1 - show),
        write * (1 - candidate**2),
    ]
    d_scores: Floats = np.concatenate(slopes, axis=-1)
    to_hidden = np.ascontiguousarray(weights.from_hidden.T)
    d_memory = d_hidden = np.zeros_like(memory[0])
    for place in reversed(range(len(memory))):
        d_hidden = d_hidden + d_outputs[place]
        d_memory = d_memory + d_hidden * hidden_by_memory[place]
        d_scores[place] *= np.concatenate([d_memory, d_memory, d_hidden, d_memory], axis=-1)
        d_hidden = d_scores[place] @ to_hidden
        d_memory = d_memory * forget[place]
    return d_scores


def _before(values: Floats) -> Floats:
    """What each place was handed by the one before it."""
    return np.concatenate([np.zeros_like(values[:1]), values[:-1]])
