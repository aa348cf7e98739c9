"""Dividing a corpus in two by its metadata, and training a model on one side."""

import math
import re
from dataclasses import replace
from typing import TypedDict

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.corpus.ordering import Field, field_of, position
from lexiscope.engine.costs import Cost, costs
from lexiscope.engine.errors import Refusal
from lexiscope.engine.progress import Progress, quiet
from lexiscope.engine.spaces.method import default_min_count
from lexiscope.engine.spaces.methods import build_space, building_cost
from lexiscope.engine.spaces.space import Space

MOST_VALUES = 200  # of a column of labels, to choose the sides from
FEWEST_WORDS = 2_000  # on each side
FEWEST_TO_SHUFFLE = 4  # documents on each side
WORDS_READ = 20_000_000  # by a pair of models, over all their epochs


class Split(TypedDict):
    """Documents below `at` against the rest; or, when `at` is empty, two of the `values`."""

    column: str
    at: str
    values: list[str]


def _proposing_cost(corpus: Corpus) -> Cost:
    return Cost(3e-6 * len(corpus) * corpus.metadata.num_columns, 100 * len(corpus))


@costs(_proposing_cost)
def propose_splits(corpus: Corpus) -> dict[str, Split]:
    """A split for each column that has one; numbers and dates come first.

    They are cut near the middle of the text, at a century if there is one there. Any other column
    lists its values from the wordiest, and the first two are compared.
    """
    lengths = np.diff(corpus.offsets)
    ordered = {}
    named = {}
    for column in corpus.metadata.column_names:
        field = field_of(corpus, column)
        known = field.codes >= 0
        sizes = np.bincount(field.codes[known], lengths[known], len(field.values))
        if field.ordered and len(field.values) > 2:
            ordered[column] = Split(column=column, at=_middle(field.values, sizes), values=[])
        elif len(field.values) > 1:
            wordiest = np.argsort(-sizes, kind="stable")[:MOST_VALUES]
            named[column] = Split(
                column=column, at="", values=[field.values[at] for at in wordiest]
            )
    return ordered | dict(sorted(named.items(), key=lambda item: len(item[1]["values"])))


def chosen_split(corpus: Corpus, column: str, at: str, values: list[str]) -> Split:
    """The split that was asked for; with neither `at` nor `values`, the one that is proposed."""
    if column not in corpus.metadata.column_names:
        columns = ", ".join(corpus.metadata.column_names) or "none"
        raise Refusal(f"This corpus has no column “{column}”. Its columns: {columns}.")
    if values and len(values) != 2:
        raise Refusal(f"Give two values to compare, not {len(values)}.")
    if at or values:
        return Split(column=column, at=at, values=values)
    proposed = propose_splits(corpus).get(column)
    if proposed is None:
        raise Refusal(f"Every document has the same “{column}”. Choose another column.")
    return Split(column=column, at=proposed["at"], values=proposed["values"][:2])


def side_names(split: Split) -> list[str]:
    return [f"before {split['at']}", f"from {split['at']}"] if split["at"] else split["values"][:2]


def sides(corpus: Corpus, split: Split, shuffle: int = 0) -> list[NDArray[np.intp]]:
    """The documents on each side. A `shuffle` from 1 up deals the same documents out at random."""
    field = field_of(corpus, split["column"])
    if split["at"]:
        at = _cut(field, split["at"])
        masks = [field.document_positions < at, field.document_positions >= at]
    elif len(set(split["values"][:2])) == 2:
        cells = np.array([*field.values, ""], object)[field.codes]
        masks = [cells == value for value in split["values"][:2]]
    else:
        raise Refusal("Both sides are the same. Choose two different values.")
    for name, mask in zip(side_names(split), masks, strict=True):
        words = np.diff(corpus.offsets)[mask].sum()
        if words < FEWEST_WORDS:
            raise Refusal(
                f"The side “{name}” has {words:,} words and needs {FEWEST_WORDS:,} to learn from. "
                "Split the corpus another way, or add text."
            )
    rows = list(map(np.flatnonzero, masks))
    if shuffle:
        dealt = np.random.default_rng(shuffle).permutation(np.concatenate(rows))
        return list(map(np.sort, np.split(dealt, [len(rows[0])])))
    return rows


def _cut(field: Field, at: str) -> float:
    """One of the column's own cells is read as the column is, which settles 01/02/2024."""
    place = field.positions[field.values.index(at)] if at in field.values else position(at)
    if math.isnan(place):
        raise Refusal("Split at a number or a date, such as 1900 or 2020-03-01.")
    return float(place)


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


def _middle(cells: list[str], sizes: NDArray[np.number]) -> str:
    """Of the ordered cells, where to cut so that both sides have much text."""
    share_below = (np.cumsum(sizes) - sizes) / sizes.sum()
    unevenness = np.abs(share_below - 0.5)
    is_century = np.array([re.fullmatch(r"\d\d00", cell) is not None for cell in cells])
    unevenness[is_century] -= 0.2
    return cells[1 + int(np.argmin(unevenness[1:]))]
