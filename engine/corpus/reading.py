"""From files to a corpus: unpack, read, choose the text, cut it into documents, tokenise."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import median

import numpy as np
import pyarrow as pa

from lexiscope.engine.corpus.arrays import Texts, strings, to_arrow
from lexiscope.engine.corpus.columns import column_named, propose_text_column
from lexiscope.engine.corpus.corpus import Corpus, Metadata, from_texts
from lexiscope.engine.corpus.formats.dispatch import Part, Prose, Rows, read_parts
from lexiscope.engine.corpus.formats.grids import Header
from lexiscope.engine.corpus.metadata import Piece, joined_metadata
from lexiscope.engine.corpus.sheets import filled_rows, hollowed
from lexiscope.engine.corpus.sources import Source, TooLarge, Unpacker, Upload, list_files
from lexiscope.engine.corpus.tokeniser import Tokeniser
from lexiscope.engine.corpus.units import UNITS, split
from lexiscope.engine.errors import Refusal
from lexiscope.engine.progress import Progress, portion, quiet

__all__ = ["Draft", "Reading", "Upload", "draft_corpus", "read_corpus", "read_table", "retokenised"]

MANY_FILES, SHORT_FILE = 10, 100_000  # this many files of at most these bytes are a document each
MAX_NOTES = 20


@dataclass(frozen=True)
class Reading:
    """The user's choices. Any that is None is worked out from the files."""

    text_column: str | None = None
    unit: str | None = None
    header: bool | None = None


@dataclass(frozen=True)
class Draft:
    """A corpus with the choices that gave it, so that they can be shown and changed."""

    corpus: Corpus
    units: list[str]
    columns: list[str]  # of the largest table, if there is a table
    text_column: str | None


def read_corpus(
    sources: Sequence[Source],
    reading: Reading = Reading(),
    tokeniser: Tokeniser = Tokeniser(),
    progress: Progress = quiet,
) -> Corpus:
    """Files, folders and archives as one corpus. Its notes name every file that was left out."""
    return draft_corpus(sources, reading, tokeniser, progress=progress).corpus


def draft_corpus(
    sources: Sequence[Source],
    reading: Reading = Reading(),
    tokeniser: Tokeniser = Tokeniser(),
    occasion: str = "",
    progress: Progress = quiet,
) -> Draft:
    """`occasion` only keys the job: the same paths may hold other text another day."""
    if reading.unit not in (None, *UNITS):
        raise Refusal(f"A document is one of {', '.join(UNITS)}, not {reading.unit}.")
    parts, notes = _parts(sources, reading, portion(progress, 0, 0.3))
    tables = [part.table for part in parts if isinstance(part, Rows)]
    if reading.text_column and not tables:
        raise Refusal(f"There is no column “{reading.text_column}”: none of the files is a table.")
    main, column = _main_column(tables, reading.text_column)
    sizes = [len(part.text) for part in parts if isinstance(part, Prose)]
    one_each = len(sizes) >= MANY_FILES and median(sizes) <= SHORT_FILE
    holders = {part.name for part in parts if isinstance(part, Rows) and _has(part.table, column)}

    kept: list[Part] = []
    pieces: list[Piece] = []
    units: dict[str, None] = {}
    for done, part in enumerate(parts):
        progress(0.3 + 0.1 * done / len(parts), "Cutting into documents")
        if isinstance(part, Prose):
            unit = reading.unit or ("file" if one_each else part.unit)
            unit = "line" if unit == "row" else unit
            pieces.append((split(part.text, unit, tokeniser.language), {}))
        elif own := _own_column(
            part, column, bool(reading.text_column) or part.name in holders, notes
        ):
            unit = reading.unit or "row"
            pieces.append(_from_rows(part, own, unit, tokeniser.language, notes))
        else:
            continue
        kept.append(part)
        units[unit] = None
    texts = strings(pa.chunked_array([texts for texts, _ in pieces]))
    if column and not len(texts):
        raise Refusal(f"Column “{column}” is empty. Choose another.")
    metadata = joined_metadata(kept, pieces)
    sheet = None
    if len(kept) == 1 and isinstance(kept[0], Rows) and column and "row" in units:
        sheet = hollowed(kept[0].table, column_named(kept[0].table, column))
    del parts, part, kept, pieces, tables  # the files' bytes need not wait for the tokeniser
    corpus = tokenised(texts, tokeniser, metadata, portion(progress, 0.4, 1))
    return Draft(replace(corpus, notes=_few(notes), sheet=sheet), list(units), main, column)


