"""The step that the lecturer is showing, which phones follow."""

import time
from collections.abc import Mapping

import msgspec
from msgspec.structs import replace

from lexiscope.engine.fingerprint import fingerprint
from lexiscope.engine.hall.database import database
from lexiscope.engine.lessons.course import Course, Place
from lexiscope.engine.lessons.exhibit import Value
from lexiscope.engine.lessons.lesson import Step

LIVE_SECONDS = 30 * 60  # after the lecturer's last move
LECTURE_SECONDS = 6 * 60 * 60  # a longer pause ends the lecture


class Stage(msgspec.Struct, frozen=True):
    """`query` is the address of the full step. The answer is no part of this until Reveal."""

    lesson: str
    step: int
    revealed: bool
    heading: str
    title: str
    text: str
    query: dict[str, str]
    poll: str = ""
    question: str = ""
    choices: list[str] = []
    answer: str = ""
    right_guesses: list[str] = []


def poll_of(place: Place, step: Step, edited: Mapping[str, Value]) -> str:
    """Other inputs make another question, with votes of its own."""
    if step.question is None:
        return ""
    values = step.values({**edited, **step.question.change})
    return fingerprint(place.lesson, place.step, step.question.ask, sorted(values.items()))


def stage_of(course: Course, place: Place, edited: Mapping[str, Value]) -> Stage:
    lesson = course.lessons[place.lesson]
    step = course.step(place)
    question = step.question
    query = {"lesson": place.lesson, "step": str(place.step), "answer": f"{place.revealed:d}"}
    change = question.change if question and place.revealed else {}
    for name, value in edited.items():
        if value != (step.inputs | change)[name]:
            key = f"{place.lesson}.{place.step}.{name}"
            if name in change:
                key += ".then"
            query[key] = str(value).lower() if isinstance(value, bool) else str(value)
    return Stage(
        lesson=place.lesson,
        step=place.step,
        revealed=place.revealed,
        heading=f"{lesson.title}, step {place.step} of {len(lesson.steps)}",
        title=step.title,
        text=step.text,
        query=query,
        poll=poll_of(place, step, edited),
        question=step.asked(question, edited) if question else "",
        choices=question.choices if question else [],
    )


def show(stage: Stage) -> None:
    """Reveal closes a vote for good, unless nobody has voted."""
    with database() as db:
        before = current_stage()
        awaits_answer = stage.revealed and not stage.answer
        if awaits_answer and before and before.answer and before.poll == stage.poll:
            # The same question drawn again, so phones keep the answer that they have.
            stage = replace(
                stage,
                choices=before.choices,
                answer=before.answer,
                right_guesses=before.right_guesses,
            )
        db.execute("REPLACE INTO stage VALUES (1, ?, ?)", (msgspec.json.encode(stage), time.time()))
        if stage.revealed:
            db.execute(
                "INSERT OR IGNORE INTO closed_polls SELECT poll FROM votes WHERE poll = ? LIMIT 1",
                (stage.poll,),
            )


def current_stage() -> Stage | None:
    """Last week's class, or last night's rehearsal, leaves no step and no closed vote behind."""
    with database() as db:
        row = db.execute("SELECT shown, at FROM stage").fetchone()
        if row is None:
            return None
        shown, at = row
        if time.time() - at > LECTURE_SECONDS:
            clear_stage()
            return None
    return msgspec.json.decode(shown, type=Stage)


def clear_stage() -> None:
    """Forget the step and every vote."""
    with database() as db:
        db.execute("DELETE FROM stage")
        db.execute("DELETE FROM figures")
        db.execute("DELETE FROM votes")
        db.execute("DELETE FROM closed_polls")


def live_stage() -> Stage | None:
    """The stage, if a lecture seems to be going on."""
    with database() as db:
        recent = db.execute("SELECT 1 FROM stage WHERE at > ?", (time.time() - LIVE_SECONDS,))
        return current_stage() if recent.fetchone() else None
