"""Threads that read a round of text together, and stay in compiled code from round to round."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.compiling import compiled
from lexiscope.engine.spaces.predicted.trainer.barrier import Locks, allocate, arrive, free, go_on
from lexiscope.engine.spaces.predicted.trainer.lanes import aligned_zeros
from lexiscope.engine.spaces.predicted.trainer.layer import BLOCK, Layer, fill_copies, place_copies
from lexiscope.engine.spaces.predicted.trainer.merge import find_axis, merge
from lexiscope.engine.spaces.predicted.trainer.products import Floats, Rows
from lexiscope.engine.spaces.predicted.trainer.share import (
    PADDING,
    Share,
    Text,
    advance,
    draw_cards,
    empty_share,
    look_up,
    mark_words,
    subsample,
)
from lexiscope.engine.spaces.predicted.trainer.step import Batch, empty_batch
from lexiscope.engine.spaces.predicted.trainer.windows import batch_rows, learn


class Board(NamedTuple):
    """What the leader and the others tell each other. `due` passages are to be read; 0 ends.

    Each thread has a seed, and reports its loss, examples and row products in `results`.
    """

    locks: Locks
    passages: Rows
    due: Rows
    rate: NDArray[np.float64]
    seeds: NDArray[np.uint64]
    results: NDArray[np.float64]


@compiled(nogil=True, error_model="numpy")
def work(
    thread: int,
    board: Board,
    inputs: Layer,
    outputs: Layer,
    text: Text,
    share: Share,
    batch: Batch,
    sums: Floats,
) -> None:
    """Mark, learn and merge. The leader returns after each round, and the others at the end."""
    threads = len(board.locks)
    while True:
        go_on(board.locks, thread)
        if board.due[0] == 0:
            return
        passages = board.passages[thread : board.due[0] : threads]
        state, length = subsample(text, passages, share, board.seeds[thread])
        state, chance = advance(state)
        starts, taken = draw_cards(text, share, length, chance)
        words = share.words[: length + PADDING]
        cards = share.cards[:taken]
        if threads > 1:
            inputs.marked[thread] = 0
            outputs.marked[thread] = 0
            mark_words(inputs.marked[thread], words, text.parts, np.int64(0))
            mark_words(outputs.marked[thread], words, text.paths, np.int64(1))
            mark_words(outputs.marked[thread], cards, text.paths, np.int64(1))
            if thread == 0:
                find_axis(inputs, outputs)
            if thread == 1:
                find_axis(outputs, inputs)
        arrive(board.locks, thread)

        go_on(board.locks, thread)
        for layer in (inputs, outputs):
            place_copies(layer, thread)
            fill_copies(layer, thread)
        look_up(inputs.where[thread], words, share.input_rows)
        look_up(outputs.where[thread], words, share.output_rows)
        look_up(outputs.where[thread], cards, cards)
        loss, examples, products = learn(
            inputs, outputs, thread, batch, text, share, length, starts, board.rate[0], state
        )
        board.results[thread, 0] = loss
        board.results[thread, 1] = examples
        board.results[thread, 2] = products
        arrive(board.locks, thread)

        go_on(board.locks, thread)
        for layer in (inputs, outputs):
            merge(layer, thread, sums)
        arrive(board.locks, thread)
        if thread == 0:
            return


class Team:
    """As many threads as the input and output layers were made for. The caller's is the leader."""

    def __init__(self, layers: Sequence[Layer], text: Text) -> None:
        inputs, outputs = layers
        threads = len(inputs.where)
        self.board = Board(
            locks=np.zeros((threads, 2), np.intp),
            passages=np.zeros((threads * text.most_passages, 3), np.int64),
            due=np.zeros(1, np.int64),
            rate=np.zeros(1),
            seeds=np.zeros(threads, np.uint64),
            results=np.zeros((threads, 3)),
        )
        width = inputs.weights.shape[1]
        rows = batch_rows(text)
        self.arguments: list[tuple[Any, ...]] = []
        for thread in range(threads):
            own = empty_share(text), empty_batch(rows, width), aligned_zeros(BLOCK, width)
            self.arguments.append((thread, self.board, inputs, outputs, text, *own))
        self.pool = ThreadPoolExecutor(threads)

    def __enter__(self) -> Self:
        # Alone and with nothing to read, this only compiles, so that no other thread has to.
        work(0, self.board._replace(locks=self.board.locks[:1]), *self.arguments[0][2:])
        allocate(self.board.locks)
        try:
            for arguments in self.arguments[1:]:
                self.pool.submit(work, *arguments)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *problem: Any) -> None:
        self.board.due[0] = 0
        work(*self.arguments[0])
        self.pool.shutdown()
        free(self.board.locks)

    def read(self, passages: Rows, rate: float, seeds: NDArray[np.uint64]) -> NDArray[np.float64]:
        """Train on the passages, dealt out in turn; the loss, examples and row products."""
        self.board.passages[: len(passages)] = passages
        self.board.due[0] = len(passages)
        self.board.rate[0] = rate
        self.board.seeds[:] = seeds
        work(*self.arguments[0])
        return self.board.results.sum(axis=0)
