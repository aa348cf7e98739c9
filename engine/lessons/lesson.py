"""Lessons and their steps, read from TOML files and checked."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from lexiscope.engine.errors import Refusal
from lexiscope.engine.lessons.answers import is_right
from lexiscope.engine.lessons.catalogue import EXHIBITS, FACTS
from lexiscope.engine.lessons.exhibit import (
    Exhibit,
    Fact,
    Outcome,
    Value,
    fields_of,
    outcome_of,
    stand_ins,
)
from lexiscope.engine.lessons.pictures import Picture
from lexiscope.engine.lessons.toml_text import read_toml, with_backslashes
from lexiscope.engine.paths import ASSETS, home

LARGEST_FILE = 200_000  # bytes
PLACEHOLDER = re.compile(r"\{(\w+)\}")
KINDS: dict[type, str] = {str: "text in quotes", dict: "a table", list: "a list"}

Inputs = dict[str, Value]


@dataclass(frozen=True)
class Question:
    """What will the `fact` be once the inputs `change`? Only the engine knows."""

    ask: str
    fact: str
    change: Inputs
    choices: list[str]
    why: str

    def is_overruled(self, shown: Mapping[str, Value]) -> bool:
        """Whether the reader has typed over the change, so that the figure answers another one."""
        return any(shown[name] != value for name, value in self.change.items())


@dataclass(frozen=True)
class Step:
    """Text, with an exhibit, a picture or neither. `notes` are for the speaker alone.

    The reader may edit `inputs`; `fixed` ones stay out of sight.
    """

    title: str
    text: str
    exhibit: Exhibit | None
    inputs: Inputs
    fixed: Inputs
    question: Question | None
    picture: Picture | None = None
    notes: str = ""

    def values(self, edited: Mapping[str, Value]) -> Inputs:
        return {**self.fixed, **self.inputs, **edited}

    def outcome(self, edited: Mapping[str, Value]) -> Outcome:
        if self.exhibit is None:
            return Outcome({}, "", {})
        return outcome_of(self.exhibit, self.values(edited))

    def asked(self, question: Question, edited: Mapping[str, Value]) -> str:
        """The question, with each `{input}` filled in as the answer's figure has it."""
        values = self.values({**edited, **question.change})
        if self.exhibit is not None:
            with suppress(Refusal):  # the figure gives the reason
                values.update(stand_ins(self.exhibit, values)[0])
        return PLACEHOLDER.sub(lambda found: str(values[found[1]]), question.ask)

    def answer(self, question: Question, edited: Mapping[str, Value]) -> Fact:
        """The fact once the question's change is made."""
        return self.outcome({**edited, **question.change}).facts[question.fact]

    def choices(self, question: Question, edited: Mapping[str, Value]) -> list[str]:
        """The question's choices, or none if the reader's edits have made them all wrong."""
        if self.is_as_written(question, edited):
            return question.choices
        fact = self.answer(question, edited)
        if isinstance(fact, Refusal) or any(is_right(each, fact) for each in question.choices):
            return question.choices
        return []

    def is_as_written(self, question: Question, edited: Mapping[str, Value]) -> bool:
        """Whether the question is about the lesson's own inputs."""
        return self.values({**edited, **question.change}) == self.values(question.change)


@dataclass(frozen=True)
class Lesson:
    key: str
    title: str
    steps: list[Step]

    @property
    def numbered_title(self) -> str:
        """With the number that its file's name begins with, which other lessons cannot shift."""
        number = re.match(r"0*(\d+[a-z]?)-", self.key)
        return f"{number[1]}. {self.title}" if number else self.title


def all_lessons() -> tuple[dict[str, Lesson], list[str]]:
    """The lessons in the order of their file names, and what is wrong with any that are broken.

    Those in the workspace's `lessons` folder join the shipped ones, or replace them by name.
    """
    folders = (ASSETS / "lessons", home() / "lessons")
    paths = {
        path.stem: path for folder in folders for path in folder.glob("[!.]*.[tT][oO][mM][lL]")
    }
    lessons, problems = {}, []
    for key, path in sorted(paths.items()):
        try:
            lessons[key] = read_lesson(path)
        except Refusal as refusal:
            problems.append(str(refusal))
    return lessons, problems


