"""Dividing a corpus in two by its metadata, and training a model on one side."""

import math
import re
from collections import Counter
from dataclasses import replace
from typing import TypedDict

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.errors import Refusal
from lexiscope.engine.progress import Progress, quiet
from lexiscope.engine.spaces.method import default_min_count
from lexiscope.engine.spaces.methods import build_space
from lexiscope.engine.spaces.space import Space

NUMBER = re.compile(r"-?\d+(\.\d+)?")
ISO_DATE = re.compile(r"(\d{4})-(\d\d)(?:-(\d\d)([ T].*)?)?")
FEWEST_WORDS = 2_000  # on each side
FEWEST_TO_SHUFFLE = 4  # documents on each side
WORDS_READ = 20_000_000  # by a pair of models, over all their epochs


class Split(TypedDict):
    """Documents below `at` against the rest; or, when `at` is empty, two of the `values`."""

    column: str
    at: str
    values: list[str]


def position(cell: str) -> float:
    """A number, or an ISO date as a fraction of years, so that both compare with 1900; or NaN."""
    if date := ISO_DATE.fullmatch(cell := cell.strip()):
        return int(date[1]) + ((int(date[2]) - 1) * 31 + int(date[3] or 1) - 1) / 372
    return float(cell) if NUMBER.fullmatch(cell) else math.nan


def cells_of(corpus: Corpus, column: str) -> list[str]:
    return [(cell or "").strip() for cell in corpus.metadata[column].to_pylist()]


def propose_splits(corpus: Corpus) -> dict[str, Split]:
    """A split for each column that has one; numbers and dates come first.

    They are cut near the middle of the text, at a century if there is one there. Any other column
    lists its values from the wordiest, and the first two are compared.
    """
    lengths = np.diff(corpus.offsets).tolist()
    ordered, named = {}, {}
    for column in corpus.metadata.column_names:
        words: Counter[str] = Counter()
        for cell, length in zip(cells_of(corpus, column), lengths, strict=True):
            words[cell] += length
        del words[""]
        known = sorted((cell for cell in words if not math.isnan(position(cell))), key=position)
        if len(known) > max(2, 0.9 * len(words)):
            ordered[column] = Split(column=column, at=_middle(known, words), values=[])
        elif len(words) > 1:
            values = [value for value, _ in words.most_common(200)]
            named[column] = Split(column=column, at="", values=values)
    return ordered | dict(sorted(named.items(), key=lambda item: len(item[1]["values"])))


def side_names(split: Split) -> list[str]:
    return [f"before {split['at']}", f"from {split['at']}"] if split["at"] else split["values"][:2]


def sides(corpus: Corpus, split: Split, shuffle: int = 0) -> list[NDArray[np.intp]]:
    """The documents on each side. A `shuffle` from 1 up deals the same documents out at random."""
    cells = cells_of(corpus, split["column"])
    if split["at"]:
        if math.isnan(at := position(split["at"])):
            raise Refusal("Split at a number or a date, such as 1900 or 2020-03-01.")
        places = np.array([position(cell) for cell in cells])
        masks = [places < at, places >= at]
    elif len(set(split["values"][:2])) == 2:
        masks = [np.array([cell == value for cell in cells]) for value in split["values"][:2]]
    else:
        raise Refusal("Both sides are the same. Choose two different values.")
    for name, mask in zip(side_names(split), masks, strict=True):
        if (words := np.diff(corpus.offsets)[mask].sum()) < FEWEST_WORDS:
            raise Refusal(
                f"The side “{name}” has {words:,} words and needs {FEWEST_WORDS:,} to learn from. "
                "Split the corpus another way, or add text."
            )
    rows = list(map(np.flatnonzero, masks))
    if shuffle:
        dealt = np.random.default_rng(shuffle).permutation(np.concatenate(rows))
        return list(map(np.sort, np.split(dealt, [len(rows[0])])))
    return rows


def side_corpus(corpus: Corpus, split: Split, side: int) -> Corpus:
    return corpus.select(sides(corpus, split)[side])


def runs_for(corpus: Corpus, split: Split) -> list[tuple[int, int, int]]:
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


def train_side(
    corpus: Corpus, split: Split, side: int, seed: int, shuffle: int, progress: Progress = quiet
) -> Space:
    """Skip-gram on one side. Phrases are off, since each side would join different ones."""
    rows = sides(corpus, split, shuffle)
    words = np.diff(corpus.offsets)[np.concatenate(rows)].sum()
    part = corpus.select(rows[side])
    settings = {
        "epochs": int(np.clip(round(WORDS_READ / words), 3, 40)),
        "min_count": 2 * default_min_count(part),
        "phrases": False,
        "seed": seed,
    }
    return replace(build_space(part, "skipgram", settings, progress), arrays={})


def _middle(cells: list[str], words: Counter[str]) -> str:
    """Of the ordered cells, where to cut so that both sides have much text."""
    below = np.cumsum([0, *(words[cell] for cell in cells[:-1])]) / sum(
        map(words.__getitem__, cells)
    )
    uneven = np.abs(below - 0.5)
    centuries = np.array([re.fullmatch(r"\d\d00", cell) is not None for cell in cells])
    return cells[1 + int(np.argmin((uneven - 0.2 * centuries)[1:]))]
