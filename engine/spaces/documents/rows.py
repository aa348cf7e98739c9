"""What every space of documents shares: its labels, and a note of the rows it could not place."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.corpus.arrays import row_spans
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.spaces.counted.names import document_names
from lexiscope.engine.spaces.limits import in_parallel
from lexiscope.engine.spaces.space import Space, Vectors, row_lengths

TOKENS_AT_ONCE = 1_000_000
CELLS_A_TOKEN = 4  # so many cells of the result take as much memory as counting one token


def dense_rows(corpus: Corpus, dim: int, rows_of: Callable[[slice], Any]) -> NDArray[np.float32]:
    """A vector for each document, made a run at a time so that nothing is held twice."""
    vectors = np.empty((len(corpus), dim), np.float32)

    def fill(documents: slice) -> None:
        vectors[documents] = rows_of(documents)

    work = corpus.offsets + dim * np.arange(len(corpus) + 1) // CELLS_A_TOKEN
    list(in_parallel(fill, row_spans(work, int(work[-1]) // TOKENS_AT_ONCE + 1)))
    return vectors


def document_space(
    corpus: Corpus,
    vectors: Vectors,
    notes: Sequence[str] = (),
    lacking: str = "known word",
    **fields: Any,
) -> Space:
    """Row i is document i. `lacking` is what a document with a vector of zeros has none of."""
    notes = list(notes)
    unplaced = int((row_lengths(vectors) == 0).sum())
    if unplaced:
        notes.append(f"{unplaced:,} document(s) have no {lacking}, and so no place.")
    return Space(
        document_names(corpus),
        vectors,
        "documents",
        notes=notes,
        corpus_id=corpus.id,
        tokeniser=corpus.tokeniser,
        documents=np.arange(len(corpus), dtype=np.int64),
        **fields,
    )