def tokenised(
    texts: Texts, tokeniser: Tokeniser, metadata: Metadata, progress: Progress = quiet
) -> Corpus:
    """`from_texts`, but a corpus with no words is refused."""
    corpus = from_texts(texts, tokeniser, metadata, progress)
    if not corpus.words:
        dropping = tokeniser.drop_stop_words or tokeniser.numbers == "drop"
        remedy = "Keep stop words and numbers, or add" if dropping else "Add"
        raise Refusal(f"No words are left in this text. {remedy} text that has words in it.")
    return corpus


def retokenised(corpus: Corpus, tokeniser: Tokeniser, progress: Progress = quiet) -> Corpus:
    """The same documents, cut into words another way."""
    again = tokenised(corpus.texts, tokeniser, corpus.metadata, progress)
    return replace(again, notes=corpus.notes, sheet=corpus.sheet)


def read_table(
    source: Source, column: str | None = None, notes: list[str] | None = None
) -> pa.Table:
    """A file's rows in order, every cell as text; only rows that are wholly blank are left out.

    Of several sheets it is the largest that has `column`. Prose gives one column, `text`.
    What the user should know of the reading is added to `notes`.
    """
    parts, remarks = _parts([source], Reading(column), quiet)
    rows = [part for part in parts if isinstance(part, Rows)]
    if rows:
        best = max(rows, key=lambda part: (_has(part.table, column), len(part.table)))
        if len(parts) > 1:
            remarks.append(f"Only {_title(best)} was read, of {len(parts)} sheets or files.")
        table = best.table
    else:
        texts = [split(part.text, part.unit, "en") for part in parts if isinstance(part, Prose)]
        table = pa.table({"text": pa.chunked_array(texts)})
    if notes is not None:
        notes += _few(remarks)
    return table


def _parts(
    sources: Sequence[Source], reading: Reading, progress: Progress
) -> tuple[list[Part], list[str]]:
    files = list_files(sources)
    unpacker = Unpacker()
    header = Header(reading.text_column, reading.header)
    parts: list[Part] = []
    for done, source in enumerate(files):
        for file in unpacker.unpack(source):
            progress(done / len(files), "Reading files")
            remarks: list[str] = []
            try:
                parts += read_parts(file, header, remarks)
            except TooLarge:
                raise
            except Refusal as problem:
                remarks = [str(problem)]
            unpacker.notes += [f"{file.name} {remark}" for remark in remarks]
    if not parts:
        raise Refusal(" ".join(unpacker.notes[:3]) or "There are no files to read. Add some.")
    return parts, unpacker.notes


def _has(table: pa.Table, column: str | None) -> bool:
    try:
        return column is not None and bool(column_named(table, column))
    except Refusal:
        return False


def _main_column(tables: list[pa.Table], chosen: str | None) -> tuple[list[str], str | None]:
    if not tables:
        return [], None
    main = max(tables, key=lambda table: (_has(table, chosen), table.nbytes))
    return main.column_names, column_named(main, chosen) if chosen else propose_text_column(main)


def _own_column(part: Rows, column: str | None, insist: bool, notes: list[str]) -> str | None:
    """What this table calls the text column; None if it lacks it and no other will do."""
    if column and _has(part.table, column):
        return column_named(part.table, column)
    if insist:
        notes[:] = [note for note in notes if not note.startswith(f"{_title(part)} ")]
        notes.append(f"{_title(part)} has no column “{column}” and was left out.")
        return None
    own = propose_text_column(part.table)
    notes.append(f"{_title(part)} has no column “{column}”, so its text is from “{own}”.")
    return own


def _from_rows(part: Rows, column: str, unit: str, language: str, notes: list[str]) -> Piece:
    texts = strings(part.table[column])
    rows = filled_rows(texts)
    if blank := len(texts) - len(rows):
        notes.append(f"{_title(part)} has {blank:,} row(s) with nothing in “{column}”: left out.")
        texts = texts.take(to_arrow(rows))
    if unit == "file":
        return split("\n".join(texts.to_pylist()).encode(), unit, language), {}
    if unit != "row" and len(rows):
        cells = [split(text.encode(), unit, language) for text in texts.to_pylist()]
        texts, rows = pa.concat_arrays(cells), np.repeat(rows, list(map(len, cells)))
    others = part.table.drop_columns(column).take(to_arrow(rows))
    return texts, dict(zip(others.column_names, map(strings, others.columns), strict=True))


def _title(part: Rows) -> str:
    return f"{part.name} (sheet {part.sheet})" if part.sheet else part.name


def _few(notes: list[str]) -> list[str]:
    more = len(notes) - MAX_NOTES
    return notes if more <= 0 else [*notes[:MAX_NOTES], f"There are {more:,} more such notes."]
