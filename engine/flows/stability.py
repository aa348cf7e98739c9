"""Can I trust this neighbour? Make the model again, and see how often it is still one."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from lexiscope.engine.analysis.evaluation.stability import DEEPEST, Standing, retrain, standings
from lexiscope.engine.analysis.similarity.lookup import row_of
from lexiscope.engine.analysis.similarity.neighbours import neighbours
from lexiscope.engine.errors import Refusal
from lexiscope.engine.flows.batches import BatchRunner
from lexiscope.engine.flows.result import Result
from lexiscope.engine.spaces.recipes import Lineage, Recipe, recipe_of

if TYPE_CHECKING:
    import pandas as pd
    import plotly.graph_objects as go

TOP = 10
RUNS = 5
RIVALS_NAMED = 6


@dataclass(frozen=True, repr=False)
class Stability(Result):
    """`own` are the word's neighbours; `missed` are others that most of the runs prefer.

    `notes` say which trainings of a continued model were repeated.
    """

    word: str
    own: list[Standing]
    missed: list[Standing]
    causes: list[str]
    notes: list[str]
    settings: dict[str, Any]

    @property
    def table(self) -> "pd.DataFrame":
        """Each neighbour's rank in each run, and in how many runs it is within the top."""
        import pandas as pd

        runs = [f"run {run + 1}" for run in range(self.settings["runs"])]
        rows = [
            (standing.word, standing in self.own, standing.held, *standing.ranks)
            for standing in self.own + self.missed
        ]
        table = pd.DataFrame(rows, columns=["word", "in this model", "held", *runs])
        return table.astype(dict.fromkeys(runs, "Int64"))

    @property
    def figure(self) -> "go.Figure":
        from lexiscope.engine.figures.scores import standings_figure

        return standings_figure(self.own, self.settings["top"])

    @property
    def summary(self) -> str:
        steady = sum(standing.held == self.settings["runs"] for standing in self.own)
        return f"{steady} of the {len(self.own)} neighbours of {self.word} hold every time"

    @property
    def reading(self) -> str:
        """How to read the figure."""
        reading = (
            f"Each cell is a neighbour's rank after training again with {' and '.join(self.causes)}"
            f": blue is within the top {self.settings['top']}, and far is beyond {DEEPEST}."
        )
        if not self.missed:
            return reading
        rivals = (f"{standing.word} ({standing.held})" for standing in self.missed[:RIVALS_NAMED])
        return f"{reading} Most runs also have {', '.join(rivals)}."


def stability(
    lineage: Lineage,
    word: str,
    runs: int = RUNS,
    resample: bool = False,
    top: int = TOP,
    name: str = "This model",
    *,
    run: BatchRunner,
) -> Stability:
    """A method with no seed always has its documents resampled, as nothing else can shake it."""
    space, corpus = lineage[0]
    recipe = recipe_of(lineage, name)
    row = row_of(space, word, corpus)
    if not neighbours(space, row, 1):
        raise Refusal(f"“{space.labels[row]}” has no neighbours in this space. Try another.")
    causes = []
    if "seed" in space.settings:
        causes.append("new seeds")
    else:
        resample = True
    if resample:
        causes.append("resampled documents")
    calls = [(recipe, number + 1, resample) for number in range(runs)]
    own, missed = standings(space, row, run("Training again", retrain, calls), top)
    settings = {"word": word, "runs": runs, "resample": resample, "top": top}
    return Stability(space.labels[row], own, missed, causes, _notes(recipe), settings)


def _notes(recipe: Recipe) -> list[str]:
    if recipe["start"] is not None:
        return [
            "Only the continuation is repeated, since the model that it began from cannot be "
            "trained again here. What the new text left alone therefore holds every time."
        ]
    if len(recipe["steps"]) > 1:
        return [
            f"This model was continued, so each run repeats its {len(recipe['steps'])} trainings."
        ]
    return []
