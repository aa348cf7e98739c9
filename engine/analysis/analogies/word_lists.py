"""Lists of words and of pairs: those that ship with the app, and those that users type."""

import re
import tomllib
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import cycle, islice
from typing import Any

from lexiscope.engine.analysis.analogies.solving import CLASSICS, Question, add_words
from lexiscope.engine.analysis.similarity.lookup import find
from lexiscope.engine.corpus.languages import telling_words
from lexiscope.engine.errors import Refusal
from lexiscope.engine.paths import ASSETS
from lexiscope.engine.spaces.space import Space

MOST_ITEMS = 200
MOST_NAMED = 12
GROUP = ("breakfast", "lunch", "dinner", "supper", "cereal")
ROLES = ("targets X", "targets Y", "attributes A", "attributes B")
FEWEST_IN_ROLE = (2, 2, 1, 1)
SEPARATOR = r"[,;\n\t，、；]"


@cache
def presets(name: str) -> dict[str, Any]:
    """The lists for "families", "axes" or "weat", written as a user would type them."""
    return tomllib.loads((ASSETS / "word-lists" / f"{name}.toml").read_text("utf-8"))


def starter_words(space: Space, count: int) -> list[str]:
    """Common words of the space itself, for when it knows none of a preset; they may repeat."""
    return list(islice(cycle(telling_words(space.labels, space.tokeniser.language, count)), count))


def known_classic(space: Space) -> list[str] | None:
    """The first classic analogy that a space can at least try."""
    for classic in CLASSICS:
        words = classic.split()[:3]
        if all(find(space, word) is not None for word in words):
            return words
    return None


def opening_question(space: Space, solved: Sequence[Question]) -> list[str]:
    """The first of the analogies that a space solves; or else one that it can at least try."""
    if solved:
        return list(solved[0][:3])
    if classic := known_classic(space):
        return classic
    a, b, c = starter_words(space, 3)
    like_a = add_words(space, [space.index[a], space.index[b]], [1, 0]).top(1)
    return [a, b, space.labels[like_a[0][0]] if like_a else c]


def knows_family(space: Space, preset: str) -> bool:
    known, _ = known_pairs(space, split_pairs(preset))
    return len(known) >= 2


def knows_axes(space: Space, preset: dict[str, str]) -> bool:
    return all(known_pairs(space, split_pairs(preset[axis]))[0] for axis in "xy")


def knows_test(space: Space, preset: dict[str, str]) -> bool:
    known = [known_words(space, _items(text))[0] for text in preset.values()]
    return all(len(rows) >= fewest for rows, fewest in zip(known, FEWEST_IN_ROLE, strict=True))


def stand_in_family(space: Space) -> str:
    return "{}:{}, {}:{}".format(*starter_words(space, 4))


def stand_in_axes(space: Space) -> dict[str, str]:
    a, b, c, d, *rest = starter_words(space, 20)
    return {"x": f"{a}:{b}", "y": f"{c}:{d}", "words": ", ".join(dict.fromkeys(rest))}


def opening_group(space: Space) -> str:
    if len(known_words(space, GROUP)[0]) >= 4:
        return ", ".join(GROUP)
    return ", ".join(dict.fromkeys(starter_words(space, 4)))


def named_lists(space: Space, typed: Sequence[str], preset: dict[str, str]) -> dict[str, list[str]]:
    """The four lists of a bias test. One keeps its preset's name while most of it is the preset."""
    lists = {}
    for text, role, (name, original) in zip(typed, ROLES, preset.items(), strict=True):
        words = split_words(space, text)
        kept = set(words) & set(original.split(", "))
        lists[name if len(kept) > len(words) / 2 else role] = words
    return lists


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


def left_out(missing: Sequence[str]) -> str:
    """A sentence that names the words which a space lacks, if there are any."""
    if not missing:
        return ""
    named = ", ".join(word[:40] for word in missing[:MOST_NAMED])
    if len(missing) > MOST_NAMED:
        named += f" and {len(missing) - MOST_NAMED} more"
    return f"Left out, as this space lacks them: {named}."


def _items(text: str) -> list[str]:
    return [item.strip() for item in re.split(SEPARATOR, text) if item.strip()]


def _within_limit(items: list[str]) -> list[str]:
    if len(items) > MOST_ITEMS:
        raise Refusal(f"A list may have {MOST_ITEMS} items and this has {len(items):,}. Cut it.")
    return items
