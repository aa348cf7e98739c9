"""Taking in vectors that were made elsewhere."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from lexiscope.engine.corpus.sources import Source
from lexiscope.engine.flows.result import Result
from lexiscope.engine.progress import Progress, quiet
from lexiscope.engine.spaces.vector_files.loaded import GUESSED, Loaded, VectorChoices
from lexiscope.engine.spaces.vector_files.read import load_vectors

if TYPE_CHECKING:
    import pandas as pd

PREVIEW_ROWS = 6
PREVIEW_COLUMNS = 7
PREVIEW_NUMBERS = 4
PREVIEW_LETTERS = 80


@dataclass(frozen=True, repr=False)
class Imported(Result, Loaded):
    """What was loaded, with a preview of it."""

    @property
    def table(self) -> "pd.DataFrame":
        """The first rows, with the start of each vector."""
        from lexiscope.engine.spaces.vector_files.write_tables import row_table

        rows = row_table(self.space, self.corpus).slice(0, PREVIEW_ROWS)
        frame = rows.select(rows.column_names[:PREVIEW_COLUMNS]).to_pandas()
        frame = frame.map(lambda cell: _shortened(str(cell)))
        vectors = self.space.dense(slice(0, PREVIEW_ROWS))[:, :PREVIEW_NUMBERS]
        ending = ", …" if self.space.dim > PREVIEW_NUMBERS else ""
        openings = [", ".join(f"{number:.3g}" for number in row) + ending for row in vectors]
        frame.insert(1, "vector", openings, allow_duplicates=True)
        return frame

    @property
    def summary(self) -> str:
        space = self.space
        rows = space.kind.removesuffix("s")
        return f"{len(space):,} {rows} vectors of {space.dim:,} numbers"

    @property
    def guesses(self) -> str:
        """Which columns were read as what; empty if there were none to choose from."""
        offered = self.outline.text_columns
        parts = []
        if len(offered) > 1 or (offered and self.settings.vector_column):
            parts.append(f"the {self.space.kind} are from “{self.settings.text_column}”")
        elif offered:
            parts.append(f"the rows are {self.space.kind}")
        if self.settings.vector_column:
            parts.append(f"the vectors are from “{self.settings.vector_column}”")
        sentence = ", and ".join(parts)
        return sentence[:1].upper() + sentence[1:]


def _shortened(text: str) -> str:
    if len(text) <= PREVIEW_LETTERS:
        return text
    return f"{text[:PREVIEW_LETTERS]}…"


def import_file(
    source: Source,
    metadata: Source | None = None,
    choices: VectorChoices = GUESSED,
    occasion: str = "",
    progress: Progress = quiet,
) -> Imported:
    """`occasion` only keys the job: the same path may hold other vectors another day."""
    loaded = load_vectors(source, metadata, choices, progress)
    return Imported(**vars(loaded))
