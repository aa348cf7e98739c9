"""What a user gave as a thesaurus: WordNet, or a table whose columns are still to be chosen."""

from collections.abc import Sequence

import pyarrow as pa

from lexiscope.engine.corpus.reading import read_table
from lexiscope.engine.corpus.sources import Source
from lexiscope.engine.errors import Refusal
from lexiscope.engine.progress import Progress, quiet
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.spaces.thesaurus.wordnet import FILES, read_wordnet


def read_thesaurus(
    sources: Sequence[Source], occasion: str = "", progress: Progress = quiet
) -> Space | pa.Table:
    """`occasion` only keys the job: the same paths may hold other terms another day."""
    wordnet = read_wordnet(sources, progress)
    if wordnet is not None:
        return wordnet
    if len(sources) > 1:
        raise Refusal(f"Give one table of terms, or WordNet's {', '.join(FILES)}.")
    return read_table(sources[0])
