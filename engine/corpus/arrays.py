"""Between Python, NumPy and Arrow by buffers.

`pa.array` and `to_numpy` import pandas, which takes as long as tokenising ten million words.
"""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

Texts: TypeAlias = Iterable[str] | pa.Array | pa.ChunkedArray

BLOCK = 2_000_000  # tokens handled at a time, which keeps temporary arrays small


def starts(lengths: Any) -> NDArray[np.int64]:
    """Where each of a row of pieces starts, and where the last one ends."""
    offsets = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, out=offsets[1:])
    return offsets


def ranges(first: NDArray[np.integer], lengths: NDArray[np.integer]) -> NDArray[np.int64]:
    """The ranges that start at `first` and have these lengths, one after another."""
    offsets = starts(lengths)
    return np.repeat(first - offsets[:-1], lengths) + np.arange(offsets[-1])


def row_spans(offsets: Any, count: int) -> list[slice]:
    """Up to `count` runs of the rows that start at `offsets`, with about as many cells in each."""
    cuts = np.searchsorted(offsets, np.linspace(0, offsets[-1], count + 1)[:-1]).tolist()
    return [slice(*span) for span in pairwise(sorted({*cuts, len(offsets) - 1}))]


def tally(ids: NDArray[np.integer], size: int) -> NDArray[np.int64]:
    """`np.bincount`, without its copy of all the ids in 64 bits."""
    counts = np.zeros(size, np.int64)
    for start in range(0, len(ids), BLOCK):
        counts += np.bincount(ids[start : start + BLOCK], minlength=size)
    return counts


def count_distinct(keys: NDArray[Any]) -> tuple[NDArray[Any], NDArray[np.intp]]:
    """`np.unique` with counts, but without a copy: `keys` is sorted in place."""
    keys.sort()
    is_bound = np.ones(len(keys) + 1, bool)
    np.not_equal(keys[1:], keys[:-1], out=is_bound[1:-1])
    bounds = np.flatnonzero(is_bound)
    return keys.take(bounds[:-1]), np.diff(bounds)


def cut(data: Any, offsets: Any) -> pa.Array:
    """UTF-8 bytes as the strings that lie between the offsets, without a copy."""
    buffers = [None, pa.py_buffer(np.asarray(offsets, np.int64)), pa.py_buffer(data)]
    return pa.Array.from_buffers(pa.large_string(), len(offsets) - 1, buffers)


def strings(texts: Texts) -> pa.Array:
    """Any texts as one Arrow array in which a missing text is an empty one."""
    if not isinstance(texts, pa.Array | pa.ChunkedArray):
        encoded = [text.encode(errors="replace") for text in texts]
        return cut(b"".join(encoded), starts(list(map(len, encoded))))
    if not len(texts):
        return strings([])
    texts = texts.cast(pa.large_string())
    if isinstance(texts, pa.ChunkedArray):
        texts = texts.chunk(0) if texts.num_chunks == 1 else texts.combine_chunks()
    return texts.fill_null("") if texts.null_count else texts


def bytes_of(texts: pa.Array) -> tuple[memoryview, NDArray[np.int64]]:
    """The reverse of `cut`."""
    _, offsets, data = texts.buffers()
    bounds = np.frombuffer(offsets, np.int64)[texts.offset : texts.offset + len(texts) + 1]
    return memoryview(data).cast("B"), bounds


def to_numpy(numbers: pa.Array) -> NDArray[Any]:
    return np.from_dlpack(numbers)


def to_arrow(numbers: Any) -> pa.Array:
    numbers = np.ascontiguousarray(numbers, np.int64)
    return pa.Array.from_buffers(pa.int64(), len(numbers), [None, pa.py_buffer(numbers)])
