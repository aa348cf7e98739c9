"""One vote for each visitor on the lecturer's question, and the tally."""

from collections import Counter
from typing import NamedTuple

from msgspec.structs import replace

from lexiscope.engine.errors import Refusal
from lexiscope.engine.hall import calls
from lexiscope.engine.hall.database import database, one_line
from lexiscope.engine.hall.stage import Stage, clear_stage, current_stage, show
from lexiscope.engine.lessons.answers import is_right, written
from lexiscope.engine.lessons.exhibit import Fact
from lexiscope.engine.lessons.parsing import number_in

LONGEST_GUESS = 100
WRONG_NUMBERS_SHOWN = 2
OTHER = "something else"


class Bar(NamedTuple):
    label: str
    votes: int
    is_right: bool


def is_open(stage: Stage) -> bool:
    if not stage.poll or stage.revealed:
        return False
    with database() as db:
        closed = db.execute("SELECT 1 FROM closed_polls WHERE poll = ?", (stage.poll,))
        return closed.fetchone() is None


def vote(visitor: str, poll: str, guess: str) -> None:
    """A later vote replaces the visitor's earlier one."""
    with database() as db:
        stage = current_stage()
        if stage is None or stage.poll != poll:
            raise Refusal("The lecturer has moved on, so that vote was not counted.")
        if not is_open(stage):
            raise Refusal("The answer has been revealed, so that vote was not counted.")
        if not stage.choices:
            guess = one_line(guess, "a prediction", LONGEST_GUESS)
        elif guess not in stage.choices:
            raise Refusal("Pick one of the choices.")
        db.execute("REPLACE INTO votes VALUES (?, ?, ?)", (poll, visitor, guess))


def vote_of(visitor: str, poll: str) -> str:
    with database() as db:
        query = "SELECT guess FROM votes WHERE poll = ? AND visitor = ?"
        row = db.execute(query, (poll, visitor)).fetchone()
    return row[0] if row else ""


def counts(poll: str) -> Counter[str]:
    with database() as db:
        query = "SELECT guess, count(*) FROM votes WHERE poll = ? GROUP BY guess"
        return Counter(dict(db.execute(query, (poll,))))


def with_answer(stage: Stage, fact: Fact) -> Stage:
    guesses = dict.fromkeys([*stage.choices, *counts(stage.poll)])
    right = [guess for guess in guesses if is_right(guess, fact, stage.choices)]
    if not set(right) & set(stage.choices):
        stage = replace(stage, choices=[])  # edited inputs made them all wrong
    return replace(stage, answer=written(fact), right_guesses=right)


def announce(poll: str, fact: Fact) -> None:
    """Give phones the computed answer, if this question is on the stage and revealed."""
    with database():
        stage = current_stage()
        if stage and stage.poll == poll and stage.revealed:
            show(with_answer(stage, fact))


def tally(stage: Stage) -> list[Bar]:
    """Nobody has read what was typed, so of wrong guesses only numbers are ever named."""
    votes = counts(stage.poll)
    if not stage.answer or not votes:
        return []
    if stage.choices:
        return [Bar(each, votes[each], each in stage.right_guesses) for each in stage.choices]
    numbers: Counter[str] = Counter()
    for guess, count in votes.items():
        number = number_in(guess)
        if number is not None and guess not in stage.right_guesses:
            numbers[f"{number:.10g}"] += count
    bars = [Bar(stage.answer, sum(votes[guess] for guess in stage.right_guesses), is_right=True)]
    for label, count in numbers.most_common(WRONG_NUMBERS_SHOWN):
        bars.append(Bar(label, count, is_right=False))
    rest = votes.total() - sum(bar.votes for bar in bars)
    if rest:
        bars.append(Bar(OTHER, rest, is_right=False))
    return bars


def unmarked_tally(stage: Stage) -> list[Bar]:
    """The votes on the choices of a question whose answer cannot be computed."""
    votes = counts(stage.poll)
    bars = [Bar(each, votes[each], is_right=False) for each in stage.choices]
    return bars if any(bar.votes for bar in bars) else []


def vote_again(poll: str) -> None:
    with database() as db:
        db.execute("DELETE FROM votes WHERE poll = ?", (poll,))
        db.execute("DELETE FROM closed_polls WHERE poll = ?", (poll,))


def end_lecture() -> None:
    """Leave nothing on the next class's phones. Answers to a request are kept."""
    clear_stage()
    calls.set_open(is_open=False)
