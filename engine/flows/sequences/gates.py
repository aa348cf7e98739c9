"""An LSTM's gates and memory as it reads a sentence."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from lexiscope.engine.analysis.sequences.lstm import State
from lexiscope.engine.errors import Refusal
from lexiscope.engine.figures.sequences import cell_grid, cell_values, memory_grid
from lexiscope.engine.flows.result import Result
from lexiscope.engine.flows.sequences.models import LanguageModels

FORMULA = (
    r"\text{memory}_t = \text{forget} \times \text{memory}_{t-1} + \text{input} \times "
    r"\text{candidate} \qquad \text{output} = \text{output gate} \times \tanh(\text{memory}_t)"
)


@dataclass(frozen=True, repr=False)
class Gates(Result):
    """`states` has a row for the start and one for each word. `cell` counts from 1."""

    words: list[str]
    states: State
    cell: int
    remark: str = ""

    @property
    def table(self) -> pd.DataFrame:
        values = cell_values(self.states, self.cell - 1)
        return pd.DataFrame(
            {"word": self._labels} | {name.lower(): values[name] for name in values}
        )

    @property
    def figure(self) -> go.Figure:
        return cell_grid(self._labels, self.states, self.cell - 1)

    @property
    def memory(self) -> go.Figure:
        """Every cell's memory after each word."""
        return memory_grid(self._labels, self.states)

    @property
    def turning_point(self) -> int:
        """The place of the word that changes this cell's memory most."""
        return int(np.abs(np.diff(self.states.memory[:, self.cell - 1])).argmax())

    @property
    def summary(self) -> str:
        place = self.turning_point
        before = self.states.memory[place, self.cell - 1]
        after = State(*(values[place + 1, self.cell - 1] for values in self.states))
        return (
            f"Cell {self.cell} changes most at “{self.words[place]}”. It keeps {after.forget:.2f} "
            f"of its memory of {before:z.2f} and lets in {after.write:.2f} of the candidate "
            f"{after.candidate:z.2f}, which makes {after.memory:z.2f}."
        )

    @property
    def _labels(self) -> list[str]:
        return ["(start)", *self.words]


def gates_of(words: list[str], states: State, cell: int | None, remark: str = "") -> Gates:
    """Without a `cell`, the one whose gates move most over this sentence."""
    if not words:
        raise Refusal("There is no word here to read. Type a sentence.")
    if cell is None:
        movement = states.forget.std(axis=0) * states.write.std(axis=0) * states.hidden.std(axis=0)
        cell = int(movement.argmax()) + 1
    return Gates(words, states, cell, remark)


def gates(models: LanguageModels, text: str, cell: int | None = None) -> Gates:
    typed = models.vocabulary.read(text)
    return gates_of(typed.words, models.states(typed.rows), cell, typed.remark)
