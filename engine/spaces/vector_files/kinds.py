"""Telling a table and a NumPy array from a plain vector file, and reading the array."""

import io
import re
from pathlib import Path, PurePosixPath
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.corpus.formats.tables import TABLE_SUFFIXES
from lexiscope.engine.corpus.sources import Upload
from lexiscope.engine.errors import Refusal
from lexiscope.engine.spaces.vector_files import rows

ARRAY_START = b"\x93NUMPY"
TABBED = {".tsv", ".tab", ".txt"}  # a table, or a plain vector file
TABLES = TABLE_SUFFIXES - TABBED
START_BYTES = 200_000


def is_table(name: str, start: bytes) -> bool:
    """By its name; but text that has a plain vector file's first line is one, by any name."""
    suffix = PurePosixPath(name).suffix.lower()
    if suffix not in TABBED | {".csv"}:
        return suffix in TABLES
    line = re.split(rb"[\r\n]", start.replace(b"\0", b"").strip(), maxsplit=1)[0]
    if suffix == ".csv":
        is_plain = rows.numbers_at_end(line) > 1 and not re.search(rb".[\t,;\[]", line)
        return not is_plain
    if b"\t" not in line:
        return suffix != ".txt" and bool(line) and not rows.numbers_at_end(line)
    cells = line.decode(errors="replace").split("\t")
    numbers = rows.numbers_at_end(line)
    if numbers >= len(line.split()):  # the Projector's, with no labels
        return False
    return numbers == 0 or numbers < len(cells) - 1 or numbers_its_columns(cells)


def numbers_its_columns(cells: list[str]) -> bool:
    """Whether a row is a header such as `word, 0, 1, 2`, as pandas writes over an array."""
    numbers = [cell.strip() for cell in cells if rows.NUMBER.fullmatch(cell.strip().encode())]
    counting = [str(number) for number in range(len(numbers) + 1)]
    return len(numbers) > 1 and numbers in (counting[:-1], counting[1:])


def read_array(file: Upload) -> NDArray[Any]:
    """A file on disk is mapped, so only the rows that are used are read."""
    try:
        if isinstance(file.content, Path):
            return np.load(file.content, mmap_mode="r", allow_pickle=False)
        return np.load(io.BytesIO(file.content), allow_pickle=False)
    except (ValueError, EOFError, MemoryError, OverflowError) as problem:
        if "object" in str(problem).lower():
            raise Refusal(
                "holds pickled objects, which could run code and are never opened. "
                "Save a plain array: np.save(path, np.stack(vectors))."
            ) from problem
        raise Refusal("is damaged or cut short. Save the array again.") from problem


def array_vectors(file: Upload, first: int | None) -> tuple[NDArray[np.float32], int]:
    """The first rows of an array, and how many it has in all."""
    array = read_array(file)
    if array.ndim != 2 or not array.size or array.dtype.kind not in "fiub":
        raise Refusal(
            f"holds an array of shape {array.shape} and type {array.dtype}. "
            "Save one row of numbers for each word or document."
        )
    wanted = array[:first]
    rows.check_numbers(*wanted.shape)
    with np.errstate(over="ignore"):
        return np.array(wanted, np.float32, order="C"), len(array)
