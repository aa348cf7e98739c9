"""A thread's share of a round: the words that it reads, its negatives, and the rows they use."""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from lexiscope.engine.spaces.predicted.trainer.expand import Lists
from lexiscope.engine.spaces.predicted.trainer.layer import mark
from lexiscope.engine.spaces.predicted.trainer.products import GROUP, Floats, Rows, Words, inlined
from lexiscope.engine.spaces.predicted.trainer.schedule import LONGEST_PASSAGE, SHORT_SHARE

AHEAD = 16  # how many words early a row is fetched from memory
PADDING = AHEAD + GROUP
SPAN = 14  # context words in one skip-gram step; a wider window takes several steps
SHARED = 8  # examples to one set of negatives; with more, quality falls
SHARED_BY_CBOW = 2.5
REUSE = 8  # how often a negative is dealt while its row is in the processor's cache
LAG = 32  # cards between one dealing of a negative and the next


class Text(NamedTuple):
    """What every thread reads. `keep` is 0 for a word outside the vocabulary.

    A skip-gram word can have `parts` in the input layer, or `paths` in place of negatives.
    """

    tokens: Words
    offsets: Rows
    keep: Floats
    deck: Words
    window: int
    negative: int
    cbow: bool
    parts: Lists = Lists.of([])
    paths: Lists = Lists.of([])
    most_passages: int = SHORT_SHARE  # in a share
    reuse: int = REUSE  # or else 1


class Share(NamedTuple):
    """The `words` that are kept, their `places`, and the `cards` to deal as negatives.

    Places count words, and leap further than the window from one document to the next.
    `input_rows` and `output_rows` say where each word is trained, and the cards become rows too.
    """

    words: Words
    places: Floats
    input_rows: Words
    output_rows: Words
    cards: Words


def most_words(text: Text) -> int:
    return text.most_passages * LONGEST_PASSAGE + PADDING


def most_negatives(text: Text) -> int:
    """At least as many negatives as one step can have."""
    return text.negative * (SPAN * GROUP // SHARED + 1)


def most_cards(text: Text) -> int:
    return most_words(text) + REUSE * LAG + most_negatives(text) + AHEAD


def most_rows(text: Text) -> tuple[int, int]:
    """At least as many input rows, and output rows, as a share can use."""
    inputs = most_words(text) * max(1, text.parts.longest)
    outputs = most_words(text) * max(1, text.paths.longest) + most_cards(text)
    return inputs, outputs


def empty_share(text: Text) -> Share:
    return Share(
        words=np.zeros(most_words(text), np.int32),
        places=np.zeros(most_words(text), np.float32),
        input_rows=np.zeros(most_words(text), np.int32),
        output_rows=np.zeros(most_words(text), np.int32),
        cards=np.zeros(most_cards(text), np.int32),
    )


@inlined
def advance(state: np.uint64) -> tuple[np.uint64, float]:
    """Knuth's linear congruential generator: its next state, and a number from 0 up to 1."""
    state = state * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return state, np.int64(state >> np.uint64(40)) / 2**24


@njit(error_model="numpy")
def subsample(text: Text, passages: Rows, share: Share, state: np.uint64) -> tuple[np.uint64, int]:
    """Keep some words of the passages (start, end, first document); how many they are."""
    tokens, offsets, keep = text.tokens, text.offsets, text.keep
    words, places = share.words, share.places
    kept = 0
    leaps = 0
    for p in range(len(passages)):
        start, end, document = passages[p, 0], passages[p, 1], passages[p, 2]
        while start < end:
            document += 1
            stop = min(end, offsets[document])
            for at in range(start, stop):
                state, chance = advance(state)
                word = np.uint32(tokens[np.uint64(at)])
                words[np.uint64(kept)] = word
                places[np.uint64(kept)] = kept + leaps
                kept += chance < keep[word]  # an `if` would often be mispredicted
            if stop > start:
                leaps += text.window
            start = stop
    for at in range(kept, kept + PADDING):
        leaps += text.window
        words[at] = 0
        places[at] = at + leaps
    return state, kept


@njit(error_model="numpy")
def draw_cards(text: Text, share: Share, length: int, chance: float) -> tuple[int, int]:
    """Take negatives for so many words from a random place in the deck.

    Returns how many may start a step's negatives, and how many were taken.
    """
    if text.negative == 0:
        return 0, 0
    sets = length / SHARED_BY_CBOW if text.cbow else length * (text.window + 1) / SHARED
    starts = 1 + min(length, int(sets * text.negative / text.reuse))
    taken = starts + len(share.cards) - len(share.words)
    top = int(chance * len(text.deck))
    for card in range(taken):
        share.cards[card] = text.deck[top]
        top = top + 1 if top + 1 < len(text.deck) else 0
    return starts, taken


@njit(error_model="numpy")
def mark_words(marks: NDArray[np.uint64], words: Words, lists: Lists, flags: int) -> None:
    """Mark each word's own row, or else those in its list, whose entries end in `flags` bits."""
    entries, bounds = lists
    if len(entries) == 0:
        for word in words:
            mark(marks, word)
    else:
        for word in words:
            for at in range(bounds[word], bounds[word + 1]):
                mark(marks, entries[np.uint64(at)] >> flags)


@njit(error_model="numpy")
def look_up(where: Words, words: Words, rows: Words) -> None:
    for at in range(len(words)):
        rows[at] = where[np.uint32(words[at])]
