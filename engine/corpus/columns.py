"""The names of a table's columns, and which column holds the text."""

import re
from collections.abc import Iterable

import pyarrow as pa

from lexiscope.engine.errors import Refusal

SAMPLE_ROWS = 200
SAMPLE_CHARACTERS = 300
TEXT_NAME = re.compile(
    r"(?i)((full|raw|review|comment|tweet)[ _-]?)?"
    r"(text[eo]?|body|content|description|comment|review|message|abstract|sentence|document"
    r"|response|answer|question|feedback|tweet|summary|note|transcript|speech)s?"
)
NOT_WORDS = re.compile(r"\S*(?:[\d@]|://)\S*|[\W_]")


def find_name(names: Iterable[str], typed: str | None) -> str | None:
    """The name that the user means, whatever its letter case."""
    if typed is None:
        return None
    alike = [name for name in names if plain_name(name) == plain_name(typed)]
    if typed in alike:
        return typed
    return alike[0] if alike else None


def column_named(table: pa.Table, typed: str) -> str:
    name = find_name(table.column_names, typed)
    if name is None:
        if not table.column_names:
            raise Refusal(f"There is no column “{typed}”: these texts came without any columns.")
        names = ", ".join(table.column_names[:30])
        raise Refusal(f"There is no column “{typed}”. The columns are: {names}.")
    return name


def propose_text_column(table: pa.Table) -> str:
    """The column with the most varied words; a name such as `text` or `comment` counts for much."""
    return max(table.column_names, key=lambda name: _name_weight(name) * _letters(table[name]))


def unique_names(names: Iterable[str]) -> list[str]:
    """Names trimmed, with a blank one numbered and a repeated one told apart."""
    unique: dict[str, None] = {}
    for position, name in enumerate(names, 1):
        name = name.strip() or f"column {position}"
        while name in unique:
            name = f"{name} ({position})"
        unique[name] = None
    return list(unique)


def plain_name(name: str) -> str:
    return " ".join(name.replace("_", " ").casefold().split())


def _name_weight(name: str) -> int:
    if plain_name(name) == "text":
        return 20
    return 2 if TEXT_NAME.fullmatch(name) else 1


def _letters(column: pa.ChunkedArray) -> float:
    """About how many bytes of words a sample of different cells holds."""
    step = max(1, len(column) // SAMPLE_ROWS)
    cells = {column[row].as_py()[:1000] for row in range(0, len(column), step)}
    total = 0.0
    for cell in cells:
        letters = NOT_WORDS.sub("", cell[:SAMPLE_CHARACTERS])
        total += len(letters.encode()) * max(1, len(cell) / SAMPLE_CHARACTERS)
    return total