def read_lesson(path: Path) -> Lesson:
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise Refusal(f"A lesson may have {LARGEST_FILE:,} bytes. Split it.")
        lesson = _parsed(path, path.read_bytes())
        for step in lesson.steps:
            if step.picture:
                step.picture.checked_path()
    except Refusal as refusal:
        raise Refusal(f"{path.name}: {refusal}") from refusal
    except OSError as problem:
        raise Refusal(f"{path.name}: {problem.strerror}") from problem
    return lesson


@lru_cache(100)
def _parsed(path: Path, data: bytes) -> Lesson:
    title, listed = _parts(read_toml(data), title=str, step=list)
    steps = []
    for number, table in enumerate(listed, 1):
        try:
            steps.append(_step(table, path.parent))
        except Refusal as refusal:
            raise Refusal(f"step {number}: {refusal}") from refusal
    if not steps:
        raise Refusal("Add a [[step]].")
    return Lesson(path.stem, title, steps)


def _step(table: Any, folder: Path) -> Step:
    title, text, show, inputs, fixed, asked, picture, notes = _parts(
        table, title=str, text=str, show="", input={}, fixed={}, question={}, picture="", notes=""
    )
    text = with_backslashes(text)
    notes = with_backslashes(notes)
    if not show:
        if inputs or fixed or asked:
            raise Refusal("Inputs and questions need an exhibit. Name one with show.")
        return Step(
            title, text, None, {}, {}, None, Picture(folder, picture) if picture else None, notes
        )
    if picture:
        raise Refusal("A step has show or picture, not both. Make two steps.")

    _known("exhibit", [show], EXHIBITS)
    exhibit = EXHIBITS[show]
    inputs = _checked(exhibit, inputs)
    fixed = _checked(exhibit, fixed)
    for name, field in fields_of(exhibit).items():
        if field.default is None and name not in inputs | fixed:
            raise Refusal(f"{show} needs the input {name}: {field.wants}.")
    question = _question(asked, exhibit, inputs, fixed) if asked else None
    return Step(title, text, exhibit, inputs, fixed, question, notes=notes)


def _question(table: Any, exhibit: Exhibit, inputs: Inputs, fixed: Inputs) -> Question:
    ask, fact, change, choices, why = _parts(
        table, ask=str, fact=str, change={}, choices=[], why=""
    )
    _known("input", change, inputs)
    _known("input", PLACEHOLDER.findall(ask), inputs | fixed)
    _known("fact", [fact], FACTS[exhibit])
    different = list(dict.fromkeys(map(str, choices)))
    return Question(ask, fact, _checked(exhibit, change), different, with_backslashes(why))


def _parts(table: Any, **wanted: Any) -> list[Any]:
    """A table's values. A key that is given a type is required; one given a value is optional."""
    if not isinstance(table, dict):
        raise Refusal("Begin each step with the line [[step]].")
    _known("key", table, wanted)
    for key, default in wanted.items():
        kind = default if isinstance(default, type) else type(default)
        if not isinstance(table.get(key, default), kind):
            raise Refusal(f"{key} must be given as {KINDS[kind]}.")
    return [table.get(key, default) for key, default in wanted.items()]


def _checked(exhibit: Exhibit, values: dict[str, Any]) -> Inputs:
    fields = fields_of(exhibit)
    _known("input", values, fields)
    return {name: fields[name].checked(value) for name, value in values.items()}


def _known(kind: str, names: Iterable[str], offered: Iterable[str]) -> None:
    for name in names:
        if name not in offered:
            raise Refusal(f"There is no {kind} “{name}” here. Use one of: {', '.join(offered)}.")
