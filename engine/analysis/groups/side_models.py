"""Training a model on one side of a split, and on random halves for comparison."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.analysis.groups.splits import Split, members
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.costs import Cost, costs
from lexiscope.engine.errors import Refusal
from lexiscope.engine.progress import Progress, quiet
from lexiscope.engine.spaces.method import default_min_count
from lexiscope.engine.spaces.methods import build_space, building_cost
from lexiscope.engine.spaces.space import Space

FEWEST_WORDS = 2_000  # on each side
FEWEST_TO_SHUFFLE = 4  # documents on each side
WORDS_READ = 20_000_000  # by a pair of models, over all their epochs


def sides(corpus: Corpus, split: Split, shuffle: int = 0) -> list[NDArray[np.intp]]:
    """The documents on each side. A `shuffle` from 1 up deals the same documents out at random."""
    rows = members(corpus, split)
    for name, own in zip(split.names, rows, strict=True):
        words = np.diff(corpus.offsets)[own].sum()
        if words < FEWEST_WORDS:
            raise Refusal(
                f"The side “{name}” has {words:,} words and needs {FEWEST_WORDS:,} to learn from. "
                "Split the corpus another way, or add text. Keywords need far less."
            )
    if shuffle:
        dealt = np.random.default_rng(shuffle).permutation(np.concatenate(rows))
        return list(map(np.sort, np.split(dealt, [len(rows[0])])))
    return rows


def _selecting_cost(corpus: Corpus, split: Split, side: int) -> Cost:
    return Cost(2e-6 * len(corpus) + 3e-8 * len(corpus.tokens), 20 * len(corpus.tokens))


@costs(_selecting_cost)
def side_corpus(corpus: Corpus, split: Split, side: int) -> Corpus:
    return corpus.select(sides(corpus, split)[side])


def _splitting_cost(corpus: Corpus, split: Split) -> Cost:
    return Cost(2e-6 * len(corpus), 100 * len(corpus))


@costs(_splitting_cost)
def runs_for(
    corpus: Corpus, split: Split, progress: Progress = quiet
) -> list[tuple[int, int, int]]:
    """The side, seed and shuffle of each model to train, in pairs of one model for each side.

    Two pairs differ in their seeds. Two more are controls, if there are documents to shuffle.
    """
    enough = min(map(len, sides(corpus, split))) >= FEWEST_TO_SHUFFLE
    shuffles = (0, 0, 1, 2) if enough else (0, 0)
    return [
        (side, 2 * pair + side + 1, shuffle)
        for pair, shuffle in enumerate(shuffles)
        for side in (0, 1)
    ]


def _epochs(words: int) -> int:
    return int(np.clip(round(WORDS_READ / words), 3, 40))


def _training_cost(corpus: Corpus, split: Split, side: int, seed: int, shuffle: int) -> Cost:
    """About half of what the whole corpus would cost."""
    whole = building_cost(corpus, "skipgram", {"epochs": _epochs(len(corpus.tokens))})
    return Cost(0.5 + whole.seconds / 2, whole.bytes)


@costs(_training_cost)
def train_side(
    corpus: Corpus, split: Split, side: int, seed: int, shuffle: int, progress: Progress = quiet
) -> Space:
    """Skip-gram on one side. Phrases are off, since each side would join different ones."""
    rows = sides(corpus, split, shuffle)
    words = np.diff(corpus.offsets)[np.concatenate(rows)].sum()
    part = corpus.select(rows[side])
    settings = {
        "epochs": _epochs(words),
        "min_count": 2 * default_min_count(part),
        "phrases": False,
        "seed": seed,
    }
    return replace(build_space(part, "skipgram", settings, progress), arrays={})
