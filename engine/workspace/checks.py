"""What must hold of an imported corpus, space or note before any other code trusts it."""

from typing import Any

import numpy as np

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.spaces.space import Space

MAX_COLUMNS = 100_000_000
VIEWS = "views"


def check_value(value: Any, stored_bytes: int) -> None:
    """Raise ValueError, or another error of misuse, unless this is a sound corpus or space."""
    _need(isinstance(value, Corpus | Space), "it holds something other than corpora and models")
    _need(_texts(value.notes) and _texts(value.tokeniser("Word 1")), "its notes are not text")
    if isinstance(value, Corpus):
        _check_corpus(value, stored_bytes)
    else:
        _check_space(value)


def check_note(topic: str, value: Any) -> None:
    if topic.startswith("chosen "):
        _need(isinstance(value, str), "a choice is not text")
    if topic.startswith(("corrections ", "cluster names ")):
        _need(all(map(str.isdecimal, value)) and _texts(list(value.values())), "a name is not text")
    if topic == VIEWS:
        for view in value.values():
            _need(_texts([view["page"]]), "a view has no page")
            _need(all(map(_texts, view["query"].values())), "a view has no address")


def _check_corpus(corpus: Corpus, stored_bytes: int) -> None:
    tokens, offsets = corpus.tokens, corpus.offsets
    _need(_texts(corpus.words), "its words are not text")
    _need(_row(tokens, np.int32) and _row(offsets, np.int64), "its tokens are not whole numbers")
    _need(
        not len(tokens) or 0 <= tokens.min() <= tokens.max() < len(corpus.words),
        "a token is unknown",
    )
    counts = np.bincount(tokens, minlength=len(corpus.words))
    _need(
        _row(corpus.counts, np.int64) and np.array_equal(counts, corpus.counts),
        "its counts are wrong",
    )
    in_order = offsets[0] == 0 and offsets[-1] == len(tokens) and (np.diff(offsets) >= 0).all()
    _need(in_order and len(corpus.documents) == len(corpus), "its documents do not add up")
    _need(corpus.documents.get_total_buffer_size() <= 2 * stored_bytes, "its texts are packed")
    corpus.documents.validate(full=True)
    _need(
        all("string" in str(column.type) for column in corpus.documents.schema),
        "a column is not text",
    )
    if (sheet := corpus.sheet) is not None:
        _need(sheet.get_total_buffer_size() <= 2 * stored_bytes, "its rows are packed")
        sheet.validate(full=True)
        holes = [column.null_count for column in sheet.columns if column.null_count]
        _need(holes == [len(corpus)], "its rows do not fit its documents")


def _check_space(space: Space) -> None:
    vectors = space.vectors
    _need(
        _texts(space.labels) and _texts([space.method, space.corpus_id or ""]),
        "its labels are not text",
    )
    _need(space.kind in ("words", "documents"), "a model is of an unknown kind")
    _need(
        all(isinstance(part, dict) for part in (space.arrays, space.info, space.settings)),
        "its settings are damaged",
    )
    rows, columns = vectors.shape
    _need(
        0 < rows == len(space) and 0 < columns <= MAX_COLUMNS, "its vectors do not fit its labels"
    )
    if space.is_sparse:
        vectors.check_format(full_check=True)
    numbers = vectors.data if space.is_sparse else vectors
    _need(numbers.dtype.kind == "f" and np.isfinite(numbers).all(), "its vectors are not numbers")
    _need(space.counts is None or space.counts.shape == (rows,), "its counts do not fit its labels")
    _need(
        space.features is None or (_texts(space.features) and len(space.features) == columns),
        "its columns are misnamed",
    )


def _texts(values: Any) -> bool:
    return isinstance(values, list) and set(map(type, values)) <= {str}


def _row(array: Any, dtype: type) -> bool:
    return isinstance(array, np.ndarray) and array.ndim == 1 and array.dtype == dtype


def _need(holds: Any, otherwise: str) -> None:
    if not holds:
        raise ValueError(otherwise)
