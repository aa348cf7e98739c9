"""`lx.train` and `lx.showcase`."""

from typing import Any

from lexiscope.engine.api import arguments
from lexiscope.engine.api.corpora import Corpus
from lexiscope.engine.api.handles import corpus_in
from lexiscope.engine.api.space import Space
from lexiscope.engine.spaces.methods import COUNTED, TRAINED, build_space
from lexiscope.engine.workspace import people

__all__ = ["showcase", "train"]


def train(corpus: Corpus, method: str = "skipgram", **settings: Any) -> Space:
    """Word vectors by any method. A setting that is not given adapts to the corpus."""
    source = corpus_in(corpus)
    method = arguments.one_of(method, TRAINED | COUNTED, "method")
    return Space(build_space(source, method, settings), source)


def showcase() -> Space:
    """The English vectors that come with the app."""
    return Space(people.showcase())
