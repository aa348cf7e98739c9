"""Lists of words and of pairs: those that ship with the app, and those that users type."""

import re
import tomllib
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import cycle, islice
from typing import Any

from lexiscope.engine.analysis.similarity.lookup import find
from lexiscope.engine.corpus.languages import telling_words
from lexiscope.engine.errors import Refusal
from lexiscope.engine.paths import ASSETS
from lexiscope.engine.spaces.space import Space

MOST_ITEMS = 200
SEPARATOR = r"[,;\n\t，、；]"


@cache
def presets(name: str) -> dict[str, Any]:
    """The lists for "families", "axes" or "weat", written as a user would type them."""
    return tomllib.loads((ASSETS / "word-lists" / f"{name}.toml").read_text("utf-8"))


def starter_words(space: Space, count: int) -> list[str]:
    """Common words of the space itself, for when it knows none of a preset; they may repeat."""
    return list(islice(cycle(telling_words(space.labels, space.tokeniser.language, count)), count))


def split_words(space: Space, text: str) -> list[str]:
    """Words between commas, or between spaces where they are not a phrase of this space."""
    items = _items(text)
    if len(items) == 1 and find(space, items[0]) is None:
        items = items[0].split()
    return _within_limit(items)


def split_pairs(text: str) -> list[list[str]]:
    """`man:woman, king:queen` as pairs. A space or a dash may stand for the colon."""
    pairs = []
    for item in _within_limit(_items(text)):
        splits = (
            re.split(mark, item) for mark in (r"\s*[:：]\s*", r"\s+[-–—]\s+", r"\s+", "[-–—]")
        )
        pair = next((words for words in splits if len(words) > 1), [])
        if len(pair) != 2 or not all(pair):
            raise Refusal(f"“{item[:60]}” is not a pair. Write pairs like man:woman, king:queen.")
        pairs.append(pair)
    return pairs


def known_words(space: Space, words: Iterable[str]) -> tuple[list[int], list[str]]:
    """The row of each word, once, and the words that the space lacks."""
    rows = {word: find(space, word) for word in words}
    known = dict.fromkeys(row for row in rows.values() if row is not None)
    return list(known), [word for word, row in rows.items() if row is None]


def known_pairs(
    space: Space, pairs: Sequence[Sequence[str]]
) -> tuple[list[tuple[int, int]], list[str]]:
    """The rows of each pair of two different known words, once, and the pairs left out."""
    known: dict[tuple[int, int], None] = {}
    missing = []
    for pair in pairs:
        rows, _ = known_words(space, pair)
        if len(rows) == 2:
            known[rows[0], rows[1]] = None
        else:
            missing.append(":".join(pair))
    return list(known), missing


def _items(text: str) -> list[str]:
    return [item.strip() for item in re.split(SEPARATOR, text) if item.strip()]


def _within_limit(items: list[str]) -> list[str]:
    if len(items) > MOST_ITEMS:
        raise Refusal(f"A list may have {MOST_ITEMS} items and this has {len(items):,}. Cut it.")
    return items
