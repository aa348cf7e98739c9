"""How far to trust a categoriser: its methods, mistakes, baseline rules and boundaries."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from lexiscope.engine.analysis.categories.boundary import Boundary
from lexiscope.engine.analysis.categories.examples import RULES, Learnt
from lexiscope.engine.analysis.categories.folds import FOLDS
from lexiscope.engine.analysis.categories.predictions import Ids
from lexiscope.engine.analysis.categories.scores import class_scores, confusion, most_confused
from lexiscope.engine.flows.result import Result

if TYPE_CHECKING:
    import pandas as pd
    import plotly.graph_objects as go

MOST_IN_MATRIX = 14


@dataclass(frozen=True, repr=False)
class MethodScores(Result):
    learnt: Learnt

    @property
    def table(self) -> "pd.DataFrame":
        import pandas as pd

        names = sorted(self.learnt.guesses, key=lambda name: -self.learnt.held_out_score(name))
        return pd.DataFrame({"method": names, "right": map(self.learnt.held_out_score, names)})

    @property
    def figure(self) -> "go.Figure":
        from lexiscope.engine.figures.bars_and_curves import bars

        table = self.table
        title = f"Right, of {len(self.learnt.truth):,} held-out examples"
        series = {title: (100 * table["right"]).tolist()}
        return bars(table["method"].tolist(), series, 1, [self.learnt.method], "%", 290)

    @property
    def summary(self) -> str:
        learnt = self.learnt
        others = [learnt.held_out_score(name) for name in learnt.guesses if name != RULES]
        choice = (
            f"{learnt.method} did best and is used. The best of several is partly lucky, so the "
            f"estimate takes off {100 * learnt.optimism:.1f} points."
        )
        if learnt.held_out_score(learnt.method) < max(others):
            choice = (
                f"{learnt.method} is used: it learns from unlabelled rows too, and no other "
                "method beat it by more than chance."
            )
        return (
            f"Each of {FOLDS} parts of the examples is categorised from the others; duplicates "
            f"stay in one part. {choice} {RULES} are the baseline."
        )


@dataclass(frozen=True, repr=False)
class Mistakes(Result):
    """`table` has each category's scores, and `matrix` how often each was taken for each."""

    learnt: Learnt

    @property
    def table(self) -> "pd.DataFrame":
        import pandas as pd

        return pd.DataFrame({"Category": self._names} | class_scores(*self._answers))

    @property
    def matrix(self) -> "pd.DataFrame":
        import pandas as pd

        return pd.DataFrame(self._counts, pd.Index(self._names, name="true category"), self._names)

    @property
    def figure(self) -> "go.Figure":
        from lexiscope.engine.figures.categories import confusion_figure

        shown = most_confused(self._counts, MOST_IN_MATRIX)
        names = [self._names[number] for number in shown]
        return confusion_figure(self._counts[np.ix_(shown, shown)], names)

    @property
    def summary(self) -> str:
        reading = "A row is a true category, and its columns are the answers given."
        if len(self._names) > MOST_IN_MATRIX:
            return f"The {MOST_IN_MATRIX} most confused. {reading}"
        return reading

    @property
    def _names(self) -> list[str]:
        return self.learnt.predictions.categories

    @property
    def _answers(self) -> tuple[Ids, Ids, int]:
        return self.learnt.truth, self.learnt.guesses[self.learnt.method], len(self._names)

    @cached_property
    def _counts(self) -> Ids:
        return confusion(*self._answers)


@dataclass(frozen=True, repr=False)
class KeywordRules(Result):
    learnt: Learnt
    comparison: Learnt

    @property
    def table(self) -> "pd.DataFrame":
        import pandas as pd

        used, times = np.unique(self.learnt.fired, return_counts=True)
        columns = {
            "Rule": [self.learnt.rule(number) for number in used.tolist()],
            "Fired on rows": times,
            "Examples it fits": self.learnt.rules.right[used],
            "Examples it applies to": self.learnt.rules.seen[used],
        }
        return pd.DataFrame(columns)

    @property
    def summary(self) -> str:
        reading = "The baseline: rules learnt from the examples. The first that applies fires."
        if not self.comparison.guesses:
            return reading
        return f"{reading} They get {self.comparison.held_out_score(RULES):.0%} right."


@dataclass(frozen=True, repr=False)
class FlatBoundary(Result):
    boundary: Boundary
    first: str
    second: str

    @property
    def table(self) -> "pd.DataFrame":
        import pandas as pd

        x, y = self.boundary.points.T
        names = np.where(self.boundary.first, self.first, self.second)
        return pd.DataFrame({"text": self.boundary.texts, "category": names, "x": x, "y": y})

    @property
    def figure(self) -> "go.Figure":
        from lexiscope.engine.figures.categories import flat_boundary_figure

        return flat_boundary_figure(self.boundary, self.first, self.second)

    @property
    def summary(self) -> str:
        return (
            "An illustration only: the examples' word vectors, pressed into two dimensions. This "
            f"line parts {self.boundary.accuracy:.0%} of them. The real model uses all dimensions."
        )
