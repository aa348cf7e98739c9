"""From files to a corpus: unpack, read, choose the text, cut it into documents, tokenise."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from statistics import median
from typing import Any

import numpy as np
import pyarrow as pa

from lexiscope.engine.corpus.arrays import Texts, strings, to_arrow
from lexiscope.engine.corpus.columns import column_named, find_name, propose_text_column
from lexiscope.engine.corpus.corpus import Corpus, Metadata, from_texts
from lexiscope.engine.corpus.detection import detect_language
from lexiscope.engine.corpus.formats.dispatch import Prose
from lexiscope.engine.corpus.formats.rows import Rows
from lexiscope.engine.corpus.languages import language_name
from lexiscope.engine.corpus.metadata import Piece, joined_metadata, take_metadata_sheet
from lexiscope.engine.corpus.options import AUTOMATIC, Reading, tokeniser_options
from lexiscope.engine.corpus.ordering import settle_dates
from lexiscope.engine.corpus.parts import Part, few, read_files, read_table
from lexiscope.engine.corpus.sheets import filled_rows, sheet_fields
from lexiscope.engine.corpus.sources import Source, Upload
from lexiscope.engine.corpus.tokeniser import Tokeniser
from lexiscope.engine.corpus.units import split
from lexiscope.engine.errors import Refusal
from lexiscope.engine.progress import Progress, portion, quiet

__all__ = ["Reading", "Upload", "draft_corpus", "read_corpus", "read_table", "retokenised"]

# This many files, whose median is at most these bytes, are a document each.
MANY_FILES = 10
SHORT_FILE = 100_000


@dataclass(frozen=True)
class Choices:
    """What a reading settled on. Columns, sheets and dialect are those of its largest table."""

    units: list[str] = field(default_factory=list)
    encodings: list[str] = field(default_factory=list)
    tokeniser: Tokeniser = Tokeniser()
    columns: list[str] = field(default_factory=list)
    text_column: str | None = None
    sheets: list[str] = field(default_factory=list)
    dialect: dict[str, Any] = field(default_factory=dict)
    unclear_dates: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Draft:
    """A corpus with the choices that gave it, so that they can be shown and changed."""

    corpus: Corpus
    choices: Choices


@dataclass(frozen=True)
class _Plan:
    """A part of a file, what one document of it is, and its column of text if it is a table."""

    part: Part
    unit: str
    column: str = ""

    @property
    def text(self) -> bytes | pa.ChunkedArray:
        return self.part.text if isinstance(self.part, Prose) else self.part.table[self.column]


def read_corpus(
    sources: Sequence[Source],
    reading: Reading = AUTOMATIC,
    tokeniser: Tokeniser = Tokeniser(),
    progress: Progress = quiet,
) -> Corpus:
    """Files, folders and archives as one corpus. Its notes name every file that was left out."""
    return draft_corpus(sources, reading, tokeniser, progress=progress).corpus


def draft_corpus(
    sources: Sequence[Source],
    reading: Reading = AUTOMATIC,
    tokeniser: Tokeniser = Tokeniser(),
    occasion: str = "",
    progress: Progress = quiet,
) -> Draft:
    """`occasion` only keys the job: the same paths may hold other text another day."""
    parts, notes = read_files(
        sources, reading, keep_markup=tokeniser.keep_markup, progress=portion(progress, 0, 0.3)
    )
    parts, about_files = take_metadata_sheet(parts, reading, notes)
    main, column = _main_table(parts, reading.text_column)
    plans = _plans(parts, reading, column, notes)
    if reading.detect_language:
        tokeniser = in_own_language(tokeniser, [plan.text for plan in plans], notes)

    pieces = []
    for done, plan in enumerate(plans):
        progress(0.3 + 0.1 * done / len(plans), "Cutting into documents")
        pieces.append(_documents(plan, tokeniser.language, notes))
    texts = strings(pa.chunked_array([texts for texts, _ in pieces]))
    if column and not len(texts):
        raise Refusal(f"Column “{column}” is empty. Choose another.")
    metadata = joined_metadata([plan.part for plan in plans], pieces, about_files, notes)
    metadata, unclear_dates = settle_dates(metadata, reading.dates, notes)

    fields: dict[str, Any] = {"notes": few(notes), "reading": _resolved(sources, reading, plans)}
    fields["reading"] |= tokeniser_options(tokeniser)
    if main and len(plans) == 1 and plans[0].unit == "row":
        fields |= sheet_fields(main, plans[0].column)
    units = list(dict.fromkeys(plan.unit for plan in plans))
    choices = Choices(
        units, _encodings(plans), tokeniser, text_column=column, unclear_dates=unclear_dates
    )
    if main:
        columns = main.table.column_names
        choices = replace(choices, columns=columns, sheets=main.sheets, dialect=main.dialect)
    del parts, plans, plan, pieces, main  # the files' bytes need not wait for the tokeniser
    corpus = tokenised(texts, tokeniser, metadata, portion(progress, 0.4, 1))
    return Draft(replace(corpus, **fields), choices)


def in_own_language(tokeniser: Tokeniser, texts: Sequence[Any], notes: list[str]) -> Tokeniser:
    """The tokeniser for the texts' own language; as it was, if that is in doubt."""
    language = detect_language(texts)
    if language is None and (tokeniser.stem or tokeniser.drop_stop_words):
        name = language_name(tokeniser.language)
        notes.append(f"The language could not be told, so {name} was assumed. You can choose it.")
    if language in (None, tokeniser.language):
        return tokeniser
    notes.append(f"The text seems to be in {language_name(language)}. You can choose the language.")
    return replace(tokeniser, language=language)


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
    return replace(
        again,
        notes=corpus.notes,
        sheet=corpus.sheet,
        reading=corpus.reading | tokeniser_options(tokeniser),
        dialect=corpus.dialect,
        sheet_rows=corpus.sheet_rows,
        file_bytes=corpus.file_bytes,
    )


