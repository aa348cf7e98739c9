"""Spaces made of spelling can place a word that they have never seen."""

from lexiscope.engine.analysis.similarity.lookup import LONGEST_SHOWN, find, row_of
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.spaces.methods import method_of
from lexiscope.engine.spaces.predicted import fasttext
from lexiscope.engine.spaces.space import Space


def including(space: Space, typed: str, corpus: Corpus | None = None) -> tuple[Space, int]:
    """The space and the word's row, as `row_of` gives it; or a copy with the word as a last row."""
    if find(space, typed) is None:
        longer = _with_new_word(space, typed)
        if longer is not None:
            return longer, len(space)
    return space, row_of(space, typed, corpus)


def _with_new_word(space: Space, typed: str) -> Space | None:
    words = space.tokeniser(typed)
    if len(words) != 1 or len(words[0]) > LONGEST_SHOWN:
        return None
    method = method_of(space)
    if method is not None:
        return method.place_word(space, words[0])
    if "ngrams" in space.arrays:  # a file that came with its n-grams' vectors
        return fasttext.place_word(space, words[0])
    return None
