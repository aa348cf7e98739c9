"""Finding a word among labels that have capitals or part-of-speech tags."""

import re
from collections.abc import Iterable, Sequence
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.spaces.space import Space

# Parts of speech after a word, as in `owl_NOUN`, `owl|NOUN` and `owl_NN`: Universal and Penn's.
TAGS = (
    "ADJ|ADP|ADV|AUX|CCONJ|CONJ|DET|INTJ|NOUN|NUM|PART|PRON|PROPN|PUNCT|SCONJ|SYM|VERB|X"
    "|CC|CD|DT|IN|JJ[RS]?|MD|NNP?S?|PRP|RB[RS]?|TO|UH|VB[DGNPZ]?"
)
TAGGED = re.compile(rf"(.+)[_|/](?:{TAGS})")
JOINER = re.compile("['-]")

_FOLDED: WeakKeyDictionary[Space, dict[str, int]] = WeakKeyDictionary()


def rows_of(space: Space, words: Iterable[str]) -> NDArray[np.intp]:
    """The row of each of a corpus's words, in any case and with any tag; -1 if it has none.

    An unknown `pump's` is taken for `pump`, `#owl` for `owl`, and `covid-19` for `covid`.
    """
    index = space.index
    folded = _folded(space)
    rows = []
    for word in words:
        row = _row(index, folded, word)
        if row is None and not word.isalnum():
            row = _row(index, folded, JOINER.split(word.removeprefix("#"), 1)[0])
        rows.append(-1 if row is None else row)
    return np.array(rows, np.intp)


def row_spelt(space: Space, spelling: str) -> int | None:
    return _row(space.index, _folded(space), spelling)


def _row(index: dict[str, int], folded: dict[str, int], spelling: str) -> int | None:
    if spelling in index:
        return index[spelling]
    return folded.get(spelling.casefold())


def _folded(space: Space) -> dict[str, int]:
    """The first, and so the most frequent, row of each label that has capitals or a tag."""
    if space not in _FOLDED:
        folded: dict[str, int] = {}
        tagged = are_tagged(space.labels)
        for row, label in enumerate(space.labels):
            if not label.islower():
                folded.setdefault(label.casefold(), row)
                if tagged:
                    folded.setdefault(untagged_lower(label).casefold(), row)
        _FOLDED[space] = folded
    return _FOLDED[space]


def are_tagged(labels: Sequence[str]) -> bool:
    """Among untagged labels, `Malcolm_X` is a name."""
    first = labels[:200]
    return sum(TAGGED.fullmatch(label) is not None for label in first) > len(first) / 2


def untagged_lower(label: str) -> str:
    """`new_york` from `New::York_PROPN`."""
    tagged = TAGGED.fullmatch(label)
    word = tagged[1].replace("::", "_") if tagged else label
    return word.lower()
