"""A space as a table: its words or texts, their other columns, and their vectors."""

import codecs
from collections.abc import Iterator
from typing import IO

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from pyarrow import csv

from lexiscope.engine.corpus.arrays import strings, to_arrow
from lexiscope.engine.corpus.columns import unique_names
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.tables import inert

BLOCK_NUMBERS = 1_000_000
Dense = NDArray[np.float32]


def documents_of(space: Space, corpus: Corpus | None) -> pa.Table | None:
    """The corpus's text and other columns for each row, if rows have documents."""
    if corpus is None:
        return None
    if space.documents is not None:
        return corpus.documents.take(to_arrow(space.documents))
    if space.kind == "documents":
        return corpus.documents
    return None


def row_table(space: Space, corpus: Corpus | None) -> pa.Table:
    """A first column `word` or `text`, and then whatever else is known of each row."""
    documents = documents_of(space, corpus)
    names = ["word" if space.kind == "words" else "text"]
    columns = [strings(space.labels)]
    if documents is not None:
        if space.kind == "documents":
            columns = [documents.column(0)]
        names += documents.column_names[1:]
        columns += documents.columns[1:]
    if space.counts is not None and space.kind == "words":
        names.append("count")
        columns.append(to_arrow(space.counts))
    return pa.table(columns, unique_names(names))


def blocks(space: Space) -> Iterator[Dense]:
    step = max(1, BLOCK_NUMBERS // space.dim)
    for start in range(0, len(space), step):
        yield np.ascontiguousarray(space.dense(slice(start, start + step)), "<f4")


def spelt(block: Dense, gap: str) -> list[bytes]:
    """Each row in the fewest digits that read back as the same numbers."""
    import pyarrow.compute as pc

    bounds = to_arrow(np.arange(len(block) + 1) * block.shape[1])
    rows = pa.LargeListArray.from_arrays(bounds, _floats(block).cast(pa.large_string()))
    lines: list[bytes] = pc.binary_join(rows, strings([gap])[0]).cast(pa.large_binary()).to_pylist()
    return lines


def write_sheet(rows: pa.Table, file: IO[bytes]) -> None:
    """A CSV of the rows alone, to go beside an array."""
    rows = _begin_csv(rows, file)
    csv.write_csv(rows, file)


def write_csv(space: Space, rows: pa.Table, is_wide: bool, file: IO[bytes]) -> None:
    rows = _begin_csv(rows, file)
    done = 0
    for block in blocks(space):
        if is_wide:
            vectors = _wide(block)
        else:
            vectors = {"embedding": strings(f"[{line.decode()}]" for line in spelt(block, ", "))}
        table = _joined(rows.slice(done, len(block)), vectors)
        csv.write_csv(table, file, csv.WriteOptions(include_header=done == 0))
        done += len(block)


def write_parquet(space: Space, rows: pa.Table, is_wide: bool, file: IO[bytes]) -> None:
    from pyarrow import parquet

    matrix = np.ascontiguousarray(space.dense(slice(None)))
    if is_wide:
        vectors = _wide(matrix)
    else:
        vectors = {"embedding": pa.FixedSizeListArray.from_arrays(_floats(matrix), space.dim)}
    parquet.write_table(_joined(rows, vectors), file, use_dictionary=False)


def _begin_csv(rows: pa.Table, file: IO[bytes]) -> pa.Table:
    """The rows with no cell that a spreadsheet would run. Excel needs a mark to read UTF-8."""
    names = list(map(inert, rows.column_names))
    columns = [list(map(inert, strings(column).to_pylist())) for column in rows.columns]
    if not all(cell.isascii() for cells in (names, *columns) for cell in cells):
        file.write(codecs.BOM_UTF8)
    return pa.table(list(map(strings, columns)), names)


def _joined(rows: pa.Table, vectors: dict[str, pa.Array]) -> pa.Table:
    names = unique_names([*rows.column_names, *vectors])
    return pa.table([*rows.columns, *vectors.values()], names)


def _wide(block: Dense) -> dict[str, pa.Array]:
    return {f"d{at}": _floats(column) for at, column in enumerate(np.ascontiguousarray(block.T))}


def _floats(numbers: Dense) -> pa.Array:
    return pa.Array.from_buffers(pa.float32(), numbers.size, [None, pa.py_buffer(numbers)])
