"""Which settings are worth their time? A model for each combination, timed and scored."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from lexiscope.engine.analysis.evaluation.question_sets import QuestionSet, standard_sets
from lexiscope.engine.analysis.evaluation.scoring import Score, can_attempt
from lexiscope.engine.analysis.evaluation.sweep import Trial, grid, run_trial, sweepable
from lexiscope.engine.errors import Refusal
from lexiscope.engine.flows.batches import BatchRunner
from lexiscope.engine.flows.evaluating import score_table
from lexiscope.engine.flows.result import Result
from lexiscope.engine.spaces.recipes import Recipe

if TYPE_CHECKING:
    import pandas as pd
    import plotly.graph_objects as go


@dataclass(frozen=True, repr=False)
class Sweep(Result):
    """`labels` has the title of each varied setting, and `which` the place of the set to show."""

    trials: list[Trial]
    labels: dict[str, str]
    which: int
    settings: dict[str, Any]

    @property
    def scores(self) -> list[Score]:
        return [trial.scores[self.which] for trial in self.trials]

    @property
    def has_scores(self) -> bool:
        return any(score.value is not None for score in self.scores)

    @property
    def table(self) -> "pd.DataFrame":
        """A row for each model: the varied settings, its score and the seconds that it took."""
        import pandas as pd

        chosen = pd.DataFrame([trial.chosen for trial in self.trials])
        scores = score_table("model", [""] * len(self.trials), [[score] for score in self.scores])
        table = chosen.join(scores.drop(columns=["model", "set"]))
        return table.assign(seconds=[trial.seconds for trial in self.trials])

    @property
    def figure(self) -> "go.Figure | None":
        from lexiscope.engine.figures.scores import sweep_figure

        return sweep_figure(self.trials, self.which, self.labels) if self.has_scores else None

    @property
    def summary(self) -> str:
        score = self.scores[0]
        if not self.has_scores:
            return why_unscored(score.name)
        marked = next(iter(self.labels.values())).lower()
        return (
            f"Up and to the left is better. Each point is a model, marked with its {marked} and "
            f"its 95% interval, on {score.attempted:,} of {score.total:,} items. "
            "Other jobs add to the times."
        )


def why_unscored(name: str) -> str:
    if any(name == questions.name for questions in standard_sets()):
        name += ", which is in English"
    return f"This corpus has too few words of {name}. Score on a list of your own."


def can_score(recipe: Recipe, questions: QuestionSet) -> bool:
    """Whether training could give any score on a set, found without training."""
    corpus = recipe["steps"][0]["corpus"]
    words = corpus.words
    if recipe["start"] is not None:
        words = [*recipe["start"].labels, *words]
    return can_attempt(words, corpus.tokeniser, questions)


def sweep(
    recipe: Recipe,
    values: dict[str, list[Any]],
    score_on: QuestionSet,
    run: BatchRunner,
) -> Sweep:
    """Follow a recipe of one step with every combination of the `values`."""
    offered = sweepable(recipe)
    if not values or not all(values.values()) or not set(values) <= set(offered):
        raise Refusal(f"Give some values to try for one or more of {', '.join(offered)}.")
    values = {
        name: sorted({offered[name].checked(value) for value in tried})
        for name, tried in values.items()
    }
    # Every trial is scored on all the standard sets, so that showing another trains nothing.
    own = [] if score_on in standard_sets() else [score_on]
    which = [*standard_sets(), *own].index(score_on)
    min_count = max(values.get("min_count", [1]))
    calls = [(recipe, chosen, min_count, own) for chosen in grid(recipe, values)]
    labels = {name: offered[name].label for name in values}
    settings = {"method": recipe["method"], "values": values, "score_on": score_on.name}
    return Sweep(run("Sweep", run_trial, calls), labels, which, settings)
