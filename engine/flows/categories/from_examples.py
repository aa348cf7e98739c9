"""What categorising from examples gives: the sheet, and how far to trust it."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from lexiscope.engine.analysis.categories.accuracy import Accuracy
from lexiscope.engine.analysis.categories.boundary import Boundary, flat_boundary
from lexiscope.engine.analysis.categories.examples import RULES, Learnt
from lexiscope.engine.analysis.categories.folds import FOLDS
from lexiscope.engine.analysis.categories.labels import spelt_as
from lexiscope.engine.analysis.categories.predictions import Ids
from lexiscope.engine.analysis.categories.scores import class_scores, confusion, most_confused
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.errors import Refusal
from lexiscope.engine.flows.categories.result import Categorised
from lexiscope.engine.flows.result import Result
from lexiscope.engine.running import Runner, run_here
from lexiscope.engine.spaces.space import Space

if TYPE_CHECKING:
    import pandas as pd
    import plotly.graph_objects as go

MOST_IN_MATRIX = 14


@dataclass(frozen=True, repr=False, kw_only=True)
class FromExamples(Categorised):
    """`learnt` gave the predictions. `comparison` tried every method, before any correction."""

    learnt: Learnt
    comparison: Learnt
    examples: Corpus
    words: Space

    @property
    def accuracy(self) -> Accuracy | None:
        """The share of new rows that will be right, allowing for the choice of method."""
        return self.learnt.accuracy

    @property
    def summary(self) -> str:
        count = int((~self.predictions.given & ~self.predictions.unassigned).sum())
        done = "1 row categorised" if count == 1 else f"{count:,} rows categorised"
        accuracy = self.accuracy
        if accuracy is None:
            return done
        return (
            f"{done}; {accuracy.share:.0%} right on rows like the examples "
            f"(95% interval: {accuracy.low:.0%} to {accuracy.high:.0%})"
        )

    @property
    def figure(self) -> "go.Figure | None":
        return self.methods.figure if self.comparison.guesses else None

    @property
    def methods(self) -> "MethodScores":
        """Each method's held-out score."""
        return MethodScores(_tested(self.comparison))

    @property
    def mistakes(self) -> "Mistakes":
        """The confusion matrix, and each category's precision and recall."""
        return Mistakes(_tested(self.learnt))

    @property
    def rules(self) -> "KeywordRules":
        """The baseline's rules that fired."""
        return KeywordRules(self.learnt)

    @property
    def largest_first(self) -> list[str]:
        """The categories that the examples' own sheet has examples of."""
        _, truth = self._source_examples
        sizes = np.bincount(truth)
        order = np.argsort(-sizes, kind="stable")
        names = [self.predictions.categories[number] for number in order if sizes[number]]
        if len(names) < 2:
            raise Refusal("A boundary needs examples of two categories. Label more rows.")
        return names

    def boundary(self, first: str, second: str, run: Runner = run_here) -> "FlatBoundary":
        """An illustration of the line between two categories."""
        offered = self.largest_first
        names = [spelt_as(offered, str(name)) for name in (first, second)]
        if names[0] == names[1] or not set(names) <= set(offered):
            raise Refusal(f"Name two different categories, such as {' and '.join(offered[:2])}.")
        rows, truth = self._source_examples
        pair = [rows[truth == self.predictions.categories.index(name)].tolist() for name in names]
        found = run("Drawing the boundary", flat_boundary, self.examples, self.words, *pair)
        return FlatBoundary(found, *names)

    @property
    def _source_examples(self) -> tuple[Ids, Ids]:
        """Their documents in `examples`, which are numbered after another corpus's, and labels."""
        before = 0 if self.examples is self.corpus else len(self.corpus)
        rows = self.learnt.examples - before
        return rows[rows >= 0], self.learnt.truth[rows >= 0]

    def _evidence(self, documents: Ids) -> dict[str, Any]:
        fired = self.learnt.fired[documents].tolist()
        return {
            "Runner-up": self.predictions.names(1)[documents],
            "Keyword rule that fired": [self.learnt.rule(number) for number in fired],
        }


def _tested(learnt: Learnt) -> Learnt:
    if not learnt.guesses:
        raise Refusal(learnt.predictions.notes[0])
    return learnt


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
        return (
            f"Each of {FOLDS} parts of the examples is categorised from the others; duplicates "
            f"stay in one part. {self.learnt.method} did best and is used. The best of several "
            f"is partly lucky, so the estimate takes off {100 * self.learnt.optimism:.1f} points. "
            f"{RULES} are the baseline."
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
        if not self.learnt.guesses:
            return reading
        return f"{reading} They get {self.learnt.held_out_score(RULES):.0%} right."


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
