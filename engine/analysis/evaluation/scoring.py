"""Scores on analogy questions and rated word pairs, always with coverage and an interval."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.analysis.evaluation.intervals import (
    accuracy_interval,
    spearman,
    spearman_interval,
)
from lexiscope.engine.analysis.evaluation.question_sets import (
    AnalogySet,
    QuestionSet,
    SimilaritySet,
    standard_sets,
)
from lexiscope.engine.corpus.tokeniser import Tokeniser
from lexiscope.engine.costs import Cost
from lexiscope.engine.progress import Progress, portion, quiet
from lexiscope.engine.spaces.space import Space, as_dense, unit_rows

ANALOGY_WORDS = 30_000  # the most frequent words, as in word2vec's own evaluator
SIMILARITY_WORDS = 300_000
COSINES_AT_ONCE = 8_000_000


@dataclass(frozen=True)
class Score:
    """Accuracy, or Spearman's correlation when `correct` is None, over the attempted items.

    An item is skipped when the space lacks one of its words. `value` is None if nothing is left.
    """

    name: str
    total: int
    attempted: int
    correct: int | None = None
    value: float | None = None
    interval: tuple[float, float] | None = None
    sections: list["Score"] = field(default_factory=list)

    @property
    def skipped(self) -> int:
        return self.total - self.attempted

    @property
    def coverage(self) -> float:
        return self.attempted / self.total

    @property
    def text(self) -> str:
        return "no score" if self.value is None else self._written(self.value)

    @property
    def interval_text(self) -> str:
        return " to ".join(map(self._written, self.interval or ()))

    @property
    def counts_text(self) -> str:
        correct = "" if self.correct is None else f"{self.correct:,} correct, "
        return (
            f"{correct}{self.attempted:,} attempted, {self.skipped:,} skipped "
            f"({self.coverage:.0%} coverage)"
        )

    def _written(self, value: float) -> str:
        return f"{value:.3f}" if self.correct is None else f"{value:.1%}"


def folded(word: str) -> str:
    """The form in which lists and spaces are matched: any case, and `New York` as `new_york`."""
    return word.replace("İ", "i").casefold().replace(" ", "_")


def first_rows(labels: Sequence[str]) -> dict[str, int]:
    """Each folded word's first, and so most frequent, row."""
    rows: dict[str, int] = {}
    for row, label in enumerate(labels):
        rows.setdefault(folded(label), row)
    return rows


def score_analogies(
    space: Space, questions: AnalogySet, words: int = ANALOGY_WORDS, progress: Progress = quiet
) -> Score:
    """The share of questions that 3CosAdd answers, among the `words` most frequent words."""
    index = first_rows(space.labels[:words])
    rows = _rows(space.tokeniser, index, questions.items)
    sizes = [len(part) for part in questions.sections.values()]
    known = (rows >= 0).all(axis=1)
    rows = rows[known]
    section = np.repeat(np.arange(len(sizes)), sizes)[known]
    same_word = np.array([index[folded(label)] for label in space.labels[:words]])
    right = _answers(space, same_word, rows[:, :3], progress) == rows[:, 3]
    pair_codes = rows[:, ::2] * len(same_word) + rows[:, 1::2]
    pairs = np.unique(pair_codes, return_inverse=True)[1].reshape(-1, 2)

    def score(name: str, total: int, chosen: NDArray[np.bool_], parts: list[Score]) -> Score:
        marks = right[chosen]
        if not len(marks):
            return Score(name, total, 0, 0, sections=parts)
        interval = accuracy_interval(marks, pairs[chosen])
        return Score(
            name, total, len(marks), int(marks.sum()), float(marks.mean()), interval, parts
        )

    titles = enumerate(questions.sections)
    parts = [score(title, sizes[number], section == number, []) for number, title in titles]
    return score(questions.name, sum(sizes), section >= 0, parts)


def score_similarity(space: Space, rated: SimilaritySet) -> Score:
    """How well the cosines put the pairs in the order of their ratings."""
    rows = _rows(space.tokeniser, first_rows(space.labels[:SIMILARITY_WORDS]), rated.pairs)
    known = (rows >= 0).all(axis=1)
    first, second = (unit_rows(space.vectors[side]) for side in rows[known].T)
    cosines = (first * second).sum(axis=1).round(6)  # rounding errors must not break ties
    rho = spearman(np.array(rated.ratings)[known], cosines)
    interval = None if rho is None else spearman_interval(rho, len(cosines))
    return Score(rated.name, len(rows), len(cosines), None, rho, interval)


