"""`lx.load`."""

import os

from lexiscope.engine.api import arguments
from lexiscope.engine.api.space import Space

__all__ = ["load"]


def load(
    path: str | os.PathLike[str],
    first: int | None = None,
    *,
    metadata: str | os.PathLike[str] | None = None,
    text_column: str | None = None,
    vector_column: str | None = None,
    kind: str | None = None,
    sheet: str | None = None,
    separator: str | None = None,
    header_row: int | None = None,
    encoding: str | None = None,
    dates: str | None = None,
) -> Space:
    """Vectors from a word2vec, GloVe, fastText or Projector file, a table, or a `.npy`.

    `first` reads only that many rows. `metadata` is the list or sheet that labels a `.npy` or a
    Projector TSV, if it is not beside it. In a table, `vector_column` is a column of lists or a
    range such as "d0:d299", `text_column` holds the words or texts, and `kind` is "words" or
    "documents". Each is guessed if it is not given. The other columns are kept. The remaining
    options are those of `lx.read`.
    """
    from lexiscope.engine.corpus.options import Reading
    from lexiscope.engine.flows.importing import import_file
    from lexiscope.engine.spaces.vector_files.loaded import KINDS, VectorChoices

    if first is not None:
        first = arguments.whole_number(first, "first")
    if kind is not None:
        kind = arguments.one_of(kind, KINDS, "kind")
    if header_row is not None:
        header_row = arguments.whole_number(header_row, "header_row", low=0)
    texts = {"text_column": text_column, "vector_column": vector_column}
    texts |= {"sheet": sheet, "separator": separator, "encoding": encoding, "dates": dates}
    for name, text in texts.items():
        if text is not None:
            arguments.instance(text, str, name)
    reading = Reading(
        header_row=header_row, sheet=sheet, separator=separator, encoding=encoding, dates=dates
    )
    labels = None if metadata is None else arguments.path(metadata, "metadata")
    choices = VectorChoices(first, text_column, vector_column, kind, reading)
    imported = import_file(arguments.path(path), labels, choices)
    return Space(imported.space, imported.corpus)
