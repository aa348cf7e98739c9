"""The rows of a vector file, block by block. Memory follows what is there, not what is promised."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from itertools import chain

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from pyarrow import csv

from lexiscope.engine.errors import Refusal

MAX_ROWS = 50_000_000
MAX_DIM = 100_000
MAX_NUMBERS = 1_000_000_000
MAX_LINE = 4_000_000  # bytes
MAX_LABEL = 1_000_000  # bytes

NUMBER = re.compile(rb"[-+]?((\d+\.?\d*|\.\d+)(e[-+]?\d+)?|nan|inf(inity)?)", re.IGNORECASE)
HEADER = re.compile(rb"\s*(\d{1,20})[ \t]+(\d{1,20})[ \t\r]*(\n|$)")
NOT_VECTORS = (
    "is not a vector file. Use word2vec, GloVe, fastText, Projector TSV, .npy, or a table such as "
    ".csv or .parquet."
)

Block = tuple[list[bytes], bytes]  # labels, and their rows as float32


@dataclass(frozen=True)
class Layout:
    dim: int
    promised: int | None = None  # the header's number of rows
    header_bytes: int = 0
    binary: bool = False
    labelled: bool = True


def layout_of(start: bytes, name: str) -> Layout:
    """A file's format, from its first bytes. Refusals here are worded to follow the file's name."""
    if start.startswith(b"\x80"):
        raise Refusal(
            "is a pickle, which could run code and is never opened. "
            "Export it with gensim's save_word2vec_format."
        )
    lines = [line for line in start.split(b"\n", 50)[:50] if line.strip()]
    if not lines:
        raise Refusal("is empty. Choose a file with vectors in it.")
    if b"\t" in lines[0] or name.lower().endswith(".tsv"):
        whole_lines = lines[:-1] or lines
        width = len(lines[0].split())
        if all(len(line.split()) == numbers_at_end(line) == width for line in whole_lines):
            return Layout(width, labelled=False)
    if header := HEADER.match(start):
        return _word2vec_layout(header, lines, name)
    fields = len(lines[0].split())
    dim = min(numbers_at_end(lines[0]), fields - 1)
    has_spaces = fields > dim + 1  # so the first label may end in a number, as "Apollo 11" does
    if has_spaces and len(lines) > 2 and numbers_at_end(lines[1]) == numbers_at_end(lines[2]) > 0:
        dim = min(dim, numbers_at_end(lines[1]))
    if not 0 < dim <= MAX_DIM:
        raise Refusal(NOT_VECTORS)
    return Layout(dim)


def _word2vec_layout(header: re.Match[bytes], lines: list[bytes], name: str) -> Layout:
    rows = int(header[1])
    dim = int(header[2])
    if not (0 < rows <= MAX_ROWS and 0 < dim <= MAX_DIM):
        raise Refusal(
            f"has a header that promises {rows:,} rows of {dim:,} numbers, and the limits are "
            f"{MAX_ROWS:,} and {MAX_DIM:,}. Mend its first line."
        )
    has_digits = len(lines) > 1 and numbers_at_end(lines[1]) >= min(dim, 3)
    has_raw_bytes = bool(re.search(rb"[\0-\x08\x80-\xff]", header.string[:5000]))
    binary = not has_digits and (has_raw_bytes or name.lower().endswith(".bin"))
    return Layout(dim, rows, header.end(), binary)


def check_numbers(count: int, dim: int) -> None:
    if count * dim > MAX_NUMBERS:
        raise Refusal(
            f"holds more than {MAX_NUMBERS:,} numbers, which is the limit. "
            f"Read the first {MAX_NUMBERS // dim:,} rows or fewer."
        )


def finite_rows(vectors: NDArray[np.float32]) -> NDArray[np.bool_]:
    """Whether each row has a length that can be worked with."""
    return np.isfinite(np.einsum("ij,ij->i", vectors, vectors))


def binary_rows(blocks: Iterable[bytes], dim: int, first: int | None) -> Iterator[Block]:
    """Each row is a label, a space and 4 * dim bytes, perhaps followed by a line break."""
    rest = b""
    left = first or MAX_ROWS
    for block in blocks:
        data = rest + block
        at = 0
        labels, rows = [], []
        while left:
            space = data.find(b" ", at)
            if not 0 <= space < len(data) - 4 * dim:
                break
            labels.append(data[at:space].lstrip(b"\n"))
            at = space + 1 + 4 * dim
            rows.append(data[space + 1 : at])
            left -= 1
        yield labels, b"".join(rows)
        if not left:
            return
        rest = data[at:]
        if len(rest) > MAX_LABEL + 4 * dim:
            raise Refusal(NOT_VECTORS)


def text_rows(blocks: Iterable[bytes], layout: Layout, first: int | None) -> Iterator[Block]:
    """Labels are cut off here, while other threads turn the digits of earlier blocks to numbers."""
    threads = min(pa.cpu_count(), 8)
    waiting: deque[tuple[list[bytes], Future[bytes]]] = deque()
    done = 0
    left = first or MAX_ROWS
    with ThreadPoolExecutor(threads) as pool:
        for lines in _lines(blocks):
            lines = lines[:left]
            labels, rows = _cut_labels(lines, layout, done)
            waiting.append((labels, pool.submit(_parse, rows, layout.dim, done)))
            done += len(lines)
            left -= len(lines)
            if len(waiting) > threads:
                labels, numbers = waiting.popleft()
                yield labels, numbers.result()
            if not left:
                break
        yield from ((labels, numbers.result()) for labels, numbers in waiting)


def _lines(blocks: Iterable[bytes]) -> Iterator[list[bytes]]:
    rest = b""
    for block in chain(blocks, [b"\n"]):
        lines = block.split(b"\n")
        lines[0] = rest + lines[0]
        rest = lines.pop()
        if len(rest) > MAX_LINE:
            raise Refusal(NOT_VECTORS)
        if filled := [line for line in map(bytes.rstrip, lines) if line]:
            yield filled


def _cut_labels(lines: list[bytes], layout: Layout, done: int) -> tuple[list[bytes], list[bytes]]:
    """Each line's label, and its numbers with one space between them."""
    labels, rows = [], []
    for number, line in enumerate(lines, done + 1):
        spaced = line.replace(b"\t", b" ")
        if layout.labelled:
            label, _, row = spaced.partition(b" ")
        else:
            label = b""
            row = spaced
        if row.count(b" ") != layout.dim - 1 or not row or (layout.labelled and not label):
            label, row = _cut_uneven(line, layout, number)
        labels.append(label)
        rows.append(row)
    return labels, rows


