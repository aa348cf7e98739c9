"""What every space of documents shares: its labels, and a note of the rows it could not place."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.spaces.counted.bag_of_words import document_names
from lexiscope.engine.spaces.space import Space, Vectors, row_lengths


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
