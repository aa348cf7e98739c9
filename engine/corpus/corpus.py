"""A corpus: documents as token ids, beside their source text and metadata."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lexiscope.engine.corpus.arrays import (
    BLOCK,
    Texts,
    count_distinct,
    ranges,
    row_spans,
    starts,
    strings,
    tally,
    to_arrow,
)
from lexiscope.engine.corpus.encode import encode
from lexiscope.engine.corpus.tokeniser import Tokeniser
from lexiscope.engine.corpus.word_index import index_of
from lexiscope.engine.fingerprint import Identified, fingerprint
from lexiscope.engine.progress import Progress, quiet

if TYPE_CHECKING:
    from scipy import sparse

Metadata: TypeAlias = pa.Table | Mapping[str, Texts] | None

SORTED_AT_ONCE = 50_000  # tokens, which stay in the processor's cache


@dataclass(frozen=True, eq=False)
class Corpus(Identified):
    """Document `d` is `tokens[offsets[d]:offsets[d + 1]]`, and each token indexes `words`.

    Words are sorted by falling count, so "the n most frequent" is `token < n`.
    `documents` has one row a document: its source in column 0, then text columns of metadata.
    `reading` has the names of its "files", and the options with which `lx.read` gives it again.

    If each document is a row of one table, `sheet` is that table (see `sheets`), `sheet_rows` has
    the file's number for each of its rows, `dialect` says how the file is laid out, and
    `file_bytes` is the file itself unless it is very large.
    """

    words: list[str]
    counts: NDArray[np.int64]
    tokens: NDArray[np.int32]
    offsets: NDArray[np.int64]
    documents: pa.Table
    tokeniser: Tokeniser = Tokeniser()
    notes: list[str] = field(default_factory=list, compare=False)
    sheet: pa.Table | None = None
    reading: dict[str, Any] = field(default_factory=dict, compare=False)
    dialect: dict[str, Any] = field(default_factory=dict)
    sheet_rows: NDArray[np.int64] | None = None
    file_bytes: NDArray[np.uint8] | None = None

    def __len__(self) -> int:
        return len(self.offsets) - 1

    @property
    def texts(self) -> pa.ChunkedArray:
        return self.documents.column(0)

    @property
    def metadata(self) -> pa.Table:
        return self.documents.remove_column(0)

    @cached_property
    def texts_id(self) -> str:
        """Stands for the documents alone, however they are cut into words."""
        return fingerprint(self.documents)

    @cached_property
    def index(self) -> dict[str, int]:
        return index_of(self.words)

    def words_of(self, document: int) -> list[str]:
        tokens = self.tokens[self.offsets[document] : self.offsets[document + 1]]
        return [self.words[token] for token in tokens]

    def select(self, rows: Any) -> Corpus:
        """The corpus of some documents, given as row numbers or a mask, with its own counts."""
        rows = np.arange(len(self))[rows]
        lengths = np.diff(self.offsets)[rows]
        words, counts, tokens = ranked(self.words, self.tokens[ranges(self.offsets[rows], lengths)])
        documents = self.documents.take(to_arrow(rows))
        return Corpus(words, counts, tokens, starts(lengths), documents, self.tokeniser)


def ranked(
    words: list[str], tokens: NDArray[np.int32]
) -> tuple[list[str], NDArray[np.int64], NDArray[np.int32]]:
    """The words in use by falling count, their counts, and `tokens` renumbered in place."""
    counts = tally(tokens, len(words))
    order = np.argsort(-counts, kind="stable")
    rank = np.empty(len(words), np.int32)
    rank[order] = np.arange(len(words))
    for block in np.array_split(tokens, len(tokens) // BLOCK + 1):
        block[:] = rank.take(block)
    order = order[: np.count_nonzero(counts)]
    return [words[word] for word in order.tolist()], counts[order], tokens


def from_texts(
    texts: Texts,
    tokeniser: Tokeniser = Tokeniser(),
    metadata: Metadata = None,
    progress: Progress = quiet,
) -> Corpus:
    """A corpus with one document for each text, in order, even for an empty one."""
    texts = strings(texts)
    if isinstance(metadata, pa.Table):
        metadata = dict(zip(metadata.column_names, metadata.columns, strict=True))
    metadata = metadata or {}
    title = "text"
    while title in metadata:
        title = f"source {title}"
    documents = pa.table({title: texts} | {key: strings(cells) for key, cells in metadata.items()})
    words, tokens, offsets = encode(texts, tokeniser, progress)
    return Corpus(*ranked(words, tokens), offsets, documents, tokeniser)


def term_matrix(corpus: Corpus, documents: slice = slice(None)) -> sparse.csr_array:
    """How often each word (column) occurs in each document (row), or in a run of them."""
    first, last, _ = documents.indices(len(corpus))
    offsets = corpus.offsets[first : last + 1]
    tokens = corpus.tokens[offsets[0] : offsets[-1]]
    return count_matrix(tokens, offsets - offsets[0], len(corpus.words))


def count_matrix(tokens: NDArray[np.integer], offsets: NDArray[np.int64], size: int) -> Any:
    """`term_matrix` for any ids below `size`, in float32 with sorted indices."""
    from scipy import sparse

    kind = np.int32 if max(len(tokens), size) < 2**31 else np.int64
    counts = np.empty(len(tokens), np.float32)
    columns = np.empty(len(tokens), kind)
    row_starts = np.zeros(len(offsets), kind)
    filled = 0
    for rows in row_spans(offsets, len(tokens) // SORTED_AT_ONCE + 1):
        bounds = offsets[rows.start : rows.stop + 1]
        # A cell's key is its place in the dense block. The narrowest type sorts fastest.
        row_keys = np.arange(len(bounds), dtype=np.int64) * size
        if row_keys[-1] < 2**31:
            row_keys = row_keys.astype(np.int32)
        keys = np.repeat(row_keys[:-1], np.diff(bounds))
        keys += tokens[bounds[0] : bounds[-1]]
        cells, repeats = count_distinct(keys)
        cell_bounds = np.searchsorted(cells, row_keys)
        end = filled + len(cells)
        counts[filled:end] = repeats
        columns[filled:end] = cells - np.repeat(row_keys[:-1], np.diff(cell_bounds))
        row_starts[rows.start : rows.stop + 1] = filled + cell_bounds
        filled = end
    entries = (counts[:filled], columns[:filled], row_starts)
    return sparse.csr_array(entries, shape=(len(offsets) - 1, size))