def evaluate(
    space: Space,
    own: Sequence[QuestionSet] = (),
    words: int = ANALOGY_WORDS,
    progress: Progress = quiet,
) -> list[Score]:
    """Scores on the Google analogies, WordSim-353, SimLex-999, and then on the user's `own`."""
    sets = [*standard_sets(), *own]
    scores = []
    for done, questions in enumerate(sets):
        if isinstance(questions, AnalogySet):
            share = portion(progress, done / len(sets), (done + 1) / len(sets))
            scores.append(score_analogies(space, questions, words, share))
        else:
            scores.append(score_similarity(space, questions))
    return scores


def can_attempt(words: Sequence[str], tokeniser: Tokeniser, questions: QuestionSet) -> bool:
    """Whether a model of these words would know all of at least one item."""
    rows = _rows(tokeniser, first_rows(words[:SIMILARITY_WORDS]), questions.items)
    return bool((rows >= 0).all(axis=1).any())


def scoring_cost(space: Space, own: Sequence[QuestionSet], words: int) -> Cost:
    """That of `evaluate`. The standard questions share their words, and one's own may not."""
    rows = min(len(space), words)
    numbers = space.vectors.size * rows / len(space)  # for a sparse space, those that are stored
    items = sum(len(questions.items) for questions in own)
    for_each_number = 5e-7 if space.is_sparse else 2e-8
    seconds = 0.03 + (5e-6 * rows + for_each_number * numbers) * (1 + items / 1000)
    return Cost(seconds, 8 * numbers + 4 * COSINES_AT_ONCE)


def _rows(tokeniser: Tokeniser, index: dict[str, int], items: list[list[str]]) -> NDArray[np.intp]:
    """The row of each word of each item, or -1.

    An item is also lost if stemming makes one word of two, as of `walk` and `walked`.
    """
    words = {word for item in items for word in item}
    found = {word: _row(tokeniser, index, word) for word in words}
    rows = np.array([[found[word] for word in item] for item in items], np.intp)
    if tokeniser.stem:
        for item, its_rows in zip(items, rows, strict=True):
            if len(set(its_rows.tolist())) < len(set(map(folded, item))):
                its_rows[:] = -1
    return rows


def _row(tokeniser: Tokeniser, index: dict[str, int], word: str) -> int:
    """The stem comes first, since `experiment` as it stands is the stem of `experimental`."""
    spellings = [word, tokeniser.normalise(word)]
    if tokeniser.stem:
        parts = tokeniser.normalise(word).replace("_", " ").split()
        stems = tokeniser.words(parts)
        if all(stems):
            spellings.insert(0, "_".join(stems))
    return next((index[each] for each in map(folded, spellings) if each in index), -1)


def _answers(
    space: Space, same_word: NDArray[np.intp], questions: NDArray[np.intp], progress: Progress
) -> NDArray[np.intp]:
    """For each a, b, c, the other word x with the highest cos(x, b) - cos(x, a) + cos(x, c).

    Thousands of questions use a few hundred words, so each word's cosines are found just once.
    """
    unit = unit_rows(space.vectors[: len(same_word)])
    columns = unit.T.tocsr() if space.is_sparse else unit.T
    answers: list[int] = []
    for batch, rows in _batches(questions.tolist(), COSINES_AT_ONCE // len(same_word)):
        progress(len(answers) / len(questions), "Answering analogies")
        cosines = dict(zip(rows, as_dense(unit[rows] @ columns), strict=True))
        pair = None
        for a, b, c in batch:
            if pair != (a, b):
                pair = (a, b)
                offset = cosines[b] - cosines[a]
            scores = offset + cosines[c]
            scores[a] = scores[b] = scores[c] = -np.inf
            winner = scores.argmax()
            while same_word[winner] in (a, b, c) and scores[winner] > -np.inf:  # King for king
                scores[winner] = -np.inf
                winner = scores.argmax()
            answers.append(same_word[winner] if scores[winner] > -np.inf else -1)
    return np.array(answers, np.intp)


def _batches(questions: list[list[int]], most: int) -> Iterator[tuple[list[list[int]], list[int]]]:
    """Runs of questions that use about `most` different words, and those words."""
    start = 0
    rows: set[int] = set()
    for end, question in enumerate(questions, 1):
        rows.update(question)
        if len(rows) >= most or end == len(questions):
            yield questions[start:end], sorted(rows)
            start = end
            rows = set()
