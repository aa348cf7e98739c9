"""The Python that gives a page's results again, written as the page is drawn."""

import keyword
import re
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.reports.origins import Origin, origin_of
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.workspace.people import Person

RESULTS = "results"


@dataclass(frozen=True, eq=False)
class Variable:
    """A step of a snippet. Its name is settled, and its line written, when something uses it."""

    name: str
    template: str
    values: tuple[Any, ...]
    options: dict[str, Any]


@dataclass
class Snippet:
    """Templates are Python with `{}` for each value, and `{options}` for keyword arguments.

    A value is written as a literal, so users' text stays text. A corpus, a space or a `Variable` is
    written as a name, after the line that defines it.
    """

    results: dict[str, Variable] = field(default_factory=dict)
    made_here: dict[str, Variable] = field(default_factory=dict)

    def step(self, name: str, template: str, /, *values: Any, **options: Any) -> Variable:
        """Something that several results are taken from."""
        return Variable(name, template, values, options)

    def result(self, name: str, template: str, /, *values: Any, **options: Any) -> None:
        """The expression that gives the table, figure or sentence which is shown as `name`."""
        self.results[name] = Variable(name, template, values, options)

    def made_by(self, made: Corpus | Space, step: Variable) -> None:
        """Say how a corpus or space came about, where neither its name nor its settings do."""
        self.made_here[made.id] = step

    def code(self, person: Person) -> str:
        """A script that leaves each result, under its name, in the dictionary `results`."""
        writer = _Writer(person, self.made_here)
        lines = [
            f"{RESULTS}[{name!r}] = {writer.expression(result)}"
            for name, result in self.results.items()
        ]
        return "\n".join(["import lexiscope as lx", "", *writer.lines, "", "results = {}", *lines])

    def saving_code(self, person: Person, space: Space, path: str) -> str:
        """A script that writes a space to a vector file. `code` itself writes no file."""
        writer = _Writer(person, self.made_here)
        saving = writer.expression(self.step("saving", "{}.save({})", space, path))
        return "\n".join(["import lexiscope as lx", "", *writer.lines, saving])


class _Writer:
    def __init__(self, person: Person, made_here: dict[str, Variable]) -> None:
        self.lines: list[str] = []
        self._person = person
        self._made_here = made_here
        self._names: dict[Any, str] = {}

    def expression(self, step: Variable | Origin) -> str:
        values = [self._written(value) for value in step.values]
        options = [f"{name}={self._written(value)}" for name, value in step.options.items()]
        template = step.template
        if not options:
            template = template.replace(", {options}", "")
        return template.format(*values, options=", ".join(options))

    def _written(self, value: Any) -> str:
        match value:
            case Corpus() | Space():
                return self._stored(value)
            case Variable():
                if value not in self._names:
                    self._define(value, value)
                return self._names[value]
            case np.ndarray() | np.generic():
                return self._written(value.tolist())
            case list() | tuple():
                return f"[{', '.join(map(self._written, value))}]"
            case dict():
                pairs = (f"{self._written(k)}: {self._written(v)}" for k, v in value.items())
                return f"{{{', '.join(pairs)}}}"
            case None | bool() | int() | float() | str():
                return repr(value)
        raise TypeError(f"A {type(value).__name__} cannot be written in a snippet.")

    def _stored(self, value: Corpus | Space) -> str:
        if value.id in self._made_here:
            return self._written(self._made_here[value.id])
        if value.id not in self._names:
            origin = origin_of(value, self._person)
            if origin.afresh is not None:
                afresh = self.expression(origin.afresh)
                self.lines.append(f"# To make it anew: {afresh}")
            self._define(value.id, origin)
        return self._names[value.id]

    def _define(self, key: Any, step: Variable | Origin) -> None:
        expression = self.expression(step)
        self._names[key] = self._free_name(step.name)
        self.lines.append(f"{self._names[key]} = {expression}")

    def _free_name(self, wanted: str) -> str:
        stem = re.sub("[^a-z0-9]+", "_", wanted.lower()).strip("_")
        taken = {"lx", RESULTS, *keyword.kwlist, *self._names.values()}
        name, number = stem, 1
        while name in taken:
            number += 1
            name = f"{stem}_{number}"
        return name
