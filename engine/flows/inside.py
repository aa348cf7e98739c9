"""Word2vec from the inside: its steps, what it predicts, and its three speed-ups."""

from dataclasses import dataclass

import pandas as pd
import plotly.graph_objects as go

from lexiscope.engine.analysis.inside.predictions import predictions
from lexiscope.engine.analysis.inside.trace import Trace, Training, trace
from lexiscope.engine.analysis.similarity.lookup import row_of
from lexiscope.engine.analysis.similarity.neighbours import neighbours
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.corpus.phrases import Phrase, Scoring, find_phrases
from lexiscope.engine.corpus.tokeniser import Tokeniser
from lexiscope.engine.costs import Cost, costs
from lexiscope.engine.errors import Refusal
from lexiscope.engine.figures.bars_and_curves import bars
from lexiscope.engine.figures.player import player_json, step_rows
from lexiscope.engine.figures.speed_ups import (
    keep_curve,
    named_shares,
    noise_curve,
    phrase_bars,
    share_kept,
)
from lexiscope.engine.flows.result import Result
from lexiscope.engine.spaces.predicted.trainer.sampling import (
    keep_probability,
    negative_distribution,
)
from lexiscope.engine.spaces.space import Space

OPENING = (0, 5)  # the first example, with all its numbers worked out
HEIGHT = 370


@dataclass(frozen=True, repr=False)
class Steps(Result):
    """Every step of a word2vec in two dimensions. `player` is the same as JSON for the browser."""

    trace: Trace
    player: str

    @property
    def table(self) -> pd.DataFrame:
        return pd.DataFrame(step_rows(self.trace))


@dataclass(frozen=True, repr=False)
class Predicted(Result):
    """Three ranked lists for one word, by title."""

    word: str
    lists: dict[str, list[tuple[str, float]]]

    @property
    def table(self) -> pd.DataFrame:
        rows = [(title, *entry) for title, ranked in self.lists.items() for entry in ranked]
        return pd.DataFrame(rows, columns=["list", "word", "value"])

    @property
    def figures(self) -> dict[str, go.Figure]:
        return {
            title: bars([word for word, _ in ranked], {title: [value for _, value in ranked]})
            for title, ranked in self.lists.items()
        }

    @property
    def summary(self) -> str:
        return (
            f"The first two lists are the task: words expected near “{self.word}”. "
            "The third is the by-product that we keep: words that expect the same company."
        )


@dataclass(frozen=True, repr=False)
class Phrases(Result):
    pairs: list[Phrase]

    @property
    def table(self) -> pd.DataFrame:
        return pd.DataFrame(self.pairs)

    @property
    def figure(self) -> go.Figure | None:
        return phrase_bars(self.pairs, HEIGHT) if self.pairs else None

    @property
    def summary(self) -> str:
        if not self.pairs:
            return f"No pair keeps together {Scoring.min_count} times here. Try a larger corpus."
        return (
            f"{len(self.pairs):,} pairs occur together far more often than chance would have it. "
            "Each becomes one word, with a vector of its own."
        )


@dataclass(frozen=True, repr=False)
class Subsampling(Result):
    corpus: Corpus
    threshold: float

    @property
    def table(self) -> pd.DataFrame:
        shares = self.corpus.counts / self.corpus.counts.sum()
        kept = keep_probability(shares, self.threshold)
        return pd.DataFrame({"word": self.corpus.words, "share": shares, "kept": kept})

    @property
    def figure(self) -> go.Figure:
        return keep_curve(named_shares(self.corpus, self.threshold), self.threshold, HEIGHT)

    @property
    def summary(self) -> str:
        return (
            "The commoner a word, the less often it is kept. At this threshold the trainer reads "
            f"{share_kept(self.corpus, self.threshold):.0%} of the text in each pass."
        )


@dataclass(frozen=True, repr=False)
class Negatives(Result):
    corpus: Corpus
    power: float

    @property
    def table(self) -> pd.DataFrame:
        shares = negative_distribution(self.corpus.counts, 1)
        drawn = negative_distribution(self.corpus.counts, self.power)
        return pd.DataFrame({"word": self.corpus.words, "share": shares, "drawn": drawn})

    @property
    def figure(self) -> go.Figure:
        return noise_curve(self.corpus, self.power, HEIGHT)

    @property
    def summary(self) -> str:
        return (
            "A power below 1 flattens the counts. Each label says how much more, or less, often "
            "the word is drawn than its share of the text would suggest."
        )


def training_steps(text: str, training: Training, tokeniser: Tokeniser) -> Steps:
    traced = trace(text, training, tokeniser)
    return Steps(traced, player_json(traced, OPENING))


def predict(space: Space, word: str, corpus: Corpus | None = None) -> Predicted:
    row = row_of(space, word, corpus)
    found = predictions(space, row)
    ranked = {
        "Likely in its window (%)": [(other, 100 * chance) for other, chance in found.likely],
        "Most telling of it (sigmoid)": found.telling,
        "Similar to it (cosine)": neighbours(space, row),
    }
    lists = {
        title: [(space.labels[other], value) for other, value in entries]
        for title, entries in ranked.items()
    }
    return Predicted(space.labels[row], lists)


@costs(lambda corpus: Cost(1e-7 * len(corpus.tokens), 30 * len(corpus.tokens)))
def phrases(corpus: Corpus) -> Phrases:
    _check_words(corpus)
    return Phrases(find_phrases(corpus))


def subsampling(corpus: Corpus, threshold: float) -> Subsampling:
    _check_words(corpus)
    return Subsampling(corpus, threshold)


def negatives(corpus: Corpus, power: float) -> Negatives:
    _check_words(corpus)
    return Negatives(corpus, power)


def _check_words(corpus: Corpus) -> None:
    if not len(corpus.tokens):
        raise Refusal("This corpus has no words. Choose another.")
