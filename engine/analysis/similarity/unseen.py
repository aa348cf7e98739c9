"""Spaces made of spelling can place a word that they have never seen."""

from dataclasses import replace

import numpy as np

from lexiscope.engine.analysis.similarity.lookup import LONGEST_SHOWN, find, row_of
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.spaces.counted.trigrams import spelt_out
from lexiscope.engine.spaces.predicted.fasttext import unseen_vector
from lexiscope.engine.spaces.space import Space


def including(space: Space, typed: str, corpus: Corpus | None = None) -> tuple[Space, int]:
    """The space and the word's row, as `row_of` gives it; or a copy with the word as a last row."""
    words = space.tokeniser(typed)
    if find(space, typed) is None and len(words) == 1 and len(words[0]) <= LONGEST_SHOWN:
        longer = replace(space, labels=[*space.labels, *words], counts=None)
        if space.method == "trigram":
            vectors, runs = spelt_out(space, words[0])
            return replace(longer, vectors=vectors, features=runs), len(space)
        if (vector := unseen_vector(space, words[0])) is not None:
            return replace(longer, vectors=np.vstack([space.vectors, vector])), len(space)
    return space, row_of(space, typed, corpus)
