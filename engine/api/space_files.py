"""The methods of `lx.Space` for files and other libraries."""

import os
import warnings
from typing import Any

from lexiscope.engine.api import arguments
from lexiscope.engine.api.handles import SpaceHandle


class FileMethods(SpaceHandle):
    def save(self, path: str | os.PathLike[str], layout: str | None = None) -> None:
        """Write the vectors in the format that the name ends in.

        `.bin`, `.txt` and `.vec` are word2vec's, and `.tsv` and `.zip` the Projector's. `.csv`,
        `.parquet` and `.npy` suit documents, whose texts and other columns they keep. A table's
        `layout` is "wide", with a column for each dimension, or "list", with one for all.
        """
        from lexiscope.engine.spaces.vector_files import write

        if layout is not None:
            layout = arguments.one_of(layout, write.LAYOUTS, "layout")
        destination = arguments.path(path)
        write.write_vectors(self._space, destination, self._corpus, layout)
        for omission in write.omissions(self._space, destination.suffix, self._corpus):
            warnings.warn(omission, stacklevel=2)

    def to_gensim(self) -> Any:
        """A copy of the vectors as gensim's `KeyedVectors`."""
        from lexiscope.engine.spaces.vector_files.write import keyed_vectors

        return keyed_vectors(self._space)
