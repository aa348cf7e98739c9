"""A fact in words, and whether a guess matches it."""

from collections.abc import Sequence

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
        return np.format_float_positional(round(fact, 4 if abs(fact) < 10 else 1) + 0, trim="-")
    return fact


def is_right(guess: str, fact: Fact) -> bool:
    """Words may come in any order or case, and numbers may be rounded or written as fractions."""
    if isinstance(fact, int | float) and not isinstance(fact, bool):
        # A comma parts the thousands of a count, and the decimals of anything else.
        digits = "".join(guess.split()).replace(",", "" if isinstance(fact, int) else ".")
        number = number_in(digits)
        return number is not None and _close(number, fact)
    if isinstance(fact, list) and fact and not isinstance(fact[0], str):
        numbers = [number_in(cell) for cell in cells_in(guess)]
        if len(numbers) != len(fact):
            return False
        return all(
            n is not None and _close(n, float(f)) for n, f in zip(numbers, fact, strict=True)
        )
    return _words(guess) == _words(written(fact))


def _close(guess: float, answer: float) -> bool:
    slack = 0 if isinstance(answer, int) or answer == round(answer) else NEAR * abs(answer)
    return abs(guess - answer) <= max(slack, TINY)


def _words(text: str) -> list[str]:
    return sorted(cells_in(text.casefold().replace("_", " ").strip(' .!“”"')))
