"""`lx.read`, `lx.from_texts` and `lx.sample`, and the corpus that they give."""

from lexiscope.engine.api import arguments
from lexiscope.engine.api.handles import CorpusHandle
from lexiscope.engine.corpus import corpus as corpora
from lexiscope.engine.corpus.samples import SAMPLES
from lexiscope.engine.workspace import people

__all__ = ["Corpus", "from_texts", "sample"]


class Corpus(CorpusHandle):
    def __len__(self) -> int:
        return len(self._corpus)


def from_texts(texts: list[str]) -> Corpus:
    return Corpus(corpora.from_texts(arguments.strings(texts, "texts")))


def sample(name: str) -> Corpus:
    """One of the corpora that come with the app."""
    return Corpus(people.sample(arguments.one_of(name, SAMPLES, "name")))
