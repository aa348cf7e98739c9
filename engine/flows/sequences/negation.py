"""Does order matter? Sentiment with negation, by bags of words and by an LSTM."""

from dataclasses import dataclass

import pandas as pd
import plotly.graph_objects as go

from lexiscope.engine.analysis.sequences import negation as synthetic
from lexiscope.engine.analysis.sequences.lstm import Floats
from lexiscope.engine.analysis.sequences.negation import BAG, LSTM, OPINIONS, Judges
from lexiscope.engine.corpus.tokeniser import Tokeniser
from lexiscope.engine.costs import Cost, costs
from lexiscope.engine.errors import Refusal
from lexiscope.engine.figures.bars_and_curves import bars
from lexiscope.engine.figures.sequences import running_verdicts
from lexiscope.engine.flows.result import Result
from lexiscope.engine.progress import Progress, quiet
from lexiscope.engine.workspace.memory import remembered

EXAMPLE = "the film was not very good"
LONGEST = 60  # words
UNSURE = 0.15  # either side of an even chance


@dataclass(frozen=True, repr=False)
class Negation(Result):
    """`praise` is each model's chance after each of the `words`. They pass over `unknown` ones."""

    words: list[str]
    unknown: list[str]
    praise: dict[str, Floats]
    accuracy: dict[str, float]

    @property
    def table(self) -> pd.DataFrame:
        return pd.DataFrame({"word": self.words} | self.praise)

    @property
    def figure(self) -> go.Figure:
        return running_verdicts(self.words, self.praise)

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
                "This has no opinion that the models know, so there is no verdict. Try English "
                "words such as good, dull, love or hate, with or without “not”."
            )
        verdicts = f"The LSTM says: {self.verdict(LSTM)}. The bag of words: {self.verdict(BAG)}."
        if self.unknown:
            return f"{verdicts} Neither knows: {', '.join(self.unknown)}."
        return f"{verdicts} A bag has one weight for “not”, which cannot turn every word round."

    @property
    def remark(self) -> str:
        return (
            f"Synthetic: all three learnt from {synthetic.REVIEWS - synthetic.HELD_OUT:,} English "
            "reviews made from templates, which deny an opinion about as often as they state it. "
            f"They are tested on {synthetic.HELD_OUT} others."
        )

    @property
    def _has_opinion(self) -> bool:
        return any(word in OPINIONS for word in self.words)


@costs(lambda: Cost(1.5, 100e6))
def train_judges(progress: Progress = quiet) -> Judges:
    return synthetic.train_judges(progress=progress)


def remembered_judges() -> Judges:
    """Trained here, once, in about a second."""
    return remembered(train_judges, train_judges)


def negation(judges: Judges, text: str) -> Negation:
    words = Tokeniser()(text)
    if not 1 <= len(words) <= LONGEST:
        raise Refusal(f"Type a review of 1 to {LONGEST} words. This has {len(words)}.")
    unknown = dict.fromkeys(word for word in words if word not in judges.rows)
    return Negation(words, list(unknown), judges.praise(words), judges.accuracy)
