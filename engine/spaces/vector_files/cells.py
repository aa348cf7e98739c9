"""Cells of a table as vectors. A row that has no whole vector comes out as NaN."""

import re
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lexiscope.engine.corpus.arrays import bytes_of, cut, strings, to_numpy
from lexiscope.engine.spaces.limits import in_parallel
from lexiscope.engine.spaces.vector_files.rows import check_numbers

NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
PUNCTUATION = bytes.maketrans(b"[](){},;|\"'", b" " * 11)
# What Python prints round numbers: np.float32(0.5), array([0.5], dtype=float32), tensor([0.5]).
WRAPPER = re.compile(r"[a-z][\w.]*\(|dtype=[\w.]+")
BLOCK_BYTES = 4_000_000
Dense = NDArray[np.float32]


def is_list_type(kind: pa.DataType) -> bool:
    lists = pa.ListType | pa.LargeListType | pa.FixedSizeListType
    return isinstance(kind, lists) and is_number_type(kind.value_type)


def is_number_type(kind: pa.DataType) -> bool:
    return bool(pa.types.is_floating(kind) or pa.types.is_integer(kind))


def from_lists(column: pa.ChunkedArray) -> Dense:
    """A column with a list in each cell. The usual length is the number of dimensions."""
    step = max(1, len(column) * BLOCK_BYTES // max(column.nbytes, 1))
    slices = [column.slice(start, step) for start in range(0, len(column), step)]
    blocks = list(in_parallel(_flattened, slices))
    lengths = np.concatenate([block_lengths for block_lengths, _ in blocks])
    longer = lengths[lengths > 1]  # a blank cell, or a word such as “error”, has one part
    dim = int(np.bincount(longer).argmax()) if len(longer) else 1
    check_numbers(len(column), dim)
    vectors = np.full((len(column), dim), np.nan, np.float32)
    for start, (lengths, numbers) in zip(range(0, len(column), step), blocks, strict=True):
        whole = lengths == dim
        vectors[start : start + step][whole] = numbers[np.repeat(whole, lengths)].reshape(-1, dim)
    return vectors


def from_columns(columns: list[pa.ChunkedArray]) -> Dense:
    """One column for each dimension."""
    check_numbers(len(columns[0]), len(columns))
    return np.ascontiguousarray(np.array(list(in_parallel(_numbers, columns))).T)


def _flattened(cells: pa.ChunkedArray) -> tuple[NDArray[Any], Dense]:
    """How many numbers each cell has, and all of them in a row."""
    lists = cells.combine_chunks() if is_list_type(cells.type) else _split(strings(cells))
    lengths = pc.list_value_length(lists)
    if lengths.null_count:
        lengths = lengths.fill_null(0)
    return to_numpy(lengths), _numbers(lists.flatten())


def _split(cells: pa.Array) -> pa.Array:
    data, offsets = bytes_of(cells)
    text = bytes(data[offsets[0] : offsets[-1]])
    if b"(" in text and WRAPPER.search(text.decode()):
        return _split(strings(WRAPPER.sub(" ", cell) for cell in cells.to_pylist()))
    spaced = cut(text.translate(PUNCTUATION), offsets - offsets[0])
    return pc.ascii_split_whitespace(pc.ascii_trim_whitespace(spaced))


def _numbers(cells: pa.Array | pa.ChunkedArray) -> Dense:
    try:
        numbers = cells.cast(pa.float32(), safe=False)
    except (pa.ArrowInvalid, pa.ArrowNotImplementedError):
        numbers = _leniently(cells)
    if numbers.null_count:
        numbers = numbers.fill_null(np.nan)
    if isinstance(numbers, pa.ChunkedArray):
        numbers = numbers.combine_chunks()
    return to_numpy(numbers)


def _leniently(cells: pa.Array | pa.ChunkedArray) -> pa.Array:
    """Numbers as a spreadsheet may show them, with a decimal comma or a true minus sign."""
    texts = pc.utf8_trim_whitespace(strings(cells))
    texts = pc.replace_substring(pc.replace_substring(texts, ",", "."), "−", "-")
    is_number = pc.match_substring_regex(texts, f"^{NUMBER}$")
    return pc.if_else(is_number, texts, None).cast(pa.float32())
