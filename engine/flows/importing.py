"""Taking in vectors that were made elsewhere."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.corpus.sources import Source
from lexiscope.engine.flows.result import Result
from lexiscope.engine.progress import Progress, quiet
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.spaces.vector_files.loaded import GUESSED, VectorChoices
from lexiscope.engine.spaces.vector_files.read import load_vectors

if TYPE_CHECKING:
    import pandas as pd

PREVIEW_ROWS, PREVIEW_NUMBERS = 8, 4


@dataclass(frozen=True, repr=False)
class Imported(Result):
    """`settings` has every guess filled in. The lists of columns are those of `Loaded`."""

    space: Space
    corpus: Corpus | None
    settings: VectorChoices
    text_columns: list[str]
    vector_columns: list[str]
    list_columns: list[str]
    number_columns: list[str]

    @property
    def table(self) -> "pd.DataFrame":
        """The first rows, with the start of each vector."""
        from lexiscope.engine.spaces.vector_files.write_tables import row_table

        frame = row_table(self.space, self.corpus).slice(0, PREVIEW_ROWS).to_pandas()
        vectors = self.space.dense(slice(0, PREVIEW_ROWS))[:, :PREVIEW_NUMBERS]
        ending = ", …" if self.space.dim > PREVIEW_NUMBERS else ""
        openings = [", ".join(f"{number:.3g}" for number in row) + ending for row in vectors]
        name = "its vector" if "vector" in frame.columns else "vector"
        frame.insert(1, name, openings, allow_duplicates=True)
        return frame

    @property
    def summary(self) -> str:
        space = self.space
        rows = space.kind.removesuffix("s")
        return f"{len(space):,} {rows} vectors of {space.dim:,} numbers"

    @property
    def guesses(self) -> str:
        """Which columns were read as what; empty if there were none to choose from."""
        parts = []
        if len(self.text_columns) > 1 or (self.text_columns and self.settings.vector_column):
            parts.append(f"the {self.space.kind} are from “{self.settings.text_column}”")
        elif self.text_columns:
            parts.append(f"the rows are {self.space.kind}")
        if self.settings.vector_column:
            parts.append(f"the vectors are from “{self.settings.vector_column}”")
        sentence = ", and ".join(parts)
        return sentence[:1].upper() + sentence[1:]


def import_file(
    source: Source,
    metadata: Source | None = None,
    choices: VectorChoices = GUESSED,
    occasion: str = "",
    progress: Progress = quiet,
) -> Imported:
    """`occasion` only keys the job: the same path may hold other vectors another day."""
    loaded = load_vectors(source, metadata, choices, progress)
    return Imported(
        loaded.space,
        loaded.corpus,
        loaded.choices,
        loaded.text_columns,
        loaded.vector_columns,
        loaded.list_columns,
        loaded.number_columns,
    )
