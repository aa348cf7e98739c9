"""A result that can be kept, to sort another sheet the same way."""

import os

from lexiscope.engine.workspace.decisions.sorters import Sorter
from lexiscope.engine.workspace.sorter_files import write_sorter


class Savable:
    def sorter(self, name: str) -> Sorter:
        """All that is needed to sort another sheet, corrections included."""
        raise NotImplementedError

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a file for `lx.categorise(new, saved=path)`. It holds the example texts."""
        from lexiscope.engine.tables import output_path

        file = output_path(path)
        write_sorter(self.sorter(file.stem), file)
