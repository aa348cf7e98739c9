"""An exhibit is a function. Its parameters are a step's inputs, and it returns an `Outcome`."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Annotated, Any, Literal, NamedTuple, TypeAlias, get_args, get_origin

import plotly.graph_objects as go

from lexiscope.engine.errors import Refusal
from lexiscope.engine.lessons.adapting import Among, adapted
from lexiscope.engine.paths import home
from lexiscope.engine.spaces.transformers.getting import OFFERED, can_run
from lexiscope.engine.workspace.memory import remembered

HALL_TYPE = 19  # pixels
LONGEST = 1000  # characters in an input

Value: TypeAlias = str | int | float | bool
Fact: TypeAlias = Value | list[float] | list[str] | Refusal  # a refusal says why it is unknown


class Between(NamedTuple):
    low: float
    high: float


Lines = Annotated[str, "lines"]
Window = Annotated[int, Between(1, 5)]


@dataclass(frozen=True)
class Outcome:
    """`pictures` stand side by side: figures, or a trace for the player.

    `reading` says how to read them, and `facts` are what a question may ask about.
    """

    pictures: dict[str, go.Figure | str]
    reading: str
    facts: dict[str, Fact]
    formula: str = ""
    wants_model: str = ""  # there would be more to see with this pretrained model
    stills: dict[str, go.Figure] = field(default_factory=dict)  # for a player, on paper
    widths: tuple[int, ...] = ()  # the pictures' shares of the row, unless they are equal

    def enlarged(self) -> "Outcome":
        """The same outcome, with its figures' type set for a hall."""
        font = {"size": HALL_TYPE}
        axis = {"tickfont": font, "title": {"font": font}}
        for picture in self.pictures.values():
            if isinstance(picture, go.Figure):
                picture.update_layout(font=font, legend_font=font, xaxis=axis, yaxis=axis)
        return self


Exhibit: TypeAlias = Callable[..., Outcome]


def outcome_of(exhibit: Exhibit, values: Mapping[str, Value]) -> Outcome:
    """Worked out once for everyone."""
    key = (home(), *map(can_run, OFFERED), exhibit, *sorted(values.items()))
    return remembered(key, lambda: _worked_out(exhibit, values))


def stand_ins(exhibit: Exhibit, values: Mapping[str, Value]) -> tuple[dict[str, str], str]:
    """What takes the place of words that the text lacks, and a sentence that says so."""
    marks = {name: each.among for name, each in fields_of(exhibit).items() if each.among}
    return adapted(marks, values)


def _worked_out(exhibit: Exhibit, values: Mapping[str, Value]) -> Outcome:
    changed, remark = stand_ins(exhibit, values)
    outcome = exhibit(**{**values, **changed}).enlarged()
    return replace(outcome, reading=f"{remark} {outcome.reading}".strip())


@dataclass(frozen=True)
class Field:
    """One input. `default` is None if a lesson has to give it."""

    name: str
    kind: type
    default: Value | None = None
    choices: tuple[str, ...] = ()
    between: Between | None = None
    lines: bool = False
    among: Among | None = None

    @property
    def label(self) -> str:
        return self.name.replace("_", " ").capitalize()

    @property
    def wants(self) -> str:
        if self.choices:
            return f"one of {', '.join(self.choices)}"
        if self.between:
            number = "whole number" if self.kind is int else "number"
            return f"a {number} from {self.between.low:g} to {self.between.high:g}"
        return "true or false" if self.kind is bool else f"text of up to {LONGEST} characters"

    def checked(self, value: Any) -> Value:
        if self.kind is float and type(value) is int:
            value = float(value)
        if not self._allows(value):
            raise Refusal(f"{self.name} must be {self.wants}.")
        return value.strip() if isinstance(value, str) else value

    def _allows(self, value: Any) -> bool:
        is_right_kind = type(value) is self.kind
        if not is_right_kind:
            return False
        if self.choices:
            return value in self.choices
        if self.between:
            return bool(self.between.low <= value <= self.between.high)
        return not isinstance(value, str) or len(value) <= LONGEST


@cache
def fields_of(exhibit: Exhibit) -> dict[str, Field]:
    return {name: _field(given) for name, given in inspect.signature(exhibit).parameters.items()}


def _field(parameter: inspect.Parameter) -> Field:
    name = parameter.name
    hint = parameter.annotation
    default = None if parameter.default is parameter.empty else parameter.default
    if get_origin(hint) is Literal:
        return Field(name, str, default, choices=get_args(hint))
    if hint == Lines:
        return Field(name, str, default, lines=True)
    if get_origin(hint) is Annotated:
        kind, mark = get_args(hint)
        if isinstance(mark, Among):
            return Field(name, kind, default, among=mark)
        return Field(name, kind, default, between=mark)
    return Field(name, hint, default)
