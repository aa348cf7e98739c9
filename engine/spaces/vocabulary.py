"""The words that carry a text's subject: those that are frequent enough and not stop words."""

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.errors import Refusal
from lexiscope.engine.spaces.method import (
    Setting,
    Settings,
    default_min_count,
    frequent_words,
    vocabulary_size,
)

CONTENT_ONLY = Setting("content_only", "Skip stop words", "Ignore words such as the and of.", bool)
ENOUGH = 50  # words; a smaller vocabulary has none to spare


def content_words(corpus: Corpus, settings: Settings) -> NDArray[np.intp]:
    """The ids of the words that pass the settings `min_count` and `content_only`."""
    size = vocabulary_size(corpus, settings["min_count"], at_least=2)
    if not settings["content_only"]:
        return np.arange(size)
    ids = np.flatnonzero(_is_content(corpus, size))
    if len(ids) < 2:
        raise Refusal("Nearly all the frequent words are stop words. Do not skip them.")
    return ids


def has_content_words(corpus: Corpus) -> bool:
    size = min(2000, frequent_words(corpus, default_min_count(corpus)))
    return sum(_is_content(corpus, size)) >= ENOUGH


def _is_content(corpus: Corpus, size: int) -> list[bool]:
    listed = set(corpus.tokeniser.words(corpus.tokeniser.stop_words))
    return [word.lower() not in listed for word in corpus.words[:size]]
