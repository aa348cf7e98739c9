"""The names that people give to what they save."""

from collections.abc import Iterator
from itertools import count

LONGEST_NAME = 80


def tidy_name(name: str) -> str:
    name = name.encode(errors="replace").decode()  # a file's name may hold lone surrogates
    return " ".join(name.split())[:LONGEST_NAME] or "Untitled"


def numbered(name: str) -> Iterator[str]:
    """A name, and then its variants for when it is taken: "Notes", "Notes (2)" and so on."""
    name = tidy_name(name)
    yield name
    for number in count(2):
        suffix = f" ({number})"
        yield name[: LONGEST_NAME - len(suffix)] + suffix
