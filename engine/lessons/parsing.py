"""Numbers, tables and short texts, as they are typed into a lesson."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lexiscope.engine.analysis.inside.network import Floats
from lexiscope.engine.analysis.similarity.lookup import why_missing
from lexiscope.engine.corpus.corpus import Corpus, from_texts
from lexiscope.engine.corpus.tokeniser import Tokeniser
from lexiscope.engine.errors import Refusal

MOST_LINES = 16
MOST_WORDS = 40  # different ones
LARGEST = 1e9
GAP = r"[\s,;\[\]()]+"


@dataclass(frozen=True)
class Table:
    columns: list[str]
    names: list[str]
    values: Floats


def number_in(text: str) -> float | None:
    """`0.25`, `−3`, `1/3` or `5%` (which is 5) as a number."""
    top, slash, bottom = text.replace("−", "-").removesuffix("%").partition("/")
    try:
        number = float(top) / float(bottom) if slash else float(top)
    except (ValueError, ZeroDivisionError):
        return None
    return number if abs(number) <= LARGEST else None


def cells_in(text: str) -> list[str]:
    return [cell for cell in re.split(GAP, text) if cell]


def numbers_in(text: str, count: int | None = None) -> Floats:
    numbers = [number_in(cell) for cell in cells_in(text)]
    if None in numbers or not 1 <= len(numbers) <= MOST_LINES or count not in (None, len(numbers)):
        wanted = count or f"up to {MOST_LINES}"
        raise Refusal(
            f"“{text[:60]}” should be {wanted} number(s) below a billion, with spaces between "
            "them and points for decimals."
        )
    return np.array(numbers, float)


def lines_in(text: str, least: int = 1) -> list[str]:
    """A semicolon also ends a line."""
    lines = [line.strip() for line in re.split(r"[;\n]", text) if line.strip()]
    if not least <= len(lines) <= MOST_LINES:
        raise Refusal(f"This needs {least} to {MOST_LINES} lines, and there are {len(lines)}.")
    return lines


def table_in(text: str, width: int | None = None, least: int = 2) -> Table:
    """Lines of a name and its numbers. A first line without numbers names the columns."""
    rows = [cells_in(line) or [line] for line in lines_in(text, least)]
    headed = len(rows) > least and all(number_in(cell) is None for cell in rows[0])
    header = rows.pop(0) if headed else []
    width = width or max(1, sum(number_in(cell) is not None for cell in rows[0][1:]))
    for row in rows:
        if len(row) <= width:
            raise Refusal(f"“{' '.join(row)[:60]}” should be a name and {width} number(s).")
    values = np.array([numbers_in(" ".join(row[-width:]), width) for row in rows])
    columns = header[-width:] if len(header) >= width else [f"x{n + 1}" for n in range(width)]
    return Table(columns, [" ".join(row[:-width]) for row in rows], values)


def names_in(table: str) -> list[str]:
    """The names of a table of points in a plane."""
    return table_in(table.lower(), 2, least=3).names


def words_in(text: str, least: int = 1, most: int = MOST_LINES) -> list[str]:
    words = Tokeniser()(text)
    if not least <= len(words) <= most:
        raise Refusal(f"This needs {least} to {most} words, and there are {len(words)}.")
    return words


def corpus_in(text: str, least: int = 1) -> Corpus:
    """One document to a line."""
    corpus = from_texts(lines_in(text, least))
    if not 2 <= len(corpus.words) <= MOST_WORDS:
        count = len(corpus.words)
        raise Refusal(f"This needs 2 to {MOST_WORDS} different words, and there are {count}.")
    return corpus


def place_of(word: str, words: Sequence[str]) -> int:
    """Where a typed word first stands among the words."""
    spelling = " ".join(Tokeniser()(word))
    if spelling not in words:
        raise Refusal(why_missing(word, list(dict.fromkeys(words)), Tokeniser()))
    return words.index(spelling)
