"""From words to steps: slide the window, and deal the negatives.

Four neighbouring centre words make one step and share its negatives. Each true pair still meets
`negative` negatives' worth of push, so the expected gradient is word2vec's.
"""

import numpy as np
from numba import njit

from lexiscope.engine.spaces.predicted.trainer.expand import enter_parts, enter_paths
from lexiscope.engine.spaces.predicted.trainer.lanes import (
    larger,
    load,
    smaller,
    spread,
    store,
    total,
    zero,
)
from lexiscope.engine.spaces.predicted.trainer.layer import Layer
from lexiscope.engine.spaces.predicted.trainer.products import (
    GROUP,
    Floats,
    Lanes,
    Rows,
    Words,
    inlined,
)
from lexiscope.engine.spaces.predicted.trainer.share import (
    AHEAD,
    LAG,
    REUSE,
    SHARED,
    SHARED_BY_CBOW,
    SPAN,
    Share,
    Text,
    advance,
    most_negatives,
)
from lexiscope.engine.spaces.predicted.trainer.step import Batch, magnitude, step


def batch_rows(text: Text) -> int:
    """At least as many sources or targets as a step can have."""
    targets = 2 * text.window + GROUP + most_negatives(text)
    return max(targets, GROUP * text.parts.longest, SPAN * text.paths.longest)


@inlined
def enter(rows: Rows, slot: int, queue: Words, at: int, width: int) -> None:
    """Put a row in the batch, beside one that will be needed soon."""
    rows[np.uint64(slot), 0] = queue[np.uint64(at)] * width
    rows[np.uint64(slot), 1] = queue[np.uint64(at + AHEAD)] * width


@inlined
def weigh_near(
    matrix: Floats, places: Floats, start: int, count: int, centres: Lanes, limit: int, slope: float
) -> Lanes:
    """Weight context words by their distance from each centre; each centre's total."""
    found = zero()
    for j in range(count):
        distance = magnitude(spread(places, start + j) - centres)
        weight = larger(0, smaller(smaller(distance, 1), (limit - distance) * slope))
        store(matrix, GROUP * j, weight)
        found += weight
    return found


@njit(error_model="numpy")
def learn(
    input_layer: Layer,
    output_layer: Layer,
    thread: int,
    batch: Batch,
    text: Text,
    share: Share,
    length: int,
    starts: int,
    rate: float,
    state: np.uint64,
) -> tuple[float, float, float]:
    """Train on the share's first `length` words; the loss, examples and row products."""
    inputs, outputs = input_layer.weights, output_layer.weights
    where_in, where_out = input_layer.where[thread], output_layer.where[thread]
    words, places, input_rows, output_rows, cards = share
    sources, links, targets, wanted, shown, _, _, _ = batch
    width = inputs.shape[1]
    cbow = text.cbow
    if cbow:  # the context predicts the centre
        contexts, near, context_rows = sources, links, input_rows
        centres, same, centre_rows = targets, wanted, output_rows
    else:  # the centre predicts the context
        contexts, near, context_rows = targets, wanted, output_rows
        centres, same, centre_rows = sources, links, input_rows
    per_pair = text.negative / (SHARED_BY_CBOW if cbow else SHARED)
    slope = 1.0 if cbow else 1 / text.window
    reach = text.window
    slots = np.zeros(len(text.paths.bounds) - 1, np.int64)
    dealt = 0
    steps = 0
    loss = examples = products = 0.0
    for first in range(0, length, GROUP):
        # CBOW draws its reach. Skip-gram weights each word by the chance of being in reach.
        if cbow:
            state, chance = advance(state)
            reach = 1 + int(chance * text.window)
        last = min(first + GROUP, length) - 1
        low = max(0, first - reach)
        high = min(length, last + 1 + reach)
        while places[low] < places[first] - reach:
            low += 1
        while places[high - 1] > places[last] + reach:
            high -= 1
        here = load(places, first)
        span = high - low if cbow else SPAN
        for start in range(low, high, span):
            count = min(span, high - start)
            found = weigh_near(near, places, start, count, here, reach + 1, slope)
            if cbow:
                found = smaller(found, 1)
            pairs = total(found)
            if pairs == 0:
                continue
            for j in range(count):
                enter(contexts, j, context_rows, start + j, width)
            for i in range(GROUP):
                enter(centres, i, centre_rows, first + i, width)
                itself = larger(0, 1 - magnitude(spread(places, first + i) - here))
                store(same, GROUP * i, itself * found if cbow else itself)

            n_sources = count if cbow else GROUP
            n_true = GROUP if cbow else count
            if len(text.parts.entries):
                n_sources = enter_parts(batch, text.parts, words, first, where_in, width)
            if len(slots):
                n_true = enter_paths(
                    batch, text.paths, slots, words, start, count, where_out, width
                )
            else:
                for t in range(n_true):
                    store(shown, GROUP * t, load(wanted, GROUP * t))

            # Steps take turns to deal from REUSE places, which follow each other down the cards.
            drawn = int(np.ceil(pairs * per_pair - 1e-4))
            dealt = dealt + drawn if dealt + drawn < text.reuse * starts else 0
            top = dealt
            if text.reuse > 1:
                top = dealt // REUSE + steps % REUSE * LAG
            push = found * (text.negative / max(1, drawn))
            for d in range(drawn):
                enter(targets, n_true + d, cards, top + d, width)
                store(wanted, GROUP * (n_true + d), zero())
                store(shown, GROUP * (n_true + d), push)

            loss += step(inputs, outputs, batch, n_sources, n_true + drawn, rate)
            examples += pairs
            products += GROUP * (2 * n_sources + 3 * (n_true + drawn))
            steps += 1
    return loss, examples, products
