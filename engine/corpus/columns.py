"""Which row of a table names its columns, and which column holds the text."""

import re
from collections.abc import Iterable, Sequence

import pyarrow as pa

from lexiscope.engine.errors import Refusal

Row = Sequence[str]

TEXT_NAME = re.compile(
    r"(?i)((full|raw|review|comment|tweet)[ _-]?)?"
    r"(text[eo]?|body|content|description|comment|review|message|abstract|sentence|document"
    r"|response|answer|question|feedback|tweet|summary|note|transcript|speech)s?"
)
NUMERIC = re.compile(r"[-+]?\d[\d.,:/ -]*")
NOT_WORDS = re.compile(r"\S*(?:[\d@]|://)\S*|[\W_]")


def column_named(table: pa.Table, typed: str) -> str:
    """The column that the user means, whatever its letter case."""
    names: list[str] = table.column_names
    if typed in names:
        return typed
    for name in names:
        if _plain(name) == _plain(typed):
            return name
    raise Refusal(f"There is no column “{typed}”. The columns are: {', '.join(names[:30])}.")


def propose_text_column(table: pa.Table) -> str:
    """The column with the most varied words; a name such as `text` or `comment` counts for much."""
    step = max(1, len(table) // 200)

    def promise(name: str) -> float:
        cells = {table[name][row].as_py()[:1000] for row in range(0, len(table), step)}
        letters = sum(
            len(NOT_WORDS.sub("", cell[:300]).encode()) * max(1, len(cell) / 300) for cell in cells
        )
        return letters * (20 if _plain(name) == "text" else 2 if TEXT_NAME.fullmatch(name) else 1)

    return max(table.column_names, key=promise)


def names_text(row: Row, wanted: str | None) -> bool:
    """Whether a row holds the wanted column's name, or a usual name for a column of text."""
    return any(
        TEXT_NAME.fullmatch(cell.strip()) or (wanted and _plain(cell) == _plain(wanted))
        for cell in row
    )


def table_start(rows: list[Row], wanted: str | None) -> int:
    """How many rows of titles stand above the table. They fill fewer cells than its header."""
    filled = [sum(bool(cell.strip()) for cell in row) for row in rows]
    width = max(filled)
    for start, row in enumerate(rows[: 30 if width > 1 else 4]):
        fullest_yet = width == 1 or filled[start] > max(filled[:start], default=0)
        if fullest_yet and (width == 1 or filled[start] > 1) and names_text(row, wanted):
            return start
    for start, row in enumerate(rows[:30]):
        unnamed_index = len(row) == width and not row[0].strip()
        under = rows[start + 1 :]
        outdone = (
            under and filled[start] + unnamed_index < filled[start + 1] and _unlikeness(under) > 0
        )
        if filled[start] + unnamed_index > width / 2 and not outdone:
            return start
    return 0


def is_header(rows: list[Row], wanted: str | None) -> bool:
    """Whether the first row names the columns: it does unless it is like the rows under it."""
    if names_text(rows[0], wanted) and not NUMERIC.fullmatch(rows[0][0]):
        return True
    return _unlikeness(rows) >= 0


def _unlikeness(rows: list[Row]) -> int:
    """Signs that the first row differs in kind from the others, less signs that it does not."""
    alike = unlike = 0
    for column, cell in enumerate(cell.strip() for cell in rows[0]):
        under = [row[column].strip() for row in rows[1:] if len(row) > column and row[column]]
        if not cell or not under:
            continue
        size, usual = len(cell.encode()), sorted(len(c.encode()) for c in under)[len(under) // 2]
        if all(map(NUMERIC.fullmatch, under)):
            is_number = bool(NUMERIC.fullmatch(cell))
            alike, unlike = alike + is_number, unlike + 2 * (not is_number)
        elif cell in under:
            alike += 2
        elif usual >= 15 and size < usual / 3:
            unlike += 1
        elif size >= 15 and (len(cell.split()) > 2 or not cell.isascii()):
            alike += not cell.endswith(("?", ":"))
    return unlike - alike


def unique_names(names: Iterable[str]) -> list[str]:
    """Names trimmed, with a blank one numbered and a repeated one told apart."""
    unique: dict[str, None] = {}
    for position, name in enumerate(names, 1):
        name = name.strip() or f"column {position}"
        while name in unique:
            name = f"{name} ({position})"
        unique[name] = None
    return list(unique)


def _plain(name: str) -> str:
    return " ".join(name.replace("_", " ").casefold().split())
