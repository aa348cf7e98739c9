"""`lx.read`, `lx.from_texts` and `lx.sample`, and the corpus that they give."""

from typing import Any

from lexiscope.engine.api import arguments
from lexiscope.engine.api.handles import CorpusHandle
from lexiscope.engine.corpus import corpus as corpora
from lexiscope.engine.corpus.reading import Reading, read_corpus
from lexiscope.engine.corpus.samples import SAMPLES
from lexiscope.engine.corpus.tokeniser import Tokeniser
from lexiscope.engine.workspace import people

__all__ = ["Corpus", "from_texts", "read", "sample"]


class Corpus(CorpusHandle):
    def __len__(self) -> int:
        return len(self._corpus)


def read(paths: Any, text_column: str | None = None, language: str = "en") -> Corpus:
    """Files, folders and archives as one corpus."""
    listed = paths if isinstance(paths, list | tuple) else [paths]
    files = [arguments.path(path) for path in listed]
    return Corpus(read_corpus(files, Reading(text_column), Tokeniser(language)))


def from_texts(texts: Any, text_column: str | None = None, language: str = "en") -> Corpus:
    """A corpus with one document for each text."""
    metadata = None
    if text_column is not None:
        metadata = {name: list(map(str, texts[name])) for name in texts if name != text_column}
        texts = texts[text_column]
    listed = arguments.strings(texts, "texts")
    return Corpus(corpora.from_texts(listed, Tokeniser(language), metadata))


def sample(name: str) -> Corpus:
    """One of the corpora that come with the app."""
    return Corpus(people.sample(arguments.one_of(name, SAMPLES, "name")))
