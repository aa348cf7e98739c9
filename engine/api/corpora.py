"""`lx.read`, `lx.from_texts` and `lx.sample`: the ways to get a corpus."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from io import IOBase
from typing import Any

from lexiscope.engine.api import arguments
from lexiscope.engine.api.corpus import Corpus, checked_word_options
from lexiscope.engine.api.progress import progress_bar
from lexiscope.engine.corpus.arrays import strings
from lexiscope.engine.corpus.columns import column_named, propose_text_column, unique_names
from lexiscope.engine.corpus.options import Reading, tokeniser_from
from lexiscope.engine.corpus.reading import in_own_language, read_corpus, tokenised
from lexiscope.engine.corpus.samples import SAMPLES
from lexiscope.engine.errors import Refusal
from lexiscope.engine.workspace import people

__all__ = ["Corpus", "from_texts", "read", "sample"]

PathLike = str | os.PathLike[str]


def read(
    paths: PathLike | Iterable[PathLike],
    text_column: str | None = None,
    *,
    unit: str | None = None,
    sheet: str | None = None,
    separator: str | None = None,
    header: bool | None = None,
    header_row: int | None = None,
    encoding: str | None = None,
    dates: str | None = None,
    metadata: PathLike | None = None,
    **words: Any,
) -> Corpus:
    """Files, folders and archives as one corpus, read as the app and the commands read them.

    Whatever is left at None is worked out. `corpus.reading` then has the choices, and
    `corpus.notes` tells of anything that was left out.

    unit        what one document is: "file", "paragraph", "line", "sentence" or "row"
    sheet       a workbook's sheet by name, or "*" for all
    separator   "comma", "semicolon", "tab", "pipe", "none", or one character
    header_row  the row that names the columns, from 1 as in a spreadsheet; 0 if none does
    dates       "day-first" or "month-first", for a column of dates such as 01/02/2024
    metadata    a table with a row for each file, joined by the file's name
    words       language, keep_case, drop_stop_words, stop_words, stem, numbers, keep_markup
    """
    if isinstance(paths, str | os.PathLike):
        paths = [paths]
    if not isinstance(paths, Iterable) or hasattr(paths, "columns") or isinstance(paths, IOBase):
        raise Refusal("paths must be a path or a list of paths. For texts, use lx.from_texts.")
    files = [arguments.path(path, "Each of paths") for path in paths]
    if header_row is not None:
        header_row = arguments.whole_number(header_row, "header_row", low=0)
    options = checked_word_options(words)
    reading = Reading(
        text_column=_optional(text_column, str, "text_column"),
        unit=_optional(unit, str, "unit"),
        header=_optional(header, bool, "header", "For a row's number, use header_row."),
        header_row=header_row,
        sheet=_optional(sheet, str, "sheet", "Give the sheet's name."),
        separator=_optional(separator, str, "separator"),
        encoding=_optional(encoding, str, "encoding"),
        dates=_optional(dates, str, "dates"),
        metadata=None if metadata is None else arguments.path(metadata, "metadata"),
        detect_language="language" not in options,
    )
    with progress_bar() as progress:
        return Corpus(read_corpus(files, reading, tokeniser_from(**options), progress))


def from_texts(
    texts: Any, text_column: str | None = None, *, metadata: Any = None, **words: Any
) -> Corpus:
    """A corpus with one document for each text, in order. A missing text is an empty document.

    `texts` is one string, a list or a Series; or a DataFrame, whose other columns become metadata.
    `metadata` is a DataFrame or a dictionary of lists, with a row for each text.
    `words` are as in `lx.read`.
    """
    import pyarrow as pa

    options = checked_word_options(words)
    notes = []
    columns = []
    if hasattr(texts, "columns") or isinstance(texts, Mapping):
        table = pa.table(dict(_same_length(_columns(texts, "texts"))))
        if text_column is None:
            text_column = propose_text_column(table)
            notes.append(f"The text is from column “{text_column}”; see text_column.")
        text_column = column_named(table, str(text_column))
        documents = strings(table[text_column])
        others = table.drop_columns(text_column)
        columns = list(zip(others.column_names, others.columns, strict=True))
    elif text_column is not None:
        raise Refusal("text_column goes with a DataFrame. Leave it out for a list of texts.")
    else:
        documents = strings(_texts(texts))
    if metadata is not None:
        columns += _columns(metadata, "metadata")
    _same_length([("texts", documents), *columns])
    names = unique_names(name for name, _ in columns)
    about = {name: cells for name, (_, cells) in zip(names, columns, strict=True)}

    tokeniser = tokeniser_from(**options)
    if "language" not in options:
        tokeniser = in_own_language(tokeniser, [documents], notes)
    with progress_bar() as progress:
        corpus = tokenised(documents, tokeniser, about, progress)
    return Corpus(replace(corpus, notes=notes))


def sample(name: str) -> Corpus:
    """One of the corpora that come with the app."""
    return Corpus(people.sample(arguments.one_of(name, SAMPLES, "name")))


def _optional(value: Any, kind: type, name: str, remedy: str = "") -> Any:
    return None if value is None else arguments.instance(value, kind, name, remedy)


def _texts(texts: Any) -> list[str]:
    if isinstance(texts, str):
        return [texts]
    if isinstance(texts, bytes) or not isinstance(texts, Iterable):
        raise Refusal(
            f"texts must be a list of strings, not {type(texts).__name__}. For files, use lx.read."
        )
    return [text if isinstance(text, str) else _odd_text(text) for text in texts]


def _odd_text(value: Any) -> str:
    if isinstance(value, Iterable | os.PathLike):
        raise Refusal(
            f"Each of texts must be a string, not {type(value).__name__}. "
            "Join a list of words with spaces, decode bytes, or read files with lx.read."
        )
    return _cell(value)


def _columns(frame: Any, name: str) -> list[tuple[str, Any]]:
    """The named columns of a DataFrame or a dictionary, as text."""
    items = list(frame.items()) if hasattr(frame, "items") else []
    if not items or any(isinstance(c, str) or not isinstance(c, Iterable) for _, c in items):
        raise Refusal(f"{name} must be a pandas DataFrame with columns, or a dictionary of lists.")
    names = unique_names(str(key) for key, _ in items)
    columns = [strings(map(_cell, cells)) for _, cells in items]
    return list(zip(names, columns, strict=True))


def _same_length(columns: list[tuple[str, Any]]) -> list[tuple[str, Any]]:
    first, expected = columns[0]
    for name, cells in columns:
        if len(cells) != len(expected):
            raise Refusal(
                f"“{name}” has {len(cells):,} values and “{first}” has {len(expected):,}. "
                "Give one for each text."
            )
    return columns


def _cell(value: Any) -> str:
    """Any value as text: nothing for a missing one, 1990 for 1990.0, a date without midnight."""
    if isinstance(value, str):
        return value
    if isinstance(value, float) and value.is_integer():
        return f"{value:.0f}"
    text = str(value)
    if text in ("None", "nan", "NaN", "NaT", "<NA>"):
        return ""
    return text.removesuffix(" 00:00:00")
