"""An n-gram model and an LSTM, trained and tested on the same sentences."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import plotly.graph_objects as go
from threadpoolctl import threadpool_limits

from lexiscope.engine.analysis.sequences import lstm, training
from lexiscope.engine.analysis.sequences.generation import Model
from lexiscope.engine.analysis.sequences.ngrams import NGrams, count_ngrams
from lexiscope.engine.analysis.sequences.sentences import (
    END,
    FEWEST_TO_TEST,
    MARKS,
    MOST_WORDS,
    RARE,
    Sentences,
    sentences_of,
)
from lexiscope.engine.corpus import units
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.corpus.tokeniser import SEPARATOR, Tokeniser
from lexiscope.engine.costs import Cost, costs
from lexiscope.engine.figures.bars_and_curves import bars
from lexiscope.engine.flows.result import Result
from lexiscope.engine.progress import Progress, portion, quiet

TRIGRAM, LSTM = "Trigram", "LSTM"
ORDERS = {"Word counts alone": 1, "Bigram": 2, TRIGRAM: 3}
LONGEST_TYPED = 24  # words
UNSPACED = ("zh", "ja", "th", "lo", "km", "my")
CLOSE = 1.03  # a ratio of perplexities that another seed could undo


@dataclass(frozen=True)
class Typed:
    """The words that the models are given, their rows, and what was done to get them."""

    words: list[str]
    rows: list[int]
    remark: str


@dataclass(frozen=True)
class Vocabulary:
    words: list[str]
    tokeniser: Tokeniser

    @cached_property
    def rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words)}

    def read(self, text: str) -> Typed:
        """The models know single sentences, so they are given the last."""
        line = " ".join(SEPARATOR.sub(" ", text).split())
        sentences = map(self.tokeniser, units.sentences(line, self.language))
        filled = [words for words in sentences if words] or [[]]
        words = filled[-1][-LONGEST_TYPED:]
        remarks = []
        if len(words) < sum(map(len, filled)):
            remarks.append(f"Only the last sentence is read, up to {LONGEST_TYPED} words of it.")
        if rare := dict.fromkeys(word for word in words if word not in self.rows):
            remarks.append(f"Read as “a rare word”: {', '.join(rare)}.")
        return Typed(words, [self.rows.get(word, RARE) for word in words], " ".join(remarks))

    def spelt(self, rows: Sequence[int]) -> str:
        gap = "" if self.language in UNSPACED else " "
        return gap.join(self.words[row] for row in rows)

    @property
    def language(self) -> str:
        return self.tokeniser.language


@dataclass(frozen=True, repr=False)
class LanguageModels(Result):
    """The result is their perplexity. `opening` and `sentence` are examples from the text."""

    vocabulary: Vocabulary
    trigram: NGrams
    weights: lstm.Weights
    perplexities: dict[str, float]
    source: str
    test: str
    opening: str
    sentence: str

    @property
    def both(self) -> dict[str, Model]:
        return {TRIGRAM: self.trigram.next_chances, LSTM: self._lstm_chances}

    def states(self, rows: Sequence[int]) -> lstm.State:
        """The LSTM's, before the first word and after each."""
        states = lstm.read(self.weights, np.array([END, *rows])[:, None])
        return lstm.State(*(values[:, 0] for values in states))

    def _lstm_chances(self, rows: Sequence[int]) -> lstm.Floats:
        return lstm.next_chances(self.weights, self.states(rows).hidden[-1])

    @property
    def table(self) -> pd.DataFrame:
        return pd.DataFrame(self.perplexities.items(), columns=["model", "perplexity"])

    @property
    def figure(self) -> go.Figure | None:
        scores = self.perplexities
        if not scores:
            return None
        series = {"Perplexity on held-out sentences (lower is better)": list(scores.values())}
        return bars(list(scores), series, digits=1, marked=[min(scores, key=scores.__getitem__)])

    @property
    def summary(self) -> str:
        scores = self.perplexities
        if not scores:
            return (
                f"With fewer than {FEWEST_TO_TEST} different sentences, none can be spared for a "
                "test. Choose a larger corpus to see perplexity."
            )
        counted = min(ORDERS, key=scores.__getitem__)
        name = "counting single words" if ORDERS[counted] == 1 else f"the {counted.lower()} model"
        if scores[LSTM] * CLOSE < scores[counted]:
            verdict = f"The LSTM beats {name} here."
        elif scores[counted] * CLOSE < scores[LSTM]:
            verdict = f"The LSTM loses to {name} here."
        else:
            verdict = f"The LSTM and {name} are about level here."
        return (
            f"{verdict} A perplexity of {min(scores.values()):.0f} is as unsure as a fair choice "
            "among that many words."
        )


