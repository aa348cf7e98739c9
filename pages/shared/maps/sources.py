"""The text behind one point of a map."""

import numpy as np

from lexiscope.engine.analysis.projection.subset import documents_of
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.workspace.people import sample, showcase
from lexiscope.pages.shared.text import say

EXCERPT = 1500
LONGEST_CELL = 200
SENTENCES = 4


def show_source(space: Space, corpus: Corpus | None, row: int) -> None:
    """The showcase comes without its text, but one of the samples was part of that."""
    from lexiscope.pages.shared.sentences import show_sentences

    if space.id == showcase().id:
        say("In the State of the Union addresses, which are part of the training text:", "quiet")
        corpus = sample("sotu")
    if corpus is None:
        say("The text behind these vectors is not here, so there are no sentences.", "quiet")
    elif space.kind == "words" and space.documents is None:
        show_sentences(corpus, space.labels[row], limit=SENTENCES)
    else:
        _show_document(corpus, int(documents_of(space, np.array([row]))[0]))


def _show_document(corpus: Corpus, document: int) -> None:
    text = corpus.texts[document].as_py()
    say(text if len(text) <= EXCERPT else f"{text[:EXCERPT]}…")
    for column in corpus.metadata.column_names:
        cell = corpus.metadata[column][document].as_py()
        if cell:
            say(f"{column}: {cell[:LONGEST_CELL]}", "quiet")
