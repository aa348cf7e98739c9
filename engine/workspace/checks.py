"""What must hold of an imported corpus or space before any other code trusts it."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.workspace.entries import Entry, content_id, describe
from lexiscope.engine.workspace.records import checksum_of, read_record
from lexiscope.engine.workspace.store import bytes_under

MAX_COLUMNS = 100_000_000


def checked_entry(folder: Path, claimed_checksum: str) -> Entry:
    """The true facts of an unpacked item. The id that it claims stands only if it can be its own.

    In format 1 the folder's name is both the id and the checksum.
    """
    checksum = checksum_of(folder)
    _need(checksum == (claimed_checksum or folder.name), "a part has been changed")
    value = read_record(folder)
    check_value(value, bytes_under(folder))
    entry = describe(value, folder, checksum)
    if folder.name in (entry.id, checksum) or folder.name == content_id(value):
        return replace(entry, id=folder.name)
    return entry


def check_value(value: Any, stored_bytes: int) -> None:
    """Raise ValueError, or another error of misuse, unless this is a sound corpus or space."""
    _need(isinstance(value, Corpus | Space), "it holds something other than corpora and models")
    _need(_texts(value.notes) and _texts(value.tokeniser("Word 1")), "its notes are not text")
    if isinstance(value, Corpus):
        _check_corpus(value, stored_bytes)
    else:
        _check_space(value)


def _check_corpus(corpus: Corpus, stored_bytes: int) -> None:
    tokens, offsets = corpus.tokens, corpus.offsets
    _need(_texts(corpus.words), "its words are not text")
    _need(_options(corpus.reading) and _options(corpus.dialect), "its settings are damaged")
    _need(corpus.file_bytes is None or _row(corpus.file_bytes, np.uint8), "its file is damaged")
    if (numbers := corpus.sheet_rows) is not None:
        fits = corpus.sheet is not None and len(numbers) == len(corpus.sheet)
        _need(_row(numbers, np.int64) and fits, "its row numbers do not fit its rows")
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
    _need(_options(space.settings) and space.seconds >= 0, "its settings are damaged")
    _need(_texts([*space.parents, *space.parents.values()]), "its origin is damaged")
    rows, columns = vectors.shape
    if (documents := space.documents) is not None:
        fits = documents.dtype.kind == "i" and documents.shape == (rows,)
        _need(fits, "its documents do not fit its labels")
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


def _options(options: Any) -> bool:
    """Their names are written into the Python code of reports."""
    return isinstance(options, dict) and all(name.isidentifier() for name in options)


def _row(array: Any, dtype: type) -> bool:
    return isinstance(array, np.ndarray) and array.ndim == 1 and array.dtype == dtype


def _need(holds: Any, otherwise: str) -> None:
    if not holds:
        raise ValueError(otherwise)
