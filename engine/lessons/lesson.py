"""Lessons and their steps, read from TOML files and checked."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from lexiscope.engine.corpus.formats.text import to_utf8
from lexiscope.engine.errors import Refusal
from lexiscope.engine.lessons.catalogue import EXHIBITS
from lexiscope.engine.lessons.exhibit import Exhibit, Fact, Outcome, Value, fields_of, outcome_of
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


@dataclass(frozen=True)
class Step:
    """The reader may edit `inputs`; `fixed` ones stay out of sight."""

    title: str
    text: str
    exhibit: Exhibit
    inputs: Inputs
    fixed: Inputs
    question: Question | None

    def values(self, edited: Mapping[str, Value]) -> Inputs:
        return {**self.fixed, **self.inputs, **edited}

    def outcome(self, edited: Mapping[str, Value]) -> Outcome:
        return outcome_of(self.exhibit, self.values(edited))

    def asked(self, question: Question, edited: Mapping[str, Value]) -> str:
        """The question, with each `{input}` filled in."""
        values = {**self.fixed, **self.inputs, **edited, **question.change}
        return PLACEHOLDER.sub(lambda found: str(values.get(found[1], found[0])), question.ask)

    def answer(self, question: Question, edited: Mapping[str, Value]) -> Fact:
        facts = self.outcome({**edited, **question.change}).facts
        _known("fact", [question.fact], facts)
        return facts[question.fact]


@dataclass(frozen=True)
class Lesson:
    key: str
    title: str
    steps: list[Step]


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
        return _parsed(path.stem, path.read_bytes())
    except (Refusal, tomllib.TOMLDecodeError, OSError) as problem:
        reason = problem.strerror if isinstance(problem, OSError) else problem
        raise Refusal(f"{path.name}: {reason}") from problem


@lru_cache(100)
def _parsed(key: str, data: bytes) -> Lesson:
    title, listed = _parts(tomllib.loads(to_utf8(data, []).decode()), title=str, step=list)
    steps = []
    for number, table in enumerate(listed, 1):
        try:
            steps.append(_step(table))
        except Refusal as refusal:
            raise Refusal(f"step {number}: {refusal}") from refusal
    if not steps:
        raise Refusal("Add a [[step]].")
    return Lesson(key, title, steps)


def _step(table: Any) -> Step:
    title, text, show, inputs, fixed, asked = _parts(
        table, title=str, text=str, show=str, input={}, fixed={}, question={}
    )
    _known("exhibit", [show], EXHIBITS)
    exhibit = EXHIBITS[show]
    inputs, fixed = _checked(exhibit, inputs), _checked(exhibit, fixed)
    for name, field in fields_of(exhibit).items():
        if field.default is None and name not in inputs | fixed:
            raise Refusal(f"{show} needs the input {name}: {field.wants}.")
    question = None
    if asked:
        ask, fact, change, choices, why = _parts(
            asked, ask=str, fact=str, change={}, choices=[], why=""
        )
        _known("input", change, inputs)
        _known("input", PLACEHOLDER.findall(ask), inputs | fixed)
        different = list(dict.fromkeys(map(str, choices)))
        question = Question(ask, fact, _checked(exhibit, change), different, why)
    return Step(title, text, exhibit, inputs, fixed, question)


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
