"""A lesson as homework: each student's name and first answers, and the lecturer's sheet."""

import time
from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from typing import TYPE_CHECKING, Any

from lexiscope.engine.errors import Refusal
from lexiscope.engine.hall.database import database, erase_deleted, one_line
from lexiscope.engine.lessons.answers import is_right, written
from lexiscope.engine.lessons.course import Place
from lexiscope.engine.lessons.exhibit import Fact

if TYPE_CHECKING:
    import pandas as pd

LONGEST_NAME = 60
LONGEST_ANSWER = 1000
WHAT_IS_SEEN = (
    "The lecturer will see your name, your first answer to each question, whether it was right, "
    "and when you last answered. Revealing first counts as no answer. "
    "Other students see none of this."
)


def set_homework(lesson: str, *, is_open: bool) -> None:
    with database() as db:
        db.execute("REPLACE INTO homework VALUES (?, ?)", (lesson, is_open))


def homework() -> dict[str, bool]:
    """Each lesson that has been set, and whether it still takes answers."""
    with database() as db:
        return {lesson: bool(is_open) for lesson, is_open in db.execute("SELECT * FROM homework")}


def give_name(visitor: str, lesson: str, name: str) -> None:
    name = one_line(name, "your name", LONGEST_NAME)
    with database() as db:
        if not homework().get(lesson):
            raise Refusal("This homework is closed.")
        db.execute("REPLACE INTO students VALUES (?, ?, ?)", (lesson, visitor, name))


def name_of(visitor: str, lesson: str) -> str:
    with database() as db:
        query = "SELECT name FROM students WHERE lesson = ? AND visitor = ?"
        row = db.execute(query, (lesson, visitor)).fetchone()
    return row[0] if row else ""


def hand_in(
    visitor: str, place: Place, question: str, guess: str, fact: Fact, choices: Sequence[str] = ()
) -> None:
    """Only the first counts. An empty `guess` means that the answer was revealed without one."""
    guess = guess.strip()
    if guess:
        guess = one_line(guess, "an answer", LONGEST_ANSWER)
    right = bool(guess) and is_right(guess, fact, choices)
    row = (place.lesson, visitor, place.step, question, guess, written(fact), right, time.time())
    with database() as db:
        if homework().get(place.lesson):
            db.execute("INSERT OR IGNORE INTO hand_ins VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)


def first_answers(visitor: str, lesson: str) -> dict[int, str]:
    with database() as db:
        query = "SELECT step, guess FROM hand_ins WHERE lesson = ? AND visitor = ?"
        return dict(db.execute(query, (lesson, visitor)))


def student_count(lesson: str) -> int:
    with database() as db:
        query = "SELECT count(*) FROM students WHERE lesson = ?"
        return int(db.execute(query, (lesson,)).fetchone()[0])


def results(lesson: str) -> "pd.DataFrame":
    """A row for each student who gave a name. Two who gave the same name stay two rows."""
    import pandas as pd

    with database() as db:
        query = "SELECT visitor, name FROM students WHERE lesson = ? ORDER BY name COLLATE NOCASE"
        names = dict(db.execute(query, (lesson,)))
        query = "SELECT * FROM hand_ins NATURAL JOIN students WHERE lesson = ? ORDER BY step"
        handed_in = db.execute(query, (lesson,)).fetchall()
    columns = dict.fromkeys(["name", "answered", "right", "last answer at"])
    rows: dict[str, dict[str, Any]] = {
        visitor: defaultdict(str, name=name, answered=0, right=0) for visitor, name in names.items()
    }
    for _, visitor, step, question, guess, answer, right, at, _ in handed_in:
        row = rows[visitor]
        row["answered"] += bool(guess)
        row["right"] += right
        when = datetime.fromtimestamp(at).astimezone().isoformat(" ", "seconds")
        row["last answer at"] = max(row["last answer at"], when)
        cells = {
            f"step {step} question": question,
            f"step {step} first answer": guess,
            f"step {step} computed answer": answer,
            f"step {step} result": _verdict(guess, right=right),
        }
        row.update(cells)
        columns.update(dict.fromkeys(cells))
    table = [[row[column] for column in columns] for row in rows.values()]
    return pd.DataFrame(table, columns=list(columns))


def _verdict(guess: str, *, right: bool) -> str:
    if not guess:
        return "revealed without answering"
    return "right" if right else "wrong"


def delete_homework(lesson: str) -> None:
    with database() as db:
        db.execute("DELETE FROM homework WHERE lesson = ?", (lesson,))
        db.execute("DELETE FROM students WHERE lesson = ?", (lesson,))
        db.execute("DELETE FROM hand_ins WHERE lesson = ?", (lesson,))
    erase_deleted()
