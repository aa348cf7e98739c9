"""`lx.train` and `lx.showcase`."""

from typing import Any

from lexiscope.engine.api import arguments
from lexiscope.engine.api.corpora import Corpus
from lexiscope.engine.api.handles import corpus_in
from lexiscope.engine.api.progress import progress_bar
from lexiscope.engine.api.space import Space
from lexiscope.engine.spaces.methods import WORD_METHODS, build_space
from lexiscope.engine.workspace import people

__all__ = ["showcase", "train"]


def train(corpus: Corpus, method: str = "skipgram", **settings: Any) -> Space:
    """Word vectors by any method. A setting that is not given adapts to the corpus.

    The settings are those of the `train` command, such as dim, window, epochs, min_count and seed.
    `lx.train(corpus, space.method, **space.settings)` gives a space's vectors again.
    """
    source = corpus_in(corpus)
    method = arguments.one_of(method, WORD_METHODS, "method")
    with progress_bar() as progress:
        return Space(build_space(source, method, settings, progress), source)


def showcase() -> Space:
    """The English vectors that come with the app."""
    return Space(people.showcase())
