"""Does order matter? Sentiment with negation, by bags of words and by an LSTM."""

from dataclasses import dataclass

import pandas as pd
import plotly.graph_objects as go

from lexiscope.engine.analysis.sequences import negation as synthetic
from lexiscope.engine.analysis.sequences.lstm import Floats
from lexiscope.engine.analysis.sequences.negation import BAD, BAG, GOOD, LSTM, Judges
from lexiscope.engine.corpus.tokeniser import Tokeniser
from lexiscope.engine.costs import Cost, costs
from lexiscope.engine.figures.bars_and_curves import bars
from lexiscope.engine.figures.sequences import running_verdicts
from lexiscope.engine.flows.result import Result
from lexiscope.engine.flows.sequences.models import LONGEST_TYPED
from lexiscope.engine.progress import Progress, quiet
from lexiscope.engine.workspace.memory import remembered

EXAMPLE = "the film was not very good"
UNSURE = 0.15  # either side of an even chance


@dataclass(frozen=True, repr=False)
class Negation(Result):
    """`praise` is each model's chance after each of the `words`, which are those that they know."""

    words: list[str]
    left_out: list[str]
    praise: dict[str, Floats]
    accuracy: dict[str, float]

    @property
    def table(self) -> pd.DataFrame:
        return pd.DataFrame({"word": self.words} | self.praise)

    @property
    def figure(self) -> go.Figure | None:
        return running_verdicts(self.words, self.praise) if self.words else None

    @property
    def scores(self) -> go.Figure:
        percents = [100 * share for share in self.accuracy.values()]
        series = {"Right, on held-out synthetic reviews": percents}
        return bars(list(self.accuracy), series, digits=0, marked=[LSTM], unit="%")

    def verdict(self, model: str) -> str:
        if not self._has_opinion or abs(self.praise[model][-1] - 0.5) < UNSURE:
            return "unsure"
        return "praise" if self.praise[model][-1] > 0.5 else "blame"

    @property
    def summary(self) -> str:
        if not self._has_opinion:
            return (
                "This has no opinion that the models know, so there is no verdict. They learnt "
                f"only these: {', '.join(GOOD + BAD)}."
            )
        return (
            f"The LSTM says: {self.verdict(LSTM)}. The bag of words says: {self.verdict(BAG)}. "
            "A bag gives “not” one weight, which cannot turn both “good” and “bad” round."
        )

    @property
    def remark(self) -> str:
        source = (
            f"Synthetic: all three learnt from {synthetic.REVIEWS - synthetic.HELD_OUT:,} English "
            f"reviews made from templates, many of them with “not”, and are tested on "
            f"{synthetic.HELD_OUT} others."
        )
        if self.left_out:
            return f"Left out, as unknown or too long: {', '.join(self.left_out)}. {source}"
        return source

    @property
    def _has_opinion(self) -> bool:
        return any(word in GOOD + BAD for word in self.words)


@costs(lambda: Cost(1.5, 100e6))
def train_judges(progress: Progress = quiet) -> Judges:
    return synthetic.train_judges(progress=progress)


def remembered_judges() -> Judges:
    """Trained here, once, in about a second."""
    return remembered(train_judges, train_judges)


def negation(judges: Judges, text: str) -> Negation:
    typed = Tokeniser()(text)
    known = [word for word in typed if word in judges.rows]
    left_out = [word for word in typed if word not in judges.rows] + known[LONGEST_TYPED:]
    words = known[:LONGEST_TYPED]
    praise = judges.praise(words) if words else {}
    return Negation(words, list(dict.fromkeys(left_out)), praise, judges.accuracy)
