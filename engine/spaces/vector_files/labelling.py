"""Vectors and the rows that describe them, as a space of words or of documents."""

from dataclasses import replace

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lexiscope.engine.corpus.arrays import strings
from lexiscope.engine.corpus.columns import column_named, propose_text_column
from lexiscope.engine.corpus.corpus import Corpus, from_texts
from lexiscope.engine.corpus.formats.rows import Rows
from lexiscope.engine.corpus.ordering import settle_dates
from lexiscope.engine.corpus.reading import in_own_language
from lexiscope.engine.corpus.tokeniser import Tokeniser
from lexiscope.engine.errors import Refusal
from lexiscope.engine.spaces.documents.rows import document_space
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.spaces.vector_files.labels import numbered_repeats
from lexiscope.engine.spaces.vector_files.loaded import Loaded, Outline, VectorChoices
from lexiscope.engine.spaces.vector_files.rows import finite_rows

WORD_COLUMNS = ("word", "words", "token", "tokens", "term", "terms", "lemma")
LONGEST_WORD = 30  # bytes; this tells a sentence in a script that has no spaces
SAMPLE_ROWS = 1000
Dense = NDArray[np.float32]


def labelled(vectors: Dense, rows: Rows | None, choices: VectorChoices, notes: list[str]) -> Loaded:
    """Row `i` of `rows`, whose cells are text, describes vector `i`. None numbers them."""
    usable = finite_rows(vectors)
    if not usable.any():
        raise Refusal("No row has a whole vector of finite numbers. Export the vectors again.")
    offered = rows.table.column_names if rows is not None else []
    if rows is None or not offered:
        if choices.text_column:
            raise Refusal(f"There is no column “{choices.text_column}”: the rows have no labels.")
        rows = Rows.in_order(pa.table({"word": strings(numbered_repeats([""] * len(vectors)))}))
    table = rows.table
    if choices.text_column:
        column = column_named(table, choices.text_column)
    else:
        column = _propose_column(table)
    others = {name: strings(table[name]) for name in table.column_names if name != column}
    others, unclear_dates = settle_dates(others, choices.reading.dates, notes)
    for name in unclear_dates:
        table = table.set_column(table.column_names.index(name), name, others[name])
    rows = replace(rows, table=table)
    kind = choices.kind or _propose_kind(table, column)
    if kind == "documents":
        space, corpus = _documents(vectors, usable, rows, column)
    else:
        space, corpus = _words(vectors, usable, rows, column)
    choices = replace(choices, text_column=column if offered else None, kind=kind)
    space = replace(space, notes=notes + space.notes)
    outline = Outline(
        kind,
        choices.text_column,
        text_columns=offered,
        sheets=rows.sheets,
        dialect=rows.dialect,
        unclear_dates=unclear_dates,
    )
    return Loaded(space, choices, corpus, outline)


def _propose_column(table: pa.Table) -> str:
    names = {name.lower(): name for name in table.column_names}
    for name in WORD_COLUMNS:
        if name in names and not _repeats(_sample(table, names[name])):
            return names[name]
    return propose_text_column(table)


def _propose_kind(table: pa.Table, column: str) -> str:
    """Words are short and all different."""
    if column.lower() in WORD_COLUMNS:
        return "words"
    cells = _sample(table, column)
    long = sum(len(cell.split()) > 1 or len(cell.encode()) > LONGEST_WORD for cell in cells)
    if 2 * long > len(cells) or _repeats(cells):
        return "documents"
    return "words"


def _sample(table: pa.Table, column: str) -> list[str]:
    return [cell for cell in table[column].slice(0, SAMPLE_ROWS).to_pylist() if cell]


def _repeats(cells: list[str]) -> bool:
    return len(set(cells)) < 0.9 * len(cells)


def _documents(
    vectors: Dense, usable: NDArray[np.bool_], rows: Rows, column: str
) -> tuple[Space, Corpus | None]:
    """Every row stays, so that a result can be laid beside the user's own table."""
    tokeniser = in_own_language(Tokeniser(), [rows.table[column]], [])
    corpus = _corpus(rows, column, tokeniser)
    notes = _unusable(rows.numbers[~usable], vectors.shape[1], "were read as zeros")
    if not usable.all():
        vectors = np.where(usable[:, None], vectors, np.float32(0))
    return document_space(corpus, vectors, notes, lacking="vector"), corpus


def _words(
    vectors: Dense, usable: NDArray[np.bool_], rows: Rows, column: str
) -> tuple[Space, Corpus | None]:
    table = rows.table
    cells = table[column].to_pylist()
    labels = numbered_repeats(cells)
    notes = _unusable(rows.numbers[~usable], vectors.shape[1], "were left out")
    if renamed := sum(label != cell for label, cell in zip(labels, cells, strict=True)):
        notes.append(f"{renamed:,} repeated or blank label(s) were given a number.")
    kept = np.flatnonzero(usable).astype(np.int64)
    if not usable.all():
        labels = [labels[row] for row in kept]
        vectors = vectors[kept]
    counts = _counts(table) if column != "count" else None
    if counts is not None:
        table = table.drop_columns("count")
        counts = counts[kept]
    space = Space(labels, vectors, counts=counts, notes=notes)
    if table.num_columns == 1:
        return space, None
    corpus = _corpus(replace(rows, table=table), column, Tokeniser())
    return replace(space, corpus_id=corpus.id, documents=kept), corpus


def _counts(table: pa.Table) -> NDArray[np.int64] | None:
    """The column `count`, if it holds frequencies that fall, as it does in our own exports."""
    if "count" not in table.column_names:
        return None
    cells = table["count"].to_pylist()
    if not all(cell.isdecimal() and len(cell) < 16 for cell in cells):
        return None
    counts = np.array(list(map(int, cells)), np.int64)
    if counts[-1] < 1 or (np.diff(counts) > 0).any():
        return None
    return counts


def _corpus(rows: Rows, column: str, tokeniser: Tokeniser) -> Corpus:
    """Each row is a document, even one with no text, so the sheet has a null in every row."""
    table = rows.table
    corpus = from_texts(table[column], tokeniser, table.drop_columns(column))
    texts = pa.nulls(len(table), pa.large_string())
    sheet = table.set_column(table.column_names.index(column), column, texts)
    return replace(corpus, sheet=sheet, sheet_rows=rows.numbers)


def _unusable(rows: NDArray[np.int64], dim: int, outcome: str) -> list[str]:
    """`rows` are numbered as in the user's own file."""
    if not len(rows):
        return []
    listed = ", ".join(map(str, rows[:5]))
    if len(rows) > 5:
        listed += " and more"
    return [f"{len(rows):,} row(s) lack {dim:,} finite numbers, and so {outcome}: row {listed}."]
