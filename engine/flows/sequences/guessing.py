"""The next word by each model, and the sentences that they write."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from lexiscope.engine.analysis.sequences.generation import Model, generate, tempered
from lexiscope.engine.analysis.sequences.lstm import Floats
from lexiscope.engine.analysis.sequences.nearby import window_chances
from lexiscope.engine.analysis.sequences.sentences import END, RARE
from lexiscope.engine.analysis.similarity.lookup import find
from lexiscope.engine.errors import Refusal
from lexiscope.engine.figures.sequences import chance_bars
from lexiscope.engine.flows.result import Result
from lexiscope.engine.flows.sequences.models import LSTM, TRIGRAM, LanguageModels, Typed, Vocabulary
from lexiscope.engine.spaces.space import Space

if TYPE_CHECKING:
    from lexiscope.engine.flows.pretrained import guesses as pretrained

Ranked = list[tuple[str, float]]

TOP = 8
SAMPLES = 3
WINDOW = 5


@dataclass(frozen=True, repr=False)
class Guesses(Result):
    """Each model's likeliest words with their chances."""

    lists: dict[str, Ranked]
    reading: str
    remark: str = ""

    @property
    def table(self) -> pd.DataFrame:
        rows = [(model, *entry) for model, ranked in self.lists.items() for entry in ranked]
        return pd.DataFrame(rows, columns=["model", "word", "chance"])

    @property
    def figures(self) -> dict[str, go.Figure]:
        return {model: chance_bars(model, ranked) for model, ranked in self.lists.items()}

    @property
    def summary(self) -> str:
        return self.reading

    def beside(self, other: "Guesses | pretrained.Guesses") -> "Guesses":
        """With another model's guesses in the same table."""
        return replace(self, lists=self.lists | other.lists)


@dataclass(frozen=True, repr=False)
class Writing(Result):
    """Each model's continuations of the `opening`, and the chances of the LSTM's first draw."""

    opening: str
    texts: dict[str, list[str]]
    first_draw: Ranked
    temperature: float
    remark: str

    @property
    def table(self) -> pd.DataFrame:
        rows = [(model, text) for model, texts in self.texts.items() for text in texts]
        return pd.DataFrame(rows, columns=["model", "continuation"])

    @property
    def figure(self) -> go.Figure:
        return chance_bars("The LSTM's first draw", self.first_draw)

    @property
    def summary(self) -> str:
        if self.temperature == 0:
            effect = "At temperature 0 the likeliest word always wins, whatever the seed."
        elif self.temperature < 1:
            effect = "Below temperature 1, likely words gain: the text is safer and duller."
        elif self.temperature == 1:
            effect = "At temperature 1 the chances are the model's own."
        else:
            effect = "Above temperature 1, unlikely words gain: the text is wilder."
        return f"Each word is drawn by its chance, and then read back in. {effect}"

    def beside(self, other: "pretrained.NextTokens") -> "Writing":
        """With a pretrained model's continuation in the same table."""
        return replace(self, texts=self.texts | {other.model: [other.continuation.strip()]})


def likeliest(words: Sequence[str], chances: Floats, top: int = TOP) -> Ranked:
    rows = np.argsort(-chances, kind="stable")[:top]
    return [(words[row], float(chances[row])) for row in rows if chances[row] > 0]


def likeliest_known(vocabulary: Vocabulary, chances: Floats, top: int = TOP) -> Ranked:
    """Without the share that goes to all rare words together."""
    known = chances.copy()
    known[RARE] = 0
    return likeliest(vocabulary.words, known, top)


def next_word(models: LanguageModels, text: str, top: int = TOP) -> Guesses:
    typed = models.vocabulary.read(text)
    chances = {name: model(typed.rows) for name, model in models.both.items()}
    lists = {name: likeliest_known(models.vocabulary, chances[name], top) for name in chances}
    reading = context_seen(typed, models.trigram.times_seen(typed.rows))
    remark = (
        f"{typed.remark} Not shown: the chance of some rare word, {chances[TRIGRAM][RARE]:.0%} "
        f"by the trigram and {chances[LSTM][RARE]:.0%} by the LSTM."
    )
    return Guesses(lists, f"{reading} The LSTM reads the whole sentence.", remark.strip())


def context_seen(typed: Typed, times: int) -> str:
    """`times` is the trigram's count, in which all rare words are one."""
    words = [
        "(a rare word)" if row == RARE else word
        for word, row in zip(typed.words, typed.rows, strict=True)
    ]
    if not words:
        return "With no words typed, the guesses are for a sentence's first."
    last = f"The trigram looks only at “{' '.join(words[-2:])}”"
    if len(words) == 1:
        last += " as a first word"
    if not times:
        return f"{last}, which it never met, so it falls back on less."
    return f"{last}, which it met {'once' if times == 1 else f'{times:,} times'}."


def word2vec_guesses(space: Space, text: str, top: int = TOP) -> Guesses:
    """What the mean of the last few words' vectors expects nearby, as CBOW fills a blank."""
    words = space.tokeniser(text)[-int(space.settings.get("window", WINDOW)) :]
    known = {word: row for word in words if (row := find(space, word)) is not None}
    if not words:
        raise Refusal("Word2vec guesses from the last few words. Type some.")
    if not known:
        raise Refusal("Word2vec guesses from the last few words, and it knows none of these.")
    chances = window_chances(space, [known[word] for word in words if word in known])
    reading = (
        f"Word2vec averages “{' '.join(known)}” in no order, so it guesses what is near, not what "
        "is next."
    )
    return Guesses({"Word2vec": likeliest(space.labels, chances, top)}, reading)


def continue_text(models: LanguageModels, text: str, temperature: float, seed: int) -> Writing:
    typed = models.vocabulary.read(text)
    texts = continuations(models.both, models.vocabulary, typed.rows, temperature, seed)
    first = likeliest(models.vocabulary.words, tempered(models.both[LSTM](typed.rows), temperature))
    return Writing(" ".join(typed.words), texts, first, temperature, typed.remark)


def continuations(
    models: Mapping[str, Model],
    vocabulary: Vocabulary,
    opening: list[int],
    temperature: float,
    seed: int,
) -> dict[str, list[str]]:
    """A few by each model. One that did not reach its end trails off."""
    texts: dict[str, list[str]] = {name: [] for name in models}
    for name, model in models.items():
        for sample in range(SAMPLES):
            rows = generate(model, opening, temperature, np.random.default_rng([seed, sample]))
            if rows[-1] == END:
                texts[name].append(f"{vocabulary.spelt(rows[:-1])}.")
            else:
                texts[name].append(f"{vocabulary.spelt(rows)} …")
    return texts
