"""The `train` command that makes a model again."""

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.corpus.options import tokeniser_options
from lexiscope.engine.reports.command_lines import option_flags, tokeniser_flags
from lexiscope.engine.spaces.methods import TRAINED
from lexiscope.engine.spaces.predicted.continuing import was_continued
from lexiscope.engine.spaces.space import Space


def train_command(space: Space, corpus: Corpus | None) -> list[str] | None:
    """Its arguments; None for a model that the command cannot make."""
    if space.method not in TRAINED or was_continued(space):
        return None
    reading = corpus.reading if corpus is not None else {}
    options = {"out": "vectors.bin", "method": space.method, **space.settings}
    given_apart = {"files", *tokeniser_options(space.tokeniser)}
    options |= {name: value for name, value in reading.items() if name not in given_apart}
    files = reading.get("files") or ["FILE"]
    return ["train", *files, *option_flags(options), *tokeniser_flags(space.tokeniser)]
