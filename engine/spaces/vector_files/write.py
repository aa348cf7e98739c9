"""A space as word2vec binary or text, or as the two files that TensorFlow's Projector reads."""

import io
import os
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lexiscope.engine.corpus.arrays import strings, to_arrow
from lexiscope.engine.errors import Refusal
from lexiscope.engine.files import atomic_write
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.spaces.vector_files.labels import written

FORMATS = {
    ".bin": "word2vec binary",
    ".txt": "word2vec text",
    ".vec": "word2vec text",
    ".tsv": "Projector TSV",
    ".zip": "Projector TSV, both files in a ZIP",
}
MAX_SPARSE_NUMBERS = 100_000_000  # a vector file spells out every zero
BLOCK_NUMBERS = 1_000_000


def check_destination(path: Path) -> None:
    """Refuse a path that cannot be written, before the work of making its vectors."""
    if path.suffix.lower() not in FORMATS:
        raise Refusal(f"{path.name} must end in one of {', '.join(FORMATS)}, to name its format.")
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


def metadata_path(path: Path) -> Path:
    return path.with_name(f"{path.stem}.metadata.tsv")


def write_vectors(space: Space, path: Path) -> None:
    """Save in the format that the suffix names. A `.tsv` gets a `.metadata.tsv` beside it."""
    check_destination(path)
    with atomic_write(path) as file:
        _write(space, path.suffix.lower(), file)
        if path.suffix.lower() == ".tsv":
            with atomic_write(metadata_path(path)) as labels:
                labels.write(_metadata(space))


def vector_bytes(space: Space, suffix: str) -> bytes:
    """The file that `write_vectors` would save, for a download."""
    file = io.BytesIO()
    _write(space, suffix, file)
    return file.getvalue()


def _write(space: Space, suffix: str, file: IO[bytes]) -> None:
    check_size(space)
    if suffix == ".zip":
        with zipfile.ZipFile(file, "w") as archive:
            with archive.open("vectors.tsv", "w", force_zip64=True) as member:
                _write(space, ".tsv", member)
            archive.writestr("metadata.tsv", _metadata(space))
    elif suffix == ".tsv":
        for block in _blocks(space):
            file.write(b"\n".join([*_spelt(block, "\t"), b""]))
    else:
        file.write(b"%d %d\n" % (len(space), space.dim))
        labels = iter(written(space.labels))
        for block in _blocks(space):
            rows = map(np.ndarray.tobytes, block) if suffix == ".bin" else _spelt(block, " ")
            file.write(b"".join(b"%b %b\n" % (next(labels), row) for row in rows))


def _metadata(space: Space) -> bytes:
    """The Projector wants a header over two or more columns, and none over one."""
    rows = written(space.labels, keep_spaces=True)
    if space.counts is not None:
        counted = zip(rows, space.counts.tolist(), strict=True)
        rows = [b"label\tcount", *(b"%b\t%d" % pair for pair in counted)]
    return b"\n".join([*rows, b""])


def _blocks(space: Space) -> Iterator[NDArray[np.float32]]:
    step = max(1, BLOCK_NUMBERS // space.dim)
    for start in range(0, len(space), step):
        yield np.ascontiguousarray(space.dense(slice(start, start + step)), "<f4")


def _spelt(block: NDArray[np.float32], gap: str) -> list[bytes]:
    """Each row in the fewest digits that read back as the same numbers."""
    numbers = pa.Array.from_buffers(pa.float32(), block.size, [None, pa.py_buffer(block)])
    bounds = to_arrow(np.arange(len(block) + 1) * block.shape[1])
    rows = pa.LargeListArray.from_arrays(bounds, numbers.cast(pa.large_string()))
    spelt: list[bytes] = pc.binary_join(rows, strings([gap])[0]).cast(pa.large_binary()).to_pylist()
    return spelt