def _main_table(parts: list[Part], chosen: str | None) -> tuple[Rows | None, str | None]:
    """The largest table that has the chosen column, and its column of text."""
    tables = [part for part in parts if isinstance(part, Rows)]
    if not tables:
        if chosen:
            raise Refusal(f"There is no column “{chosen}”: none of the files is a table.")
        return None, None
    holders = [rows for rows in tables if find_name(rows.table.column_names, chosen)]
    main = max(holders or tables, key=lambda rows: rows.table.nbytes)
    return main, column_named(main.table, chosen) if chosen else propose_text_column(main.table)


def _plans(
    parts: list[Part], reading: Reading, column: str | None, notes: list[str]
) -> list[_Plan]:
    sizes = [len(part.text) for part in parts if isinstance(part, Prose)]
    one_each = len(sizes) >= MANY_FILES and median(sizes) <= SHORT_FILE
    plans = []
    for part in parts:
        if isinstance(part, Prose):
            unit = reading.unit or ("file" if one_each else part.unit)
            plans.append(_Plan(part, "line" if unit == "row" else unit))
            continue
        own = find_name(part.table.column_names, column)
        lacks = f"{part.title} has no column “{column}”"
        if own is None and reading.text_column:
            notes.append(f"{lacks}, so its {len(part.table):,} row(s) were left out.")
            continue
        if own is None:
            own = propose_text_column(part.table)
            notes.append(f"{lacks}, so its text is from “{own}”.")
        plans.append(_Plan(part, reading.unit or "row", own))
    return plans


def _documents(plan: _Plan, language: str, notes: list[str]) -> Piece:
    part = plan.part
    if isinstance(part, Prose):
        return part.documents(plan.unit, language)
    texts = strings(plan.text)
    rows = filled_rows(texts)
    if blank := len(texts) - len(rows):
        notes.append(
            f"{part.title} has {blank:,} row(s) with nothing in “{plan.column}”: "
            "left out of the analysis."
        )
        texts = texts.take(to_arrow(rows))
    if plan.unit == "file":
        return split("\n".join(texts.to_pylist()).encode(), "file", language), {}
    if plan.unit != "row" and len(rows):
        cells = [split(text.encode(), plan.unit, language) for text in texts.to_pylist()]
        texts = pa.concat_arrays(cells)
        rows = np.repeat(rows, list(map(len, cells)))
    others = part.table.drop_columns(plan.column).take(to_arrow(rows))
    return texts, dict(zip(others.column_names, map(strings, others.columns), strict=True))


def _encodings(plans: list[_Plan]) -> list[str]:
    return sorted({plan.part.encoding for plan in plans} - {""})


def _resolved(sources: Sequence[Source], reading: Reading, plans: list[_Plan]) -> dict[str, Any]:
    """The files, and the options of `lx.read`: each as chosen, or as found if all files agree."""
    found: dict[str, set[Any]] = {
        "text_column": {plan.column for plan in plans} - {""},
        "unit": {plan.unit for plan in plans},
        "encoding": set(_encodings(plans)),
    }
    dialects = [plan.part.dialect for plan in plans if isinstance(plan.part, Rows)]
    if len(dialects) == len(plans):
        for name in ("sheet", "separator", "header_row"):
            found[name] = {dialect.get(name) for dialect in dialects}
    options = {name: values.pop() for name, values in found.items() if len(values) == 1}
    options |= reading.chosen()
    named = {name: value for name, value in options.items() if value is not None}
    return {"files": [Upload.of(source).name for source in sources], **named}
