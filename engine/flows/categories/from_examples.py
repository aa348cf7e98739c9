"""What categorising from examples gives: the sheet, and how far to trust it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from lexiscope.engine.analysis.categories.accuracy import Accuracy
from lexiscope.engine.analysis.categories.boundary import flat_boundary
from lexiscope.engine.analysis.categories.examples import Learnt
from lexiscope.engine.analysis.categories.labels import spelt_as
from lexiscope.engine.analysis.categories.predictions import Ids
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.errors import Refusal
from lexiscope.engine.flows.categories.diagnostics import (
    FlatBoundary,
    KeywordRules,
    MethodScores,
    Mistakes,
)
from lexiscope.engine.flows.categories.result import Categorised
from lexiscope.engine.flows.categories.saving import sorter_of_examples
from lexiscope.engine.running import Runner, run_here
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.workspace.decisions.sorters import Sorter

if TYPE_CHECKING:
    import plotly.graph_objects as go


@dataclass(frozen=True, repr=False, kw_only=True)
class FromExamples(Categorised):
    """`learnt` gave the predictions. `comparison` tried every method, before any correction."""

    learnt: Learnt
    comparison: Learnt
    examples: Corpus
    example_corrections: Mapping[int, str]
    words: Space
    sentences: list[Space]

    @property
    def corpora(self) -> list[Corpus]:
        """Those through which `learnt` numbers its examples."""
        if self.examples is self.corpus:
            return [self.corpus]
        return [self.corpus, self.examples]

    def sorter(self, name: str) -> Sorter:
        return sorter_of_examples(self, name)

    @property
    def accuracy(self) -> Accuracy | None:
        """The share of new rows that will be right, allowing for the choice of method."""
        return self.comparison.accuracy

    @property
    def summary(self) -> str:
        count = int((~self.predictions.given & ~self.predictions.unassigned).sum())
        done = "1 row categorised" if count == 1 else f"{count:,} rows categorised"
        accuracy = self.accuracy
        if accuracy is None:
            return f"{done}{self._new_rows}"
        return (
            f"{done}; {accuracy.share:.0%} right on rows like the examples "
            f"(95% interval: {accuracy.low:.0%} to {accuracy.high:.0%}){self._new_rows}"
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
        return Mistakes(_tested(self.comparison))

    @property
    def rules(self) -> "KeywordRules":
        """The baseline's rules that fired."""
        return KeywordRules(self.learnt, self.comparison)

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

    def evidence(self, documents: Ids) -> dict[str, Any]:
        fired = self.learnt.fired[documents].tolist()
        return {
            "Runner-up": self.predictions.names(1)[documents],
            "Keyword rule that fired": [self.learnt.rule(number) for number in fired],
        }


def _tested(learnt: Learnt) -> Learnt:
    if not learnt.guesses:
        raise Refusal(learnt.predictions.notes[0])
    return learnt
