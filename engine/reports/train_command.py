"""The `train` command that makes a model again."""

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.reports.command_lines import option_flags, tokeniser_flags
from lexiscope.engine.spaces.methods import TRAINED
from lexiscope.engine.spaces.predicted.continuing import was_continued
from lexiscope.engine.spaces.space import Space

READING_OPTIONS = ("text_column", "unit", "header")


def train_command(space: Space, corpus: Corpus | None) -> list[str] | None:
    """Its arguments; None for a model that the command cannot make."""
    if space.method not in TRAINED or was_continued(space):
        return None
    reading = corpus.reading if corpus is not None else {}
    options = {"out": "vectors.bin", "method": space.method, **space.settings}
    options |= {name: reading.get(name) for name in READING_OPTIONS}
    files = reading.get("files") or ["FILE"]
    return ["train", *files, *option_flags(options), *tokeniser_flags(space.tokeniser)]
