"""A dictionary of categories, whose codes may have levels: 1.2.3 is part of 1.2, and that of 1."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import pyarrow as pa

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.corpus.sheets import original_rows
from lexiscope.engine.costs import Cost, costs
from lexiscope.engine.errors import Refusal

CODE = re.compile(r"[^\W\d]{0,4}[ .-]?\d+([.,:/-]\w{1,4})*\.?")
CODE_NAME = re.compile(r"(?i)code|wbs|^id$|number")
TITLE_NAME = re.compile(r"(?i)title|name|element|categor|label")
MOST_ENTRIES = 5000
SAMPLE = 200  # rows

Path = tuple[str, ...]


@dataclass(frozen=True)
class Entry:
    """`name` is its cell of the column of codes, and then its title. `text` is all that is said."""

    name: str
    code: str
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


def _reading_cost(dictionary: Corpus, code_column: str, title_column: str | None) -> Cost:
    size = dictionary.texts.nbytes
    return Cost(1e-5 * len(dictionary) + 1e-8 * size, 5 * size)


@costs(_reading_cost)
def entries_in(dictionary: Corpus, code_column: str, title_column: str | None) -> list[Entry]:
    """From every row of its sheet, those without a definition too."""
    table, rows = original_rows(dictionary)
    definitions = [""] * len(table)
    for row, text in zip(rows.tolist(), dictionary.texts.to_pylist(), strict=True):
        definitions[row] = text
    titles = [""] * len(table) if title_column is None else table[title_column].to_pylist()
    return entries_of(definitions, table[code_column].to_pylist(), titles)


def entries_of(definitions: list[str], codes: list[str], titles: list[str]) -> list[Entry]:
    """Rows with one code are one entry."""
    names: dict[Path, tuple[str, str]] = {}
    texts: dict[Path, list[str]] = {}
    for definition, cell, title in zip(definitions, map(str.strip, codes), titles, strict=True):
        if not cell:
            continue
        code, own_title = _code_and_title(cell)
        path = path_of(code)
        names.setdefault(path, (f"{cell} {title.strip()}".strip(), cell))
        texts.setdefault(path, []).extend(filter(str.strip, (own_title, title, definition)))
    if len(names) > MOST_ENTRIES:
        raise Refusal(f"A dictionary may have {MOST_ENTRIES:,} entries, not {len(names):,}.")
    return [Entry(name, code, path, "\n".join(texts[path])) for path, (name, code) in names.items()]


def _code_and_title(cell: str) -> tuple[str, str]:
    """A cell holds a code, a code and then its title, or a name that serves as both."""
    if CODE.fullmatch(cell):
        return cell, ""
    code, _, title = cell.partition(" ")
    if CODE.fullmatch(code):
        return code, title
    return cell, cell


def depth(entries: Sequence[Entry]) -> int:
    return max((len(entry.path) for entry in entries), default=0)


def answers_at(entries: Sequence[Entry], level: int | None) -> dict[int, list[int]]:
    """The deepest entries down to `level`, each with the entries that are part of it."""
    allowed = {entry.path for entry in entries if level is None or len(entry.path) <= level}
    branches = {path[:size] for path in allowed for size in range(1, len(path))}
    leaves = allowed - branches
    if len(leaves) < 2:
        raise Refusal(
            f"The dictionary has {len(leaves)} categories at this level, and needs two or more. "
            "Choose a deeper level, or another column of codes."
        )
    answers = {entry.path: at for at, entry in enumerate(entries) if entry.path in leaves}
    members: dict[int, list[int]] = {at: [] for at in answers.values()}
    for at, entry in enumerate(entries):
        for size in range(1, len(entry.path) + 1):
            if entry.path[:size] in answers:
                members[answers[entry.path[:size]]].append(at)
    return members


def entry_named(entries: Sequence[Entry], name: str) -> int:
    """The place of an entry, by its name under any column of titles or under none."""
    for at, entry in enumerate(entries):
        if entry.name == name:
            return at
    fitting = [at for at, entry in enumerate(entries) if f"{name} ".startswith(f"{entry.code} ")]
    if not fitting:
        raise Refusal(f"“{name[:60]}” is not in the dictionary. Give one of its codes.")
    return max(fitting, key=lambda at: len(entries[at].code))


def propose_columns(metadata: pa.Table) -> tuple[str | None, str | None]:
    """The column of codes, and the column of titles if there is another."""
    names = metadata.column_names
    code = max(names, key=lambda name: _signs_of_codes(name, metadata[name]), default=None)
    titles = (name for name in names if name != code and TITLE_NAME.search(name))
    return code, next(titles, None)


def _signs_of_codes(name: str, column: pa.ChunkedArray) -> tuple[bool, ...]:
    """The strongest first."""
    first_words = [cell.split()[0] for cell in column[:SAMPLE].to_pylist() if cell.strip()]
    coded = sum(bool(CODE.fullmatch(word)) for word in first_words) > len(first_words) / 2
    has_levels = coded and any(len(path_of(word)) > 1 for word in first_words)
    named = bool(CODE_NAME.search(name))
    return has_levels and named, has_levels, named, bool(TITLE_NAME.search(name)), coded
