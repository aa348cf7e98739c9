"""A space as a word2vec or Projector file, a table, a NumPy array, or gensim's vectors."""

import io
import os
import zipfile
from pathlib import Path
from typing import IO, Any

import numpy as np

from lexiscope.engine.corpus.arrays import strings
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.costs import Cost, costs
from lexiscope.engine.errors import Refusal
from lexiscope.engine.files import atomic_write
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.spaces.vector_files import write_tables as tables
from lexiscope.engine.spaces.vector_files.labels import numbered_repeats, one_line, written

WORD2VEC = (".bin", ".txt", ".vec")
TABLES = {".csv": "wide", ".parquet": "list"}  # with the usual layout of each
FORMATS = (*WORD2VEC, ".tsv", ".zip", *TABLES, ".npy")
LAYOUTS = ("wide", "list")
METADATA = {".tsv": "metadata.tsv", ".npy": "metadata.csv"}  # formats with labels in a second file
ZIPPED = {".zip": ".tsv", ".npy.zip": ".npy"}  # both files in one
MAX_SPARSE_NUMBERS = 100_000_000  # a vector file spells out every zero


def check_destination(path: Path, layout: str | None = None) -> None:
    """Refuse a path that cannot be written, before the work of making its vectors."""
    if path.suffix.lower() not in FORMATS:
        raise Refusal(f"{path.name} must end in one of {', '.join(FORMATS)}, to name its format.")
    if layout is not None and path.suffix.lower() not in TABLES:
        raise Refusal(f"Only {' and '.join(TABLES)} have a layout to choose, not {path.name}.")
    if path.is_dir():
        raise Refusal(f"{path} is a folder. Name a file.")
    if not path.parent.is_dir() or not os.access(path.parent, os.W_OK):
        raise Refusal(f"The folder {path.parent} is missing or read-only. Choose another.")


def check_size(space: Space) -> None:
    if space.is_sparse and len(space) * space.dim > MAX_SPARSE_NUMBERS:
        raise Refusal(
            f"This space is {len(space):,} by {space.dim:,} numbers, nearly all zeros: too many "
            "for a vector file. Use a dense method such as PPMI + SVD."
        )


def paths_written(path: Path) -> list[Path]:
    """The path, and that of its labels if they go in a second file."""
    if path.suffix.lower() not in METADATA:
        return [path]
    return [path, path.with_name(f"{path.stem}.{METADATA[path.suffix.lower()]}")]


def omissions(space: Space, suffix: str, corpus: Corpus | None) -> list[str]:
    """What the user should know that a format cannot hold."""
    if suffix.lower() in WORD2VEC and tables.documents_of(space, corpus) is not None:
        return [f"A {suffix} file holds only labels and vectors. A .parquet keeps every column."]
    return []


def write_vectors(
    space: Space, path: Path, corpus: Corpus | None = None, layout: str | None = None
) -> None:
    """Save in the format that the suffix names. `corpus` gives rows their texts and columns."""
    check_destination(path, layout)
    suffix = ".npy.zip" if path.name.lower().endswith(".npy.zip") else path.suffix.lower()
    with atomic_write(path) as file:
        write_format(space, suffix, corpus, layout, file)
        for second in paths_written(path)[1:]:
            with atomic_write(second) as labels:
                labels.write(_metadata(space, suffix, corpus))


def keyed_vectors(space: Space) -> Any:
    from gensim.models import KeyedVectors

    check_size(space)
    keyed = KeyedVectors(space.dim)
    keyed.add_vectors(numbered_repeats(space.labels), space.dense(slice(None)))
    if space.counts is not None:
        keyed.expandos["count"] = np.array(space.counts)
    return keyed


def _writing_cost(space: Space, suffix: str, *_: Any, **__: Any) -> Cost:
    numbers = len(space) * space.dim
    per_number = 2e-8 if suffix in (".bin", ".parquet", ".npy.zip") else 2e-7
    return Cost(numbers * per_number + len(space) * 5e-6, 20 * numbers)


@costs(_writing_cost)
def write_format(
    space: Space, suffix: str, corpus: Corpus | None, layout: str | None, file: IO[bytes]
) -> None:
    """The content of a file that ends in `suffix`."""
    check_size(space)
    if suffix in ZIPPED:
        inner = ZIPPED[suffix]
        with zipfile.ZipFile(file, "w") as archive:
            with archive.open(f"vectors{inner}", "w", force_zip64=True) as member:
                write_format(space, inner, corpus, layout, member)
            archive.writestr(METADATA[inner], _metadata(space, inner, corpus))
    elif suffix in TABLES:
        write_table = tables.write_csv if suffix == ".csv" else tables.write_parquet
        is_wide = (layout or TABLES[suffix]) == "wide"
        write_table(space, tables.row_table(space, corpus), is_wide, file)
    elif suffix == ".npy":
        np.save(file, space.dense(slice(None)), allow_pickle=False)
    elif suffix == ".tsv":
        for block in tables.blocks(space):
            file.write(b"\n".join([*tables.spelt(block, "\t"), b""]))
    else:
        _write_word2vec(space, file, is_binary=suffix == ".bin")


def _write_word2vec(space: Space, file: IO[bytes], is_binary: bool) -> None:
    file.write(b"%d %d\n" % (len(space), space.dim))
    labels = iter(written(space.labels))
    for block in tables.blocks(space):
        rows = map(np.ndarray.tobytes, block) if is_binary else tables.spelt(block, " ")
        file.write(b"".join(b"%b %b\n" % (next(labels), row) for row in rows))


def _metadata(space: Space, suffix: str, corpus: Corpus | None) -> bytes:
    rows = tables.row_table(space, corpus)
    if suffix == ".npy":
        file = io.BytesIO()
        tables.write_sheet(rows, file)
        return file.getvalue()
    names = rows.column_names
    columns = [list(map(one_line, strings(column).to_pylist())) for column in rows.columns]
    if space.kind == "words":
        names[0] = "word" if "label" in names else "label"
        columns[0] = written(space.labels, keep_spaces=True)
    elif len(columns) == 1:  # a header then says that these are texts
        names.append("row")
        columns.append([b"%d" % row for row in range(1, len(space) + 1)])
    lines = list(map(b"\t".join, zip(*columns, strict=True)))
    if len(columns) > 1:  # the Projector wants no header over one column
        lines.insert(0, b"\t".join(map(one_line, names)))
    return b"\n".join([*lines, b""])
