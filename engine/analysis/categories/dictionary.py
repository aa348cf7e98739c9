"""A dictionary of categories, whose codes may have levels: 1.2.3 is part of 1.2, and that of 1."""

import re
from dataclasses import dataclass

import pyarrow as pa

from lexiscope.engine.errors import Refusal

CODE = re.compile(r"[^\W\d]{0,4}[ .-]?\d+([.,:/-]\w{1,4})*\.?")
CODE_NAME = re.compile(r"(?i)code|wbs|^id$|number")
TITLE_NAME = re.compile(r"(?i)title|name|element|categor|label")
MOST_ENTRIES = 5000

Path = tuple[str, ...]


@dataclass(frozen=True)
class Entry:
    """`text` is all that the dictionary says of the category."""

    name: str
    path: Path
    text: str


def path_of(code: str) -> Path:
    """The levels of a code. `1.0` is the same as `1`, and a plain name has one level."""
    if not CODE.fullmatch(code):
        return (code.casefold(),)
    parts = re.split("[.,:/-]", code.casefold().removesuffix("."))
    while len(parts) > 1 and not parts[-1].strip("0"):
        parts.pop()
    return tuple(parts)


def entries_of(definitions: list[str], codes: list[str], titles: list[str]) -> list[Entry]:
    """Rows with one code are one entry. A code may have its title in the same cell."""
    entries: dict[Path, Entry] = {}
    for definition, code, title in zip(definitions, codes, titles, strict=True):
        if not (name := code.strip()):
            continue
        code, _, own_title = name.partition(" ")
        if not CODE.fullmatch(code) or CODE.fullmatch(name):
            code, own_title = name, "" if CODE.fullmatch(name) else name
        path, text = path_of(code), "\n".join(filter(None, (own_title, title, definition)))
        if earlier := entries.get(path):
            entries[path] = Entry(earlier.name, path, f"{earlier.text}\n{text}")
        else:
            entries[path] = Entry(f"{name} {title.strip()}".strip(), path, text)
    if len(entries) > MOST_ENTRIES:
        raise Refusal(f"A dictionary may have {MOST_ENTRIES:,} entries, not {len(entries):,}.")
    return list(entries.values())


def depth(entries: list[Entry]) -> int:
    return max((len(entry.path) for entry in entries), default=0)


def propose_columns(metadata: pa.Table) -> tuple[str | None, str | None]:
    """The column of codes, and the column of titles if there is another."""

    def promise(name: str) -> tuple[bool, ...]:
        cells = [cell.strip() for cell in metadata[name][:200].to_pylist() if cell.strip()]
        coded = sum(bool(CODE.fullmatch(cell.split()[0])) for cell in cells) > len(cells) / 2
        levels = coded and any(len(path_of(cell.split()[0])) > 1 for cell in cells)
        named = bool(CODE_NAME.search(name))
        return levels and named, levels, named, bool(TITLE_NAME.search(name)), coded

    code = max(metadata.column_names, key=promise, default=None)
    titles = (name for name in metadata.column_names if name != code and TITLE_NAME.search(name))
    return code, next(titles, None)
