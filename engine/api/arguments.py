"""Checks on what a caller passes, each with a refusal that names the argument."""

import os
from collections.abc import Collection, Iterable
from numbers import Integral, Real
from pathlib import Path
from typing import Any, TypeVar

from lexiscope.engine.errors import Refusal

T = TypeVar("T")


def instance(value: Any, kind: type[T], name: str, remedy: str = "") -> T:
    if not isinstance(value, kind):
        raise Refusal(
            f"{name} must be a {kind.__name__}, not {type(value).__name__}. {remedy}".strip()
        )
    return value


def whole_number(value: Any, name: str, low: int = 1, high: int | None = None) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise Refusal(f"{name} must be a whole number, not {value!r}.")
    return int(number(value, name, low, high))


def number(value: Any, name: str, low: float, high: float | None = None) -> float:
    if isinstance(value, bool) or not isinstance(value, Real):
        raise Refusal(f"{name} must be a number, not {value!r}.")
    if high is None and not low <= float(value):
        raise Refusal(f"{name} must be {low:g} or more, not {value}.")
    if high is not None and not low <= float(value) <= high:
        raise Refusal(f"{name} must be from {low:g} to {high:g}, not {value}.")
    return float(value)


def word_or_row(value: Any, rows: int) -> str | int:
    if isinstance(value, str):
        return value
    if not isinstance(value, Integral):
        raise Refusal(
            f"word must be one word or a row's number, not {type(value).__name__}. "
            'For several words together, use .arithmetic("cat + dog").'
        )
    return whole_number(value, "A row", 0, rows - 1)


def one_of(value: Any, options: Collection[str], name: str) -> str:
    """The option that `value` spells, in any case and with or without hyphens."""
    for option in options:
        if isinstance(value, str) and _bare(value) == _bare(option):
            return option
    raise Refusal(f"{name} must be one of {', '.join(options)}, not {value!r}.")


def strings(values: Any, name: str) -> list[str]:
    """A list of strings. One string is a list of one, never of its letters."""
    if isinstance(values, str):
        return [values]
    if not isinstance(values, Iterable):
        raise Refusal(f"{name} must be a list of strings, not {type(values).__name__}.")
    return [instance(value, str, f"Each of {name}") for value in values]


def path(value: Any, name: str = "path") -> Path:
    if not isinstance(value, str | os.PathLike):
        raise Refusal(f"{name} must be a path, not {type(value).__name__}.")
    return Path(value).expanduser()


def _bare(text: str) -> str:
    return "".join(letter for letter in text.casefold() if letter.isalnum())
