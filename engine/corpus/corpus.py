"""A corpus: documents as token ids, beside their source text and metadata."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lexiscope.engine.corpus.arrays import Texts, ranges, starts, strings, to_arrow
from lexiscope.engine.corpus.encode import encode
from lexiscope.engine.corpus.tokeniser import Tokeniser
from lexiscope.engine.fingerprint import Identified, fingerprint
from lexiscope.engine.progress import Progress, quiet

if TYPE_CHECKING:
    from scipy import sparse

Metadata: TypeAlias = pa.Table | Mapping[str, Texts] | None

BLOCK = 2_000_000  # tokens handled at a time, which keeps temporary arrays small
SHORT_DOCUMENT = 50  # tokens on average; up to here, sorting each document is the quicker way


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
        return {word: row for row, word in enumerate(self.words)}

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
    blocks = np.array_split(tokens, len(tokens) // BLOCK + 1)
    counts = np.zeros(len(words), np.int64)
    for block in blocks:
        counts += np.bincount(block, minlength=len(words))
    order = np.argsort(-counts, kind="stable")
    rank = np.empty(len(words), np.int32)
    rank[order] = np.arange(len(words))
    for block in blocks:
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


def term_matrix(corpus: Corpus) -> sparse.csr_array:
    """How often each word (column) occurs in each document (row)."""
    return count_matrix(corpus.tokens, corpus.offsets, len(corpus.words))


def count_matrix(tokens: NDArray[np.integer], offsets: NDArray[np.int64], size: int) -> Any:
    """`term_matrix` for any ids below `size`, in float32 with sorted indices."""
    from scipy import sparse

    kind = np.int32 if len(tokens) < 2**31 else np.int64
    entries = (np.ones(len(tokens), np.float32), tokens.astype(kind), offsets.astype(kind))
    matrix = sparse.csr_array(entries, shape=(len(offsets) - 1, size))
    if len(tokens) <= SHORT_DOCUMENT * matrix.shape[0]:
        matrix.sum_duplicates()
        return matrix
    # Each change of layout is a counting sort, which brings a document's repeats together.
    by_word = matrix.tocsc()
    by_word.sum_duplicates()
    return by_word.tocsr()