def _cut_uneven(line: bytes, layout: Layout, number: int) -> tuple[bytes, bytes]:
    """A line whose label holds spaces, as some of GloVe's do, or whose numbers are padded."""
    parts = line.rsplit(None, layout.dim)
    label = parts.pop(0).strip() if len(parts) > layout.dim else b""
    missing = layout.labelled and not label and not line[:1].isspace()
    # A label may end in a number, as in "Apollo 11", but not in a decimal: that is one too many.
    extra = re.search(rb"\s-?\d+\.\d+$", label) or (label and not layout.labelled)
    if len(parts) < layout.dim or missing or extra:
        remedy = "Mend that row"
        if number > 1:
            remedy += f", or take the first {number - 1:,} words"
        raise Refusal(f"does not have {layout.dim} numbers in row {number:,}. {remedy}.")
    return label, b" ".join(parts)


def _parse(rows: list[bytes], dim: int, done: int) -> bytes:
    """Arrow's CSV reader is the quickest at digits, so give it one number on each line."""
    text = np.frombuffer(b" ".join(rows), np.uint8)
    # Spaces become line breaks by arithmetic, which unlike bytes.replace lets other threads run.
    text = text - (text == ord(" ")) * np.uint8(ord(" ") - ord("\n"))
    try:
        column = csv.read_csv(
            pa.BufferReader(pa.py_buffer(text)),
            csv.ReadOptions(column_names=["x"], use_threads=False, block_size=len(text) + 1),
            csv.ParseOptions(quote_char=False, delimiter="\t", ignore_empty_lines=False),
            csv.ConvertOptions(column_types={"x": pa.float32()}, null_values=[]),
        )["x"]
    except pa.ArrowInvalid as problem:
        bad = next((i for i, row in enumerate(rows) if numbers_at_end(row) < dim), 0)
        raise Refusal(
            f"has something other than {dim} numbers in row {done + bad + 1:,}. Mend that row."
        ) from problem
    if len(column) != len(rows) * dim:
        raise Refusal(f"has a stray line break after row {done:,}. Export it again.")
    return b"".join(chunk.buffers()[1][: 4 * len(chunk)] for chunk in column.chunks)


def numbers_at_end(line: bytes) -> int:
    parts = line.split()[::-1]
    return next((i for i, part in enumerate(parts) if not NUMBER.fullmatch(part)), len(parts))
