"""The metadata of documents that come from several files."""

import posixpath

import numpy as np
import pyarrow as pa

from lexiscope.engine.corpus.arrays import cut, strings, to_arrow
from lexiscope.engine.corpus.columns import unique_names
from lexiscope.engine.corpus.formats.dispatch import Part, Rows

Piece = tuple[pa.Array, dict[str, pa.Array]]  # one part's texts, and its other columns


def joined_metadata(parts: list[Part], pieces: list[Piece]) -> dict[str, pa.Array]:
    """Other columns, matched by name in any case; then file, folder and sheet, where they vary."""
    lengths = [len(texts) for texts, _ in pieces]
    names: dict[str, str] = {}
    columns: dict[str, dict[int, pa.Array]] = {}
    for number, (_, others) in enumerate(pieces):
        for name, cells in others.items():
            key = name.casefold()
            while number in columns.get(key, {}):  # "Id" beside "id" in one table
                key += " "
            names.setdefault(key, name)
            columns.setdefault(key, {})[number] = cells
    arrays = [_filled(column, lengths) for column in columns.values()]
    origins = _origins(parts)
    if origins:
        part_of = to_arrow(np.repeat(np.arange(len(parts)), lengths))
        arrays += [strings(values).take(part_of) for values in origins.values()]
    return dict(zip(unique_names([*names.values(), *origins]), arrays, strict=True))


def _filled(column: dict[int, pa.Array], lengths: list[int]) -> pa.Array:
    """A column over all parts, blank in those that lack it."""
    cells = [
        column[n] if n in column else cut(b"", [0] * (size + 1)) for n, size in enumerate(lengths)
    ]
    return strings(pa.chunked_array(cells))


def _origins(parts: list[Part]) -> dict[str, list[str]]:
    folders = [posixpath.dirname(part.name).split("/") for part in parts]
    shared = len(posixpath.commonprefix(folders))
    origins = {
        "file": [posixpath.basename(part.name) for part in parts],
        "folder": ["/".join(folder[shared:]) for folder in folders],
        "sheet": [part.sheet if isinstance(part, Rows) else "" for part in parts],
    }
    return {name: values for name, values in origins.items() if len(set(values)) > 1}