@costs(lambda corpus, seed=1: Cost(1 + 2e-5 * min(len(corpus.tokens), MOST_WORDS), 200e6))
def language_models(corpus: Corpus, seed: int = 1, progress: Progress = quiet) -> LanguageModels:
    progress(0, "Reading sentences")
    text = sentences_of(corpus)
    size = len(text.words)
    ngrams = {name: count_ngrams(text.training, order, size) for name, order in ORDERS.items()}
    perplexities = {}
    with threadpool_limits(1):  # the matrices are too small to share out
        weights, passes = training.train_lstm(
            text.training, text.checks, size, seed, portion(progress, 0.05, 0.95)
        )
        if text.held_out:
            progress(0.95, "Testing on held-out sentences")
            perplexities = {name: model.perplexity(text.held_out) for name, model in ngrams.items()}
            perplexities[LSTM] = training.perplexity(weights, text.held_out)
    vocabulary = Vocabulary(text.words, corpus.tokeniser)
    return LanguageModels(
        vocabulary,
        ngrams[TRIGRAM],
        weights,
        perplexities,
        source=_source(corpus, text, passes),
        test=_test(text),
        opening=vocabulary.spelt(_opening(text, corpus.tokeniser)),
        sentence=vocabulary.spelt(_example_sentence(text)),
    )


def _source(corpus: Corpus, text: Sentences, passes: int) -> str:
    learnt = sum(map(len, text.training))
    return (
        f"Both learnt from {learnt:,} of the corpus's {len(corpus.tokens):,} words, and know the "
        f"commonest {len(text.words) - len(MARKS):,}. The LSTM has {training.CELLS} cells, "
        f"and read the text {'once' if passes == 1 else f'{passes} times'}."
    )


def _test(text: Sentences) -> str:
    if not text.held_out:
        return ""
    words = np.concatenate(text.held_out)
    return (
        f"All are tested on the same {len(words):,} words and {len(text.held_out):,} sentence "
        f"ends, which none has seen. {np.mean(words == RARE):.0%} of those words are outside the "
        "vocabulary, and count as one “rare word”."
    )


def _opening(text: Sentences, tokeniser: Tokeniser) -> tuple[int, ...]:
    """A start of a sentence that ends near a word of substance, and goes on with many others."""
    telling = np.array([word not in tokeniser.stop_words for word in text.words])
    for length in (4, 3, 2):
        starts = {tuple(row[: length + 1].tolist()) for row in text.training if len(row) > length}
        ways = Counter(
            start[:-1]
            for start in sorted(starts)
            if RARE not in start and telling[start[-1]] and telling[list(start[-3:-1])].any()
        )
        for opening, count in ways.most_common(1):
            if count >= 5:
                return opening
    first_words = Counter(int(row[0]) for row in text.training if row[0] != RARE)
    return tuple(word for word, _ in first_words.most_common(1))


def _example_sentence(text: Sentences) -> list[int]:
    """About ten words, all known, and if possible never seen."""
    known = [[row for row in rows.tolist() if row != RARE] for rows in text.training[:200]]
    whole = [rows.tolist() for rows in text.held_out if RARE not in rows]
    return min(whole + known, key=lambda rows: (not rows, abs(len(rows) - 10)))[:12]
