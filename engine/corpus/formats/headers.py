"""Where a table starts, and whether its first row names the columns.

A row is only set aside on evidence. In doubt it stays as data, since that loses nothing.
"""

import re
from collections.abc import Container, Sequence
from statistics import median_high

from lexiscope.engine.corpus.columns import TEXT_NAME, find_name, plain_name

Row = Sequence[str]

MOST_TITLES = 30
SURE = 2  # votes for a header that put it beyond doubt
NUMERIC = re.compile(r"[-+]?[$£€]?\d[\d.,:/ -]*%?")
USUAL_NAME = re.compile(
    r"(?i)(.*[ _])?id|name|date|time(stamp)?|year|title|author|label|category|code|file ?(name)?"
    r"|respondent|participant|user|speaker|score|rating"
)


def table_start(rows: Sequence[Row], wanted: str | None, after_blank: Container[int] = ()) -> int:
    """How many rows of titles stand above the table.

    `wanted` is a column that the user named. `after_blank` has the rows that follow a blank one.
    """
    widths = [_width(row) for row in rows]
    if max(widths) == 1:
        return _one_column_start(rows, wanted, after_blank)
    usual_width = median_high(widths)
    start = 0
    for place in range(1, min(len(rows), MOST_TITLES)):
        top = rows[start]
        is_narrow = widths[start] < usual_width
        is_sentence = is_spaced(top) and not is_spaced(rows[place]) and place <= start + 2
        is_grouping = place == start + 1 and _filled(top) < _filled(rows[place])
        if is_narrow and _filled(top) == 1:
            start = place
        elif not is_narrow and not is_sentence and _filled(top) > 1 and names_text(top, wanted):
            break
        elif widths[place] > widths[start] or is_sentence or is_grouping:
            # Only a header ends titles: a wider row of data is just a fuller answer.
            votes = header_votes(rows[place:], wanted)
            needed = 0 if is_narrow else 1
            if place + 1 < len(rows) and min(votes) >= 0 and sum(votes) >= needed:
                start = place
    return start


def header_votes(rows: Sequence[Row], wanted: str | None) -> list[int]:
    """For each column, how much its first cell looks like a name (above 0) or like data (below)."""
    first = rows[0]
    if find_name(first, wanted) is not None or extra_header_rows(first, rows[1:3]):
        return [SURE]
    others = [row for row in rows[1:] if row != first]
    votes = []
    for column, cell in enumerate(first):
        under = [row[column].strip() for row in others if len(row) > column]
        votes.append(_vote(cell.strip(), list(filter(None, under)), alone=len(first) == 1))
    return votes


def is_header(votes: list[int]) -> bool:
    return sum(votes) >= 0


def is_sure(votes: list[int]) -> bool:
    return sum(votes) >= SURE and min(votes) >= 0


def names_text(row: Row, wanted: str | None) -> bool:
    """Whether a row holds the wanted column's name, or a usual name for a column of text."""
    if find_name(row, wanted) is not None:
        return True
    return any(TEXT_NAME.fullmatch(cell.strip()) for cell in row)


def is_spaced(row: Row) -> bool:
    """Whether a space follows the first separator, as it follows punctuation."""
    return len(row) > 1 and row[1].startswith(" ")


def has_numeric_column(rows: Sequence[Row]) -> bool:
    columns = zip(*rows, strict=False)
    return any(all(NUMERIC.fullmatch(cell.strip()) for cell in cells) for cells in columns)


def extra_header_rows(names: Row, rows: Sequence[Row]) -> int:
    """Qualtrics puts a question's wording and id under its name; SurveyMonkey puts its kind."""
    for place, row in enumerate(rows[:2]):
        if row[0].startswith('{"ImportId":'):
            return place + 1
    if rows and (names[0], rows[0][0]) == ("StartDate", "Start Date"):
        return 1
    if rows and "Open-Ended Response" in rows[0]:
        return 1
    return 0


def _vote(cell: str, under: list[str], alone: bool) -> int:
    if not cell:
        return 0
    if plain_name(cell) == "text" and cell not in under:
        return SURE
    if under and all(map(NUMERIC.fullmatch, under)):
        return -1 if NUMERIC.fullmatch(cell) else SURE + 1
    if cell in under:
        return -SURE
    if USUAL_NAME.fullmatch(cell):
        return SURE
    if TEXT_NAME.fullmatch(cell) and any(map(_is_phrase, under)):
        return SURE
    if _is_prompt(cell) and sum(map(_is_prompt, under)) <= len(under) / 10:
        return 1
    if _is_phrase(cell) or (alone and " " in cell):
        return -1
    return 0


def _is_prompt(cell: str) -> bool:
    return cell.endswith(("?", ":", "？", "؟"))


def _is_phrase(cell: str) -> bool:
    words = len(cell.split())
    if words == 1:
        return len(cell.encode()) - len(cell) > 14  # a script without spaces
    return words > 2 or cell.endswith((".", "!")) or ", " in cell


def _one_column_start(rows: Sequence[Row], wanted: str | None, after_blank: Container[int]) -> int:
    """In one column a title looks like an answer, and an answer such as `Notes` like a name."""
    cells = ["".join(row).strip() for row in rows[:MOST_TITLES]]
    for place, cell in enumerate(cells):
        if find_name([cell], wanted or "text") is not None:
            return place
        if TEXT_NAME.fullmatch(cell):
            above = cells[:place]
            set_apart = place in after_blank and place <= 3 and not any(map(_is_prompt, above))
            is_comment = all(title.startswith(("# ", "sep=")) for title in above)
            return place if set_apart or is_comment else 0
    return 1 if cells[0].startswith("sep=") and len(cells) > 1 else 0


def _filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _width(row: Row) -> int:
    """The number of cells up to the last that holds anything."""
    return max((place for place, cell in enumerate(row, 1) if cell.strip()), default=0)
