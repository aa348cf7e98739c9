"""Documents' vectors that were made elsewhere."""

from typing import Any

import numpy as np

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.errors import Refusal
from lexiscope.engine.spaces.documents.rows import document_space
from lexiscope.engine.spaces.space import Space


def brought_space(corpus: Corpus, vectors: Any) -> Space:
    """From an array, a DataFrame or lists, with a row for each document. They are copied."""
    try:
        with np.errstate(over="ignore"):
            array = np.array(vectors, np.float32, order="C")
    except (TypeError, ValueError):
        raise Refusal("The vectors must be rows of numbers, all of one length.") from None
    if array.ndim != 2 or array.shape[1] == 0 or len(array) != len(corpus):
        raise Refusal(
            f"The vectors have the shape {array.shape}, and the corpus has {len(corpus):,} "
            "documents. Give one row of numbers for each document."
        )
    broken = np.flatnonzero(~np.isfinite(array).all(axis=1))
    if len(broken):
        raise Refusal(
            f"Vector {broken[0] + 1:,} holds a missing or infinite number. "
            "Give zeros for a document that has no vector."
        )
    return document_space(corpus, array, lacking="vector")
