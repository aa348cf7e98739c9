"""Words that stand for several rows: fastText's n-grams, and paths down a Huffman tree."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from lexiscope.engine.corpus.arrays import starts
from lexiscope.engine.spaces.predicted.trainer.lanes import load, store
from lexiscope.engine.spaces.predicted.trainer.products import GROUP, Rows, Words, inlined
from lexiscope.engine.spaces.predicted.trainer.step import Batch


class Lists(NamedTuple):
    """The list of word w is `entries[bounds[w] : bounds[w + 1]]`."""

    entries: Rows
    bounds: Rows

    @classmethod
    def of(cls, lists: Sequence[Sequence[int]]) -> "Lists":
        bounds = starts([len(each) for each in lists])
        return cls(np.fromiter(chain.from_iterable(lists), np.int64), bounds)

    @property
    def longest(self) -> int:
        return int(np.diff(self.bounds).max(initial=0))


@inlined
def enter_parts(
    batch: Batch, parts: Lists, words: Words, first: int, where: Words, width: int
) -> int:
    """Replace the four sources by the input rows that they are made of; how many those are."""
    (entries, bounds), sources, links = parts, batch.sources, batch.links
    whole = load(links, 0), load(links, GROUP), load(links, 2 * GROUP), load(links, 3 * GROUP)
    count = 0
    for i in range(GROUP):
        word, later = words[first + i], bounds[words[first + i + GROUP]]
        for at in range(bounds[word], bounds[word + 1]):
            row = entries[np.uint64(at)]
            soon = entries[np.uint64(min(later, len(entries) - 1))]
            sources[np.uint64(count), 0] = where[np.uint64(row)] * width
            sources[np.uint64(count), 1] = where[np.uint64(soon)] * width
            later += 1
            store(links, GROUP * count, whole[i])
            count += 1
    return count


@inlined
def enter_paths(
    batch: Batch,
    paths: Lists,
    slots: Rows,
    words: Words,
    start: int,
    near: int,
    where: Words,
    width: int,
) -> int:
    """Replace the `near` targets by the nodes on their paths; how many those are.

    A node on several paths is entered once. `slots` remembers where, and need not be cleared.
    """
    entries, bounds = paths
    _, _, targets, wanted, shown, weights, _, _ = batch
    for i in range(near):
        store(weights, GROUP * i, load(wanted, GROUP * i))
    count = 0
    for i in range(near):
        word, weight = words[start + i], load(weights, GROUP * i)
        later = bounds[words[start + i + GROUP] + 1] - bounds[word + 1]
        for at in range(bounds[word], bounds[word + 1]):
            entry = entries[np.uint64(at)]
            node, turn = np.uint64(entry >> 1), entry & 1
            slot = slots[node]
            if slot < count and targets[np.uint64(slot), 0] == where[node] * width:
                store(shown, GROUP * slot, load(shown, GROUP * slot) + weight)
                store(wanted, GROUP * slot, load(wanted, GROUP * slot) + weight * turn)
            else:
                soon = entries[np.uint64(max(0, at + later))] >> 1
                slots[node] = count
                targets[np.uint64(count), 0] = where[node] * width
                targets[np.uint64(count), 1] = where[np.uint64(soon)] * width
                store(shown, GROUP * count, weight)
                store(wanted, GROUP * count, weight * turn)
                count += 1
    return count
