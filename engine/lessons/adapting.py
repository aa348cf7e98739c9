"""A step that asks about a word goes on when the audience's text does not have that word."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from lexiscope.engine.analysis.similarity.lookup import suggestions
from lexiscope.engine.corpus.tokeniser import Tokeniser


@dataclass(frozen=True)
class Among:
    """Marks an input that names words of the input `source`, which `read` cuts into words.

    It names `count` words, or any number if that is None. While the input `unless[0]` has the
    value `unless[1]`, the exhibit can place any word.
    """

    source: str
    count: int | None = 1
    read: Callable[[str], list[str]] = Tokeniser()
    unless: tuple[str, str] | None = None

    def applies(self, values: Mapping[str, Any]) -> bool:
        return self.unless is None or values.get(self.unless[0]) != self.unless[1]


def adapted(marks: Mapping[str, Among], values: Mapping[str, Any]) -> tuple[dict[str, str], str]:
    """Stand-ins for the inputs that name absent words, and a sentence that says so."""
    typed = {name: Tokeniser()(values[name]) for name, mark in marks.items() if name in values}
    taken = {word for words in typed.values() for word in words}
    changed, absent, followed = {}, [], []
    for name, words in typed.items():
        mark = marks[name]
        if not mark.applies(values) or mark.count not in (None, len(words)):
            continue
        present = mark.read(values[mark.source])
        if not present or set(words) <= set(present):
            continue
        chosen = []
        for word in words:
            if word not in present:
                absent.append(word[:30])
                word = _stand_in(word, present, taken)
                followed.append(word)
                taken.add(word)
            chosen.append(word)
        changed[name] = " ".join(chosen)
    if not changed:
        return {}, ""
    return changed, f"There is no {_quoted(absent)} here, so this follows {_quoted(followed)}."


def _stand_in(word: str, present: Sequence[str], taken: set[str]) -> str:
    """The word that was probably meant; else the commonest that says something."""
    counts = Counter(present)
    free = [each for each in counts if each not in taken] or list(counts)
    meant = suggestions(free, word, top=1)
    if meant:
        return meant[0]
    stop_words = Tokeniser().stop_words
    return max(free, key=lambda each: (each not in stop_words, counts[each]))


def _quoted(words: Sequence[str]) -> str:
    return ", ".join(f"“{word}”" for word in dict.fromkeys(words))
