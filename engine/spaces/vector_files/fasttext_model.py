"""fastText's own `.bin`: its words' vectors, and the n-grams that place words it never saw.

gensim's reader holds the whole model, 7 GB for a published one; this keeps only the wanted words.
"""

import struct
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.corpus.arrays import starts
from lexiscope.engine.errors import Refusal
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.spaces.vector_files import rows

MAGIC = struct.pack("<i", 793712314)  # models from before 2017 have none
ARGUMENTS = "<12id"
END_OF_LINE = "</s>"  # the one word that has no n-grams
BLOCK_WORDS = 20_000
DAMAGED = "is a fastText model that is damaged or cut short. Fetch it again."


class Arguments(NamedTuple):
    dim: int
    window: int
    epochs: int
    min_count: int
    negative: int
    word_ngrams: int
    loss: int
    model: int
    buckets: int
    min_n: int
    max_n: int
    update_rate: int
    sample: float

    @property
    def are_possible(self) -> bool:
        known = 1 <= self.loss <= 4 and 1 <= self.model <= 3
        return known and 0 < self.dim <= rows.MAX_DIM and self.buckets >= 0


class _Cursor:
    """Reads onward through blocks of bytes."""

    def __init__(self, blocks: Iterator[bytes]) -> None:
        self._blocks = blocks
        self._data = b""
        self._at = 0

    def take(self, size: int) -> bytes:
        while len(self._data) - self._at < size:
            self._refill()
        self._at += size
        return self._data[self._at - size : self._at]

    def unpack(self, layout: str) -> tuple[Any, ...]:
        return struct.unpack(layout, self.take(struct.calcsize(layout)))

    def word(self) -> bytes:
        while (end := self._data.find(b"\0", self._at)) < 0:
            if len(self._data) - self._at > rows.MAX_LABEL:
                raise Refusal(DAMAGED)
            self._refill()
        return self.take(end + 1 - self._at)[:-1]

    def vectors(self, count: int, dim: int) -> Iterator[NDArray[np.float32]]:
        step = max(1, 250_000 // dim)
        for start in range(0, count, step):
            data = self.take(4 * dim * min(step, count - start))
            yield np.frombuffer(data, "<f4").reshape(-1, dim)

    def _refill(self) -> None:
        block = next(self._blocks, None)
        if block is None:
            raise Refusal(DAMAGED)
        self._data = self._data[self._at :] + block
        self._at = 0


def is_fasttext(start: bytes) -> bool:
    if start.startswith(MAGIC):
        return True
    if len(start) < struct.calcsize(ARGUMENTS):
        return False
    return Arguments(*struct.unpack_from(ARGUMENTS, start)).are_possible


def read_fasttext(blocks: Iterator[bytes], first: int | None) -> Space:
    """A word is the mean of its own row and those of its n-grams, as fastText gives it."""
    cursor = _Cursor(blocks)
    opening = cursor.take(8)
    is_recent = opening.startswith(MAGIC)
    if is_recent:
        opening = cursor.take(8)
    rest = cursor.take(struct.calcsize(ARGUMENTS) - len(opening))
    arguments = Arguments(*struct.unpack(ARGUMENTS, opening + rest))
    entries, total, _, _ = cursor.unpack("<3iq")
    if not arguments.are_possible or not 0 < total <= entries:
        raise Refusal(DAMAGED)
    size = min(total, first or total)
    rows.check_numbers(size, arguments.dim)
    if arguments.buckets * arguments.dim > rows.MAX_NUMBERS:
        raise Refusal(f"has over {rows.MAX_NUMBERS:,} numbers for n-grams. Use its .vec file.")
    pruned = cursor.unpack("<q")[0] if is_recent else -1
    words, counts = _vocabulary(cursor, entries, size)
    if is_recent and (pruned > 0 or cursor.unpack("<?")[0]):
        raise Refusal("is a quantised fastText model. Use the .bin or .vec that it was made from.")
    if cursor.unpack("<2q") != (total + arguments.buckets, arguments.dim):
        raise Refusal(DAMAGED)

    vectors = _matrix(cursor, size, arguments.dim)
    for _ in cursor.vectors(total - size, arguments.dim):
        pass
    notes = [f"{size:,} words were read; the model has {total:,}."] if size < total else []
    if not arguments.buckets or arguments.max_n < 1:
        return Space(words, vectors, counts=counts, notes=notes)
    ngrams = _matrix(cursor, arguments.buckets, arguments.dim)
    _blend_in_ngrams(words, vectors, ngrams, arguments)
    settings = {"min_n": arguments.min_n, "max_n": arguments.max_n, "buckets": arguments.buckets}
    arrays = {"ngrams": ngrams.astype(np.float16), "mean": np.zeros(arguments.dim, np.float32)}
    return Space(words, vectors, counts=counts, arrays=arrays, notes=notes, settings=settings)


def _vocabulary(cursor: _Cursor, entries: int, size: int) -> tuple[list[str], NDArray[np.int64]]:
    words, counts = [], []
    for row in range(entries):
        word = cursor.word()
        count, _ = cursor.unpack("<qb")
        if row < size:
            words.append(word.decode(errors="replace"))
            counts.append(count)
    return words, np.array(counts, np.int64)


def _matrix(cursor: _Cursor, count: int, dim: int) -> NDArray[np.float32]:
    numbers = bytearray()
    for block in cursor.vectors(count, dim):
        numbers += block.data
    return np.frombuffer(numbers, "<f4").reshape(count, dim)


def _blend_in_ngrams(
    words: list[str], vectors: NDArray[np.float32], ngrams: NDArray[np.float32], model: Arguments
) -> None:
    from gensim.models.fasttext import ft_ngram_hashes
    from scipy import sparse

    def buckets_of(word: str) -> list[int]:
        if word == END_OF_LINE:
            return []
        return ft_ngram_hashes(word, model.min_n, model.max_n, model.buckets)

    for start in range(0, len(words), BLOCK_WORDS):
        lists = list(map(buckets_of, words[start : start + BLOCK_WORDS]))
        lengths = np.array(list(map(len, lists)))
        buckets = np.array([bucket for each in lists for bucket in each], np.int64)
        entries = (np.ones(len(buckets), np.float32), buckets, starts(lengths))
        block = vectors[start : start + BLOCK_WORDS]
        block += sparse.csr_array(entries, (len(lists), model.buckets)) @ ngrams
        block /= 1 + lengths[:, None]
