"""An n-gram model: count what followed the last few words, with Kneser-Ney smoothing."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lexiscope.engine.analysis.sequences.lstm import Floats, Ids
from lexiscope.engine.analysis.sequences.sentences import END


@dataclass(frozen=True)
class Counts:
    """Runs of one length, each as a number with a digit for each word, in rising order.

    `before[i]` is the sum of the counts of the runs before run `i`.
    """

    runs: Ids
    before: Ids
    discount: float

    def between(self, low: Ids, high: Ids) -> tuple[Ids, Ids]:
        """The total count of the runs from `low` up to `high`, and how many different ones."""
        first, last = np.searchsorted(self.runs, low), np.searchsorted(self.runs, high)
        return self.before[last] - self.before[first], last - first


@dataclass(frozen=True)
class NGrams:
    """`levels` has single words, then pairs, and so on. `size` is the vocabulary's."""

    levels: list[Counts]
    size: int

    def chances(self, runs: Ids) -> Floats:
        """The chance of each run's last word, given those before it.

        Each count gives up a little, and that is shared out as the shorter context would.
        """
        chances = np.full(len(runs), 1 / self.size)
        for length, level in enumerate(self.levels, 1):
            run = runs % self.size**length
            context = run - run % self.size
            count, _ = level.between(run, run + 1)
            total, followers = level.between(context, context + self.size)
            kept = np.maximum(count - level.discount, 0)
            shared = level.discount * followers * chances
            chances = np.where(total > 0, (kept + shared) / np.maximum(total, 1), chances)
        return chances

    def next_chances(self, words: Sequence[int]) -> Floats:
        """Every word's chance of following these, which start a sentence."""
        return self.chances(self._context(words) + np.arange(self.size))

    def times_seen(self, words: Sequence[int]) -> int:
        """How often the text had the last of these words, as far back as the model looks."""
        context = np.array([self._context(words)])
        return int(self.levels[-1].between(context, context + self.size)[0][0])

    def perplexity(self, sentences: Sequence[Ids]) -> float:
        """Over every word and every sentence's end."""
        runs = runs_in(sentences, len(self.levels), self.size)
        return float(np.exp(-np.log(self.chances(runs)).mean()))

    def _context(self, words: Sequence[int]) -> int:
        order = len(self.levels)
        return int(runs_in([np.array(words, np.int64)], order, self.size)[-1]) - END


def runs_in(sentences: Sequence[Ids], order: int, size: int) -> Ids:
    """For each word and each sentence's end, the run of `order` words that ends there."""
    ends = np.cumsum([len(sentence) for sentence in sentences])
    words = np.insert(np.concatenate(sentences), ends, END).astype(np.int64)
    runs = words.copy()
    earlier = np.roll(words, 1)
    for back in range(1, order):
        runs += earlier * size**back
        earlier = np.where(np.roll(words, 1) == END, END, np.roll(earlier, 1))
    return runs


def count_ngrams(sentences: Sequence[Ids], order: int, size: int) -> NGrams:
    """A shorter run counts once for each different word that came before it."""
    levels: list[Counts] = []
    runs = runs_in(sentences, order, size)
    for length in range(order, 0, -1):
        runs, counts = np.unique(runs % size**length, return_counts=True)
        once, twice = np.sum(counts == 1), np.sum(counts == 2)
        discount = float(np.clip(once / max(1, once + 2 * twice), 0.1, 0.9))
        levels.insert(0, Counts(runs, np.concatenate([[0], np.cumsum(counts)]), discount))
    return NGrams(levels, size)
