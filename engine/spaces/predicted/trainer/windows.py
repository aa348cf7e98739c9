"""From text to steps: drop frequent words, slide the window, and deal the negatives.

Four neighbouring centre words make one step and share its negatives. Each true pair still meets
`negative` negatives' worth of push, so the expected gradient is word2vec's.
"""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from lexiscope.engine.compiling import compiled
from lexiscope.engine.spaces.predicted.trainer.expand import Lists, enter_parts, enter_paths
from lexiscope.engine.spaces.predicted.trainer.lanes import (
    larger,
    load,
    smaller,
    spread,
    store,
    total,
    zero,
)
from lexiscope.engine.spaces.predicted.trainer.products import GROUP, Floats, Lanes, Rows, inlined
from lexiscope.engine.spaces.predicted.trainer.step import Batch, magnitude, step

AHEAD = 16  # how many words early a row is fetched from memory
SPAN = 14  # context words in one skip-gram step; a wider window takes several steps
SHARED, SHARED_BY_CBOW = 8, 2.5  # examples to one set of negatives; with more, quality falls


class Text(NamedTuple):
    """What every thread reads. `keep` is 0 for a word outside the vocabulary.

    A skip-gram word can have `parts` in the input layer, or `paths` in place of negatives.
    """

    tokens: NDArray[np.int32]
    offsets: Rows
    keep: Floats
    deck: NDArray[np.int32]
    window: int
    negative: int
    cbow: bool
    parts: Lists = Lists.of([])
    paths: Lists = Lists.of([])


def batch_rows(text: Text) -> int:
    """At least as many sources or targets as a step can have."""
    targets = 2 * text.window + GROUP + text.negative * (SPAN * GROUP // SHARED + 1)
    return max(targets, GROUP * text.parts.longest, SPAN * text.paths.longest)


@inlined
def advance(state: np.uint64) -> tuple[np.uint64, float]:
    """Knuth's linear congruential generator: its next state, and a number from 0 up to 1."""
    state = state * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return state, np.int64(state >> np.uint64(40)) / 2**24


@inlined
def enter(rows: Rows, slot: int, words: Rows, at: int, width: int) -> None:
    """Put a word in the batch, beside one that will be needed soon."""
    rows[np.uint64(slot), 0] = words[np.uint64(at)] * width
    rows[np.uint64(slot), 1] = words[np.uint64(at + AHEAD)] * width


@njit(error_model="numpy")
def subsample(text: Text, passages: Rows, state: np.uint64) -> tuple[Rows, Floats, int]:
    """The words that are kept, their places, and how many they are.

    Places count words, and leap further than the window from one document to the next.
    """
    tokens, offsets, keep = text.tokens, text.offsets, text.keep
    room = AHEAD + GROUP
    for p in range(len(passages)):
        room += passages[p, 1] - passages[p, 0]
    words, places = np.empty(room, np.int64), np.empty(room, np.float32)
    kept = leaps = 0
    for p in range(len(passages)):
        start, end, document = passages[p, 0], passages[p, 1], passages[p, 2]
        while start < end:
            document += 1
            stop = min(end, offsets[document])
            for at in range(start, stop):
                state, chance = advance(state)
                word = np.uint32(tokens[np.uint64(at)])
                words[np.uint64(kept)], places[np.uint64(kept)] = word, kept + leaps
                kept += chance < keep[word]
            leaps += text.window * (stop > start)
            start = stop
    for at in range(kept, kept + AHEAD + GROUP):
        leaps += text.window
        words[at], places[at] = 0, at + leaps
    return words, places, kept


@inlined
def enter_near(
    rows: Rows, matrix: Floats, words: Rows, places: Floats, start: int, count: int,
    width: int, centres: Lanes, limit: int, slope: float,
) -> Lanes:  # fmt: skip
    """Enter context words, weighted by their distance from each centre; each centre's total."""
    found = zero()
    for j in range(count):
        enter(rows, j, words, start + j, width)
        distance = magnitude(spread(places, start + j) - centres)
        weight = larger(0, smaller(smaller(distance, 1), (limit - distance) * slope))
        store(matrix, GROUP * j, weight)
        found += weight
    return found


@compiled(nogil=True, error_model="numpy")
def learn(
    inputs: Floats, outputs: Floats, batch: Batch, text: Text, passages: Rows, rate: float,
    seed: int,
) -> tuple[float, float, float]:  # fmt: skip
    """Train on passages (start, end, first document); the loss, examples and row products."""
    state, _ = advance(np.uint64(seed))
    words, places, length = subsample(text, passages, state)
    state, chance = advance(~state)
    deck, width, cbow = text.deck, inputs.shape[1], text.cbow
    card = int(chance * len(deck))
    sources, links, targets, wanted, shown, _, _, _ = batch
    # CBOW predicts the centre from the context, and skip-gram the context from the centre.
    contexts, centres = (sources, targets) if cbow else (targets, sources)
    near, same = (links, wanted) if cbow else (wanted, links)
    shared = SHARED_BY_CBOW if cbow else SHARED
    slots = np.zeros(len(text.paths.bounds) - 1, np.int64)
    loss = examples = products = 0.0
    for first in range(0, length, GROUP):
        # CBOW draws its reach. Skip-gram weights each word by the chance of being in reach.
        state, chance = advance(state)
        reach, slope = (
            (1 + int(chance * text.window), 1.0) if cbow else (text.window, 1 / text.window)
        )
        last = min(first + GROUP, length) - 1
        low, high = max(0, first - reach), min(length, last + 1 + reach)
        while places[low] < places[first] - reach:
            low += 1
        while places[high - 1] > places[last] + reach:
            high -= 1
        here = load(places, first)
        for start in range(low, high, high - low if cbow else SPAN):
            count = high - low if cbow else min(SPAN, high - start)
            found = enter_near(
                contexts, near, words, places, start, count, width, here, reach + 1, slope
            )
            found = smaller(found, 1) if cbow else found
            pairs = total(found)
            if pairs == 0:
                continue
            for i in range(GROUP):
                enter(centres, i, words, first + i, width)
                itself = larger(0, 1 - magnitude(spread(places, first + i) - here))
                store(same, GROUP * i, itself * found if cbow else itself)

            n_sources, n_true = (count, GROUP) if cbow else (GROUP, count)
            if len(text.parts.entries):
                n_sources = enter_parts(batch, text.parts, words, first, width)
            if len(slots):
                n_true = enter_paths(batch, text.paths, slots, words, start, count, width)
            else:
                for t in range(n_true):
                    store(shown, GROUP * t, load(wanted, GROUP * t))
            drawn = int(np.ceil(pairs * text.negative / shared - 1e-4))
            for t in range(n_true, n_true + drawn):
                card = card + 1 if card + 1 + AHEAD < len(deck) else 0
                enter(targets, t, deck, card, width)
                store(wanted, GROUP * t, zero())
                store(shown, GROUP * t, found * (text.negative / drawn))

            loss += step(inputs, outputs, batch, n_sources, n_true + drawn, rate)
            examples += pairs
            products += GROUP * (2 * n_sources + 3 * (n_true + drawn))
    return loss, examples, products
