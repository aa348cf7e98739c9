"""Which model is better? Scores on analogies and rated pairs, side by side."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from lexiscope.engine.analysis.evaluation.leaderboard import leaderboard
from lexiscope.engine.analysis.evaluation.question_sets import QuestionSet, standard_sets
from lexiscope.engine.analysis.evaluation.scoring import (
    ANALOGY_WORDS,
    Score,
    can_attempt,
    scoring_cost,
)
from lexiscope.engine.costs import Cost, costs
from lexiscope.engine.errors import Refusal
from lexiscope.engine.flows.result import Result
from lexiscope.engine.progress import Progress, quiet
from lexiscope.engine.spaces.space import Space

if TYPE_CHECKING:
    import pandas as pd
    import plotly.graph_objects as go

PANELS = 3  # sets in one figure; the standard ones fill the first


@dataclass(frozen=True, repr=False)
class Leaderboard(Result):
    """`scores[m][s]` is model `m` on set `s`, and `words[m]` how many words it was scored on.

    Where no standard set has a score, `lacking` names the models that know none of their items.
    Tables and figures put the best at analogies first.
    """

    names: list[str]
    scores: list[list[Score]]
    words: list[int]
    lacking: list[str]
    settings: dict[str, Any]

    @property
    def table(self) -> "pd.DataFrame":
        return score_table("model", *self._ranked())

    @property
    def figure(self) -> "go.Figure | None":
        """The standard sets; None if no model knows enough of their words."""
        return self.figures[0]

    @property
    def figures(self) -> "list[go.Figure | None]":
        """`figure`, then one's own lists, three to a figure."""
        from lexiscope.engine.figures.scores import leaderboard_figure

        names, scores = self._ranked()
        figures = []
        for start in range(0, len(scores[0]), PANELS):
            panels = [row[start : start + PANELS] for row in scores]
            figures.append(leaderboard_figure(names, panels) if _any_value(panels) else None)
        return figures

    @property
    def has_standard_scores(self) -> bool:
        return _any_value([row[:PANELS] for row in self.scores])

    @property
    def has_scores(self) -> bool:
        return _any_value(self.scores)

    @property
    def summary(self) -> str:
        if self.has_standard_scores:
            return self._how_to_read()
        if self.has_scores:
            return f"{self._how_to_read()} {self._why_unscored()}"
        return f"{self._why_unscored()} {self._remedy()}"

    def _how_to_read(self) -> str:
        reading = "Further right is better, and the line is a 95% interval."
        if self.settings["shared"]:
            return f"{reading} All are scored on the {self.words[0]:,} words that they share."
        if len(self.names) > 1:
            return (
                f"{reading} Each is scored on its own words, so the scores do not strictly compare."
            )
        return reading

    def _why_unscored(self) -> str:
        where = "these models' shared vocabulary"
        if self.lacking or not self.settings["shared"]:
            where = " and in ".join(f"“{name}”" for name in self.lacking or self.names)
        return f"The standard sets are English, and too few of their words are in {where}."

    def _remedy(self) -> str:
        if not self.settings["shared"] or self.lacking == self.names:
            if self.settings["lists"]:
                return "So it is with your own lists. Add one with words that are there."
            return "Add a list of your own."
        return "Score each model on its own vocabulary, or choose models that share more words."

    @property
    def sectioned(self) -> list[str]:
        """The sets that have several sections, and of which some model attempted a question."""
        return [
            scores[0].name
            for scores in zip(*self.scores, strict=True)
            if len(scores[0].sections) > 1 and any(score.attempted for score in scores)
        ]

    def sections(self, name: str = "Google analogies") -> "pd.DataFrame":
        """The scores in each section of a set of analogies."""
        names, scores = self._on_set(name)
        return score_table("model", names, [score.sections for score in scores])

    def sections_figure(self, name: str = "Google analogies") -> "go.Figure":
        from lexiscope.engine.figures.scores import sections_figure

        return sections_figure(*self._on_set(name))

    def _on_set(self, name: str) -> tuple[list[str], list[Score]]:
        places = {score.name: at for at, score in enumerate(self.scores[0]) if score.sections}
        if name not in places:
            raise Refusal(f"The sets with sections are {', '.join(places)}, not {name!r}.")
        names, scores = self._ranked()
        return names, [row[places[name]] for row in scores]

    def _ranked(self) -> tuple[list[str], list[list[Score]]]:
        order = sorted(range(len(self.names)), key=lambda at: -(self.scores[at][0].value or 0))
        return [self.names[at] for at in order], [self.scores[at] for at in order]


def _cost(
    names: Sequence[str],
    spaces: Sequence[Space],
    own: Sequence[QuestionSet] = (),
    shared: bool = True,
    words: int = ANALOGY_WORDS,
) -> Cost:
    each = [scoring_cost(space, own, words) for space in spaces]
    return Cost(sum(cost.seconds for cost in each), sum(cost.bytes for cost in each))


@costs(_cost)
def score_models(
    names: Sequence[str],
    spaces: Sequence[Space],
    own: Sequence[QuestionSet] = (),
    shared: bool = True,
    words: int = ANALOGY_WORDS,
    progress: Progress = quiet,
) -> Leaderboard:
    """Scores on the standard sets and one's `own`; with `shared`, on the words that all have."""
    if not spaces:
        raise Refusal("Choose one model or more.")
    for name, space in zip(names, spaces, strict=True):
        if space.kind != "words":
            raise Refusal(
                f"{name} holds {space.kind}, and the tests are of words. Use a word model."
            )
    shared = shared and len(spaces) > 1
    scores, sizes = leaderboard(spaces, own, shared, words, progress)
    lacking = []
    if not _any_value([row[:PANELS] for row in scores]):
        lacking = [name for name, space in zip(names, spaces, strict=True) if _lacks_english(space)]
    settings = {"lists": [questions.name for questions in own], "shared": shared, "words": words}
    return Leaderboard(list(names), scores, sizes, lacking, settings)


def _lacks_english(space: Space) -> bool:
    return not any(can_attempt(space.labels, space.tokeniser, each) for each in standard_sets())


def score_table(
    title: str, names: Sequence[str], scores: Sequence[Sequence[Score]]
) -> "pd.DataFrame":
    """A row for each name and each of its scores."""
    import pandas as pd

    rows = []
    for name, row in zip(names, scores, strict=True):
        for score in row:
            low, high = score.interval or (None, None)
            counts = score.correct, score.attempted, score.skipped, score.coverage
            rows.append((name, score.name, score.value, low, high, *counts))
    columns = ["set", "score", "95% from", "95% to", "correct", "attempted", "skipped", "coverage"]
    types = {"score": float, "95% from": float, "95% to": float, "correct": "Int64"}
    return pd.DataFrame(rows, columns=[title, *columns]).astype(types)


def _any_value(scores: Sequence[Sequence[Score]]) -> bool:
    return any(score.value is not None for row in scores for score in row)
