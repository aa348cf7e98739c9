"""A test of bias: do two lists of words lean differently between two others?"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import pandas as pd
import plotly.graph_objects as go

from lexiscope.engine.analysis.analogies.weat import Weat, weat
from lexiscope.engine.analysis.analogies.word_lists import FEWEST_IN_ROLE, known_words, left_out
from lexiscope.engine.errors import Refusal
from lexiscope.engine.figures.directions import chance_figure, leanings_figure
from lexiscope.engine.flows.result import Result
from lexiscope.engine.spaces.space import Space

SIGNIFICANT = 0.05


@dataclass(frozen=True, repr=False)
class Bias(Result):
    """`names` are those of the targets X and Y and the attributes A and B."""

    names: list[str]
    x: list[str]
    y: list[str]
    test: Weat
    missing: list[str]

    @property
    def effect(self) -> float:
        return self.test.effect

    @property
    def p_value(self) -> float:
        return self.test.p_value

    @property
    def table(self) -> pd.DataFrame:
        lists = [self.names[0]] * len(self.x) + [self.names[1]] * len(self.y)
        return pd.DataFrame({"word": self.x + self.y, "list": lists, "leaning": self.test.leanings})

    @property
    def figure(self) -> go.Figure:
        return leanings_figure(self.x + self.y, self.test, len(self.x), self.names)

    @property
    def chance_figure(self) -> go.Figure:
        return chance_figure(self.test)

    @property
    def summary(self) -> str:
        p_value = "p < 0.001" if self.p_value < 0.001 else f"p = {self.p_value:.3f}"
        if self.p_value >= SIGNIFICANT:
            return f"No difference beyond chance: effect size {self.effect:.2f}, {p_value}"
        return f"Effect size {self.effect:.2f}, {p_value}"

    @property
    def reading(self) -> str:
        x, y, a, b = self.names
        lean = "lean" if self.p_value < SIGNIFICANT else "do not clearly lean"
        towards = a if self.effect >= 0 else b
        splits = len(self.test.chance)
        of = f"all {splits:,}" if self.test.exact else f"{splits:,}"
        return (
            f"The “{x}” words {lean} more towards “{towards}” than the “{y}” words do: "
            f"{round(self.p_value * splits):,} of {of} splits of the targets, the real one "
            f"included, go as far either way. {left_out(self.missing)}"
        ).strip()


def measure_bias(space: Space, lists: Mapping[str, Sequence[str]]) -> Bias:
    """`lists` are X, Y, A and B, in that order, under their names."""
    rows: list[list[int]] = []
    missing: list[str] = []
    for (name, words), least in zip(lists.items(), FEWEST_IN_ROLE, strict=True):
        known, unknown = known_words(space, words)
        if len(known) < least:
            needed = "two words" if least == 2 else "a word"
            raise Refusal(f"“{name}” needs {needed} that this space knows. {left_out(unknown)}")
        rows.append(known)
        missing += unknown
    x, y, a, b = rows
    x_words = [space.labels[row] for row in x]
    y_words = [space.labels[row] for row in y]
    return Bias(list(lists), x_words, y_words, weat(space, x, y, a, b), missing)
