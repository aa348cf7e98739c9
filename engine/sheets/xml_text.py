"""Reading and changing single tags of a workbook's XML, and the areas of cells that they name."""

import re
from dataclasses import dataclass, replace
from functools import cache

from lexiscope.engine.corpus.formats.xlsx import column_number

PLACE = re.compile(r"([A-Z]+)\$?(\d+)")


@dataclass(frozen=True)
class Area:
    """A rectangle of cells. Columns and rows count from 1, and the last of each is included."""

    left: int
    top: int
    right: int
    bottom: int

    @staticmethod
    def of(reference: str) -> "Area":
        """From `B2:D9` or `B2`. Anything else is taken for the first cell."""
        places = PLACE.findall(reference) or [("A", "1")]
        left, top = places[0]
        right, bottom = places[-1]
        return Area(
            column_number(left.encode()), int(top), column_number(right.encode()), int(bottom)
        )

    def __str__(self) -> str:
        return f"{letters(self.left)}{self.top}:{letters(self.right)}{self.bottom}"

    @property
    def absolute(self) -> str:
        return PLACE.sub(r"$\1$\2", str(self))

    def to(self, other: "Area") -> "Area":
        """This area, widened as far as `other` goes."""
        return replace(self, right=other.right)

    def shares_rows(self, other: "Area") -> bool:
        return self.top <= other.bottom and other.top <= self.bottom

    def overlaps(self, other: "Area") -> bool:
        return self.shares_rows(other) and self.left <= other.right and other.left <= self.right


def letters(column: int) -> str:
    name = ""
    while column:
        column, letter = divmod(column - 1, 26)
        name = chr(ord("A") + letter) + name
    return name


def tags(xml: bytes, name: str) -> list[bytes]:
    """The opening tags of this name, under any prefix."""
    return re.findall(rb"<(?:\w+:)?%s\b(?:[^>\"']|\"[^\"]*\"|'[^']*')*>" % name.encode(), xml)


def attribute(tag: bytes, name: str) -> str:
    """As it is written; empty if the tag lacks it."""
    found = _attribute_pattern(name).search(tag)
    return found[2].decode() if found else ""


def with_attribute(tag: bytes, name: str, value: object) -> bytes:
    """The tag with another value for an attribute, if it has that."""
    return _attribute_pattern(name).sub(f' {name}="{value}"'.encode(), tag, count=1)


@cache
def _attribute_pattern(name: str) -> re.Pattern[bytes]:
    return re.compile(rb"\s%s\s*=\s*([\"'])(.*?)\1" % name.encode())
