"""A fact in words, and whether a guess matches it."""

from collections.abc import Sequence
from math import inf

import numpy as np
from numpy.typing import ArrayLike

from lexiscope.engine.errors import Refusal
from lexiscope.engine.lessons.exhibit import Fact
from lexiscope.engine.lessons.parsing import cells_in, number_in

NEAR = 0.05  # of a measured answer; a count has to be exact
TINY = 0.0005


def winners(labels: Sequence[str], scores: ArrayLike) -> list[str]:
    """The label with the highest score, or all those that tie for it."""
    values = np.asarray(scores, float)
    return [labels[row] for row in np.flatnonzero(values >= values.max() - 1e-6).tolist()]


def written(fact: Fact) -> str:
    if isinstance(fact, Refusal):
        raise Refusal(str(fact))
    if isinstance(fact, bool):
        return "yes" if fact else "no"
    if isinstance(fact, list):
        items = ", ".join(map(written, fact))
        return items if all(isinstance(item, str) for item in fact) else f"[{items}]"
    if isinstance(fact, int):
        return f"{fact:,}"
    if isinstance(fact, float):
        digits = 4 if abs(fact) < 10 else 1
        rounded = round(fact, digits) or 0.0  # never minus zero
        return np.format_float_positional(rounded, trim="-")
    return fact


def is_right(guess: str, fact: Fact, choices: Sequence[str] = ()) -> bool:
    """Words may come in any order or case, and numbers may be rounded or written as fractions.

    Of several `choices` that are near enough, only the nearest is right.
    """
    error = _error(guess, fact)
    if error == inf:
        return False
    return guess not in choices or all(error <= _error(other, fact) for other in choices)


def _error(guess: str, fact: Fact) -> float:
    """How far off a guess is. One that is wrong is infinitely far."""
    if isinstance(fact, int | float) and not isinstance(fact, bool):
        # A comma parts the thousands of a count, and the decimals of anything else.
        comma = "" if isinstance(fact, int) else "."
        return _gap(number_in("".join(guess.split()).replace(",", comma)), fact)
    if isinstance(fact, list) and fact and not isinstance(fact[0], str):
        numbers = [number_in(cell) for cell in cells_in(guess)]
        if len(numbers) != len(fact):
            return inf
        return sum(_gap(number, float(true)) for number, true in zip(numbers, fact, strict=True))
    return 0 if _words(guess) == _words(written(fact)) else inf


def _gap(guess: float | None, answer: float) -> float:
    if guess is None:
        return inf
    slack = 0 if answer == round(answer) else NEAR * abs(answer)
    gap = abs(guess - answer)
    return gap if gap <= max(slack, TINY) else inf


def _words(text: str) -> list[str]:
    return sorted(cells_in(text.casefold().replace("_", " ").strip(' .!“”"')))
