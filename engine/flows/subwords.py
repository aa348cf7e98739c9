"""Subword tokens: merges learnt from a corpus, and any text split by them."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from lexiscope.engine.analysis.subwords.byte_pairs import Merge, learn_merges, stages
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.costs import Cost, costs
from lexiscope.engine.errors import Refusal
from lexiscope.engine.figures.bars_and_curves import bars
from lexiscope.engine.figures.pieces import tiles
from lexiscope.engine.flows.result import Result
from lexiscope.engine.progress import Progress, quiet

MOST_MERGES = 2000
MOST_WORDS = 20_000
LONGEST_WORD = 40
LONGEST_TEXT = 200
ROWS = 8
UNUSUAL_WORDS = ("ungovernmental", "unfriendliest")


@dataclass(frozen=True)
class Merges:
    """Learnt from `words` different words, which are spelt with these `letters`."""

    merges: list[Merge]
    words: int
    letters: str


@dataclass(frozen=True, repr=False)
class Subwords(Result):
    """`stages` has the text's pieces after each merge that changes them."""

    merges: list[Merge]
    stages: dict[int, list[list[str]]]
    unknown_words: list[str]
    unknown_letters: list[str]
    source: str

    @property
    def pieces(self) -> list[str]:
        return [piece for word in self.stages[max(self.stages)] for piece in word]

    @property
    def table(self) -> pd.DataFrame:
        rows = [
            (number, merge.left, merge.right, merge.left + merge.right, merge.count)
            for number, merge in enumerate(self.merges, 1)
        ]
        return pd.DataFrame(rows, columns=["merge", "left", "right", "piece", "count"])

    @property
    def figure(self) -> go.Figure:
        numbers = list(self.stages)
        if len(numbers) <= ROWS:
            return tiles({self._name(number): self.stages[number] for number in numbers})
        shown = [numbers[round(place)] for place in np.linspace(0, len(numbers) - 1, ROWS)]
        return tiles({f"After {number:,}": self.stages[number] for number in shown})

    @property
    def latest(self) -> go.Figure | None:
        """The last few merges, with how often each pair occurred."""
        numbers = range(1, len(self.merges) + 1)[-ROWS:]
        if not numbers:
            return None
        names = [self._name(number) for number in numbers]
        counts = [self.merges[number - 1].count for number in numbers]
        return bars(names, {"Latest merges (count)": counts}, marked=names[-1:], height=340)

    @property
    def summary(self) -> str:
        letters = sum(map(len, self.pieces))
        sentence = (
            f"Each merge joins the commonest pair in the corpus. With {len(self.merges):,}, "
            f"this text goes from {_counted(letters, 'letter')} "
            f"to {_counted(len(self.pieces), 'piece')}."
        )
        if self.unknown_words:
            sentence += (
                f" “{self.unknown_words[0]}” is not in the corpus, and needs no entry of its own."
            )
        if self.unknown_letters:
            sentence += (
                f" Letters that were never seen stay alone: {' '.join(self.unknown_letters)}. "
                "Large models spell those in bytes."
            )
        return sentence

    def _name(self, number: int) -> str:
        if not number:
            return "Letters"
        merge = self.merges[number - 1]
        return f"{number}: {merge.left} + {merge.right}"


def _counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


@costs(lambda corpus, most=MOST_MERGES: Cost(1e-4 * min(len(corpus.words), MOST_WORDS), 50e6))
def learn(corpus: Corpus, most: int = MOST_MERGES, progress: Progress = quiet) -> Merges:
    if not corpus.words:
        raise Refusal("There are no words here to learn from. Add some text.")
    rows = [row for row, word in enumerate(corpus.words[:MOST_WORDS]) if len(word) <= LONGEST_WORD]
    words = [corpus.words[row] for row in rows]
    merges = learn_merges(words, corpus.counts[rows].tolist(), most, progress)
    return Merges(merges, len(words), "".join(sorted(set("".join(words)))))


def example(corpus: Corpus) -> str:
    """A long word that the corpus lacks, or in other languages one that it seldom has."""
    if corpus.tokeniser.language == "en" and len(corpus.words) > 1000:
        for word in UNUSUAL_WORDS:
            if word not in corpus.index:
                return word
    return max(reversed(corpus.words[-200:]), key=lambda word: (len(word) <= 16, len(word)))


def split(corpus: Corpus, learnt: Merges, text: str, merges: int = MOST_MERGES) -> Subwords:
    words = corpus.tokeniser(text)
    if not words:
        raise Refusal("There is no word here to split. Type one.")
    if sum(map(len, words)) > LONGEST_TEXT:
        raise Refusal(f"The picture has room for {LONGEST_TEXT} letters. Type a shorter text.")
    used = learnt.merges[:merges]
    source = f"Learnt from {learnt.words:,} of the {len(corpus.words):,} different words."
    if len(learnt.merges) < min(merges, MOST_MERGES):
        source += " No pair is left that occurs twice."
    return Subwords(
        used,
        stages(words, used),
        [word for word in words if word not in corpus.index],
        sorted(set("".join(words)) - set(learnt.letters)),
        source,
    )
