"""A space: labelled vectors, sparse or dense, of words or of documents."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeAlias, Union

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.corpus.arrays import row_spans
from lexiscope.engine.corpus.tokeniser import Tokeniser
from lexiscope.engine.corpus.word_index import index_of
from lexiscope.engine.fingerprint import TIMING, Identified, fingerprint

if TYPE_CHECKING:
    from scipy import sparse

# SciPy is imported late, since it takes a fifth of a command's time on a small dense space.
Vectors: TypeAlias = Union[NDArray[np.float32], "sparse.csr_array"]
SQUARED_AT_ONCE = 500_000  # cells


@dataclass(frozen=True, eq=False, repr=False)
class Space(Identified):
    """Row `i` of `vectors` belongs to `labels[i]`.

    Words come most frequent first; documents come in their corpus's order. `features` names the
    columns where they mean something. `arrays` and `info` (JSON) hold what only some methods
    have, such as output weights or a spectrum. `notes` tell the user what was adjusted or dropped.
    `parents` has the id of each space that it was made from, by its role: "model" or "words".
    `documents` has the document of its corpus that each row comes from, where a row has one.
    """

    labels: Sequence[str]
    vectors: Any  # `Vectors`
    kind: str = "words"  # or "documents"
    counts: NDArray[np.int64] | None = None
    features: Sequence[str] | None = None
    arrays: dict[str, Any] = field(default_factory=dict)
    info: dict[str, Any] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    method: str = "imported"
    settings: dict[str, Any] = field(default_factory=dict)
    seconds: float = field(default=0.0, compare=False, metadata=TIMING)
    corpus_id: str | None = None
    tokeniser: Tokeniser = Tokeniser()
    parents: dict[str, str] = field(default_factory=dict)
    documents: NDArray[np.int64] | None = None

    def __len__(self) -> int:
        return len(self.labels)

    def __repr__(self) -> str:
        return f"<Space of {len(self):,} {self.kind} in {self.dim:,} dimensions, {self.method}>"

    def natural_id(self) -> str:
        """A built space is named by its inputs, and any other by its vectors."""
        if self.corpus_id is None or self.method == "imported":
            return self.content_id()
        settings = {name: _plain_number(value) for name, value in self.settings.items()}
        return fingerprint(self.corpus_id, self.method, settings, self.parents, self.vectors.shape)

    def content_id(self) -> str:
        """Tells apart even two spaces of the same inputs, if their numbers differ."""
        origin = [self.kind, self.method, self.corpus_id, self.tokeniser]
        rows = [self.labels, self.counts, self.documents]
        return fingerprint(origin, rows, self.features, self.vectors, self.arrays)

    @property
    def dim(self) -> int:
        return int(self.vectors.shape[1])

    @property
    def is_sparse(self) -> bool:
        return not isinstance(self.vectors, np.ndarray)

    @cached_property
    def index(self) -> dict[str, int]:
        return index_of(self.labels)

    @cached_property
    def unit(self) -> Any:
        """The vectors at length 1, so that a dot product is a cosine."""
        return unit_rows(self.vectors)

    def dense(self, rows: Any) -> NDArray[np.float32]:
        """The chosen rows as a plain array, whether the space is sparse or not."""
        return as_dense(self.vectors[rows])


def _plain_number(value: Any) -> Any:
    """1.0 from a form and 1 from a script are one setting."""
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value


def as_dense(vectors: Vectors) -> NDArray[np.float32]:
    return np.asarray(vectors if isinstance(vectors, np.ndarray) else vectors.toarray(), np.float32)


def row_lengths(vectors: Vectors) -> NDArray[np.float32]:
    """A sparse matrix must store each of its cells once."""
    if isinstance(vectors, np.ndarray):
        return np.sqrt(np.einsum("...i,...i->...", vectors, vectors))
    vectors = vectors.tocsr()
    squares = np.zeros(vectors.shape[0], np.result_type(vectors.dtype, np.float32))
    for rows in row_spans(vectors.indptr, vectors.nnz // SQUARED_AT_ONCE + 1):
        bounds = vectors.indptr[rows.start : rows.stop + 1]
        filled = np.flatnonzero(np.diff(bounds))
        cells = np.square(vectors.data[bounds[0] : bounds[-1]])
        squares[rows.start + filled] = np.add.reduceat(cells, bounds[filled] - bounds[0])
    return np.sqrt(squares)


def unit_rows(vectors: Vectors) -> Any:
    """Each row divided by its length. A row of zeros stays zeros."""
    vectors = vectors.astype(np.float32, copy=False)
    lengths = row_lengths(vectors)
    scale = 1 / np.where(lengths > 0, lengths, np.float32(1))
    if isinstance(vectors, np.ndarray):
        return vectors * scale[..., None]
    from scipy import sparse

    return sparse.csr_array(sparse.diags_array(scale) @ vectors)
