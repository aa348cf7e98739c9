"""Each word's place in a list. A corpus and the spaces counted from it share one such table."""

from collections.abc import Sequence
from weakref import WeakValueDictionary


class _Index(dict[str, int]):
    words: list[str]


_BY_LENGTH: WeakValueDictionary[int, _Index] = WeakValueDictionary()


def index_of(words: Sequence[str]) -> dict[str, int]:
    """Do not change it. Comparing two lists is twenty times quicker than indexing one."""
    words = list(words)
    index = _BY_LENGTH.get(len(words))
    if index is None or index.words != words:
        index = _Index(zip(words, range(len(words)), strict=True))
        index.words = words
        _BY_LENGTH[len(words)] = index
    return index
