"""Categories from labelled examples: a linear SVM, over the features that cross-validate best."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.analysis.categories.accuracy import Accuracy, expected_accuracy, optimism
from lexiscope.engine.analysis.categories.confidence import PRIOR, confidence, fit_confidence
from lexiscope.engine.analysis.categories.features import COMBINED, Features, blocks, side_by_side
from lexiscope.engine.analysis.categories.folds import Split, duplicate_groups, folds
from lexiscope.engine.analysis.categories.labels import CorrectedRows, number_labels
from lexiscope.engine.analysis.categories.predictions import (
    Ids,
    Predictions,
    predictions,
    top_categories,
)
from lexiscope.engine.analysis.categories.rules import Rules, learn_rules
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.errors import Refusal
from lexiscope.engine.progress import Progress, portion, quiet
from lexiscope.engine.spaces.limits import in_parallel
from lexiscope.engine.spaces.space import Space

RULES = "Keyword rules"
MOST_CATEGORIES = 1000
MOST_NAMED = 5
COST = 1.0  # of a margin error, for features of length 1
CLEAR_LEAD = 1.5  # standard errors, by which another method must beat the one with neighbours
Scores = NDArray[np.float32]


@dataclass(frozen=True)
class Learnt:
    """`guesses` are each method's held-out answers for the `examples`; `truth` is their labels.

    There are none if no category has two different examples. Examples with the same words share
    one of the `groups`. `optimism` is what the choice of `method` added to its held-out score.
    `fired` is each document's rule, and `calibration` turns scores into a confidence.
    """

    predictions: Predictions
    method: str
    examples: Ids
    truth: Ids
    groups: Ids
    guesses: dict[str, Ids]
    optimism: float
    rules: Rules
    keywords: list[str]
    fired: Ids
    calibration: NDArray[np.floating]

    def held_out_score(self, method: str) -> float:
        return float(np.mean(self.guesses[method] == self.truth))

    @property
    def accuracy(self) -> Accuracy | None:
        """What to expect on new rows, or None if nothing could be tested."""
        if not self.guesses:
            return None
        right = self.guesses[self.method] == self.truth
        return expected_accuracy(right, self.groups, self.optimism)

    def rule(self, number: int) -> str:
        category = self.predictions.categories[self.rules.categories[number]]
        if number == len(self.keywords):
            return f"ELSE {category}"
        return f"IF {self.keywords[number]} THEN {category}"


@dataclass(frozen=True)
class _Task:
    """`labels` has each document's category, or -1. The `examples` have words and a label."""

    features: Features
    labels: Ids
    categories: int
    examples: Ids

    def scorer(self, method: str, training: Ids) -> Callable[[Ids], Scores]:
        from lexiscope.engine.analysis.categories.svm import train

        parts = [self.features.fitted(part, training) for part in self.features.parts(method)]
        examples = side_by_side([part(training) for part in parts])
        cost = COST / len(parts) ** 0.5
        machines = train(examples, self.labels[training], cost, self.categories)
        return lambda rows: machines(*(part(rows) for part in parts))

    def held_out_scores(self, method: str, splits: list[Split]) -> Scores:
        scores = np.empty((len(self.examples), self.categories), np.float32)

        def test(split: Split) -> None:
            training, testing = split
            scores[testing] = self.scorer(method, self.examples[training])(self.examples[testing])

        list(in_parallel(test, splits))
        return scores

    def held_out_rules(self, splits: list[Split]) -> Ids:
        counts = self.features.counts[self.examples]
        truth = self.labels[self.examples]
        guesses = np.empty_like(truth)
        for training, testing in splits:
            rules = learn_rules(counts[training], truth[training])
            guesses[testing] = rules.categories[rules.fired(counts[testing])]
        return guesses


def learn(
    corpora: Sequence[Corpus],
    cells: Sequence[str],
    words: Space,
    sentences: Sequence[Space] = (),
    method: str | None = None,
    corrections: CorrectedRows = frozenset(),
    smoothed: Space | None = None,
    calibration: NDArray[np.floating] | None = None,
    progress: Progress = quiet,
) -> Learnt:
    """Categorise the first corpus. `cells` label the documents of all of them, or are blank.

    Without a `method`, each is tried and the best is used. With the `calibration` of an earlier
    run, nothing is tested again.
    """
    cells = list(cells)
    for document, category in corrections:
        cells[document] = category
    categories, labels = number_labels(cells)
    _check(categories)
    progress(0, "Preparing the features")
    features = Features.of(corpora, words, sentences, smoothed)
    has_words = np.diff(features.corpus.offsets) > 0
    examples = np.flatnonzero((labels >= 0) & has_words)
    truth = labels[examples]
    _check([categories[label] for label in np.unique(truth)])
    task = _Task(features, labels, len(categories), examples)
    groups = duplicate_groups(features.corpus, examples)
    different = np.bincount(np.unique([truth, groups], axis=1)[0], minlength=len(categories))

    guesses: dict[str, Ids] = {}
    weights = PRIOR if calibration is None else calibration
    allowance = 0.0
    if calibration is None and different.max() > 1:
        splits = folds(groups, truth)
        tried = [method] if method else features.methods[::-1]  # a tie goes to the combination
        method, held_out, guesses = _compare(task, tried, splits, portion(progress, 0.1, 0.9))
        records = {name: answers == truth for name, answers in guesses.items()}
        if records[method].sum() == max(record.sum() for record in records.values()):
            allowance = optimism(list(records.values()), groups)
        _, once = np.unique(groups, return_index=True)  # copies are one piece of evidence
        weights = fit_confidence(held_out[once], records[method][once])
        guesses[RULES] = task.held_out_rules(splits)
    method = method or COMBINED

    progress(0.9, "Assigning the rows")
    own = np.arange(len(corpora[0]))
    order, scores = top_categories(in_parallel(task.scorer(method, examples), blocks(len(own))))
    found = predictions(
        categories,
        order,
        scores,
        confidence(scores, weights),
        known=features.known(method, examples)[own],
        given=labels[own],
        notes=_notes(categories, different),
    )
    rules = learn_rules(features.counts[examples], truth)
    keywords = [features.corpus.words[word] for word in rules.words.tolist()]
    fired = rules.fired(features.counts[own])
    return Learnt(
        found, method, examples, truth, groups, guesses, allowance, rules, keywords, fired, weights
    )


def _compare(
    task: _Task, methods: list[str], splits: list[Split], progress: Progress
) -> tuple[str, Scores, dict[str, Ids]]:
    """The chosen method, its held-out scores, and every method's held-out answers.

    It is the first of the best, unless its lead over the one with neighbours could be chance:
    among few examples the scores are noisy, and that one is then most often the best on new rows.
    """
    truth = task.labels[task.examples]
    guesses = {}
    scores = {}
    right = {}
    for done, method in enumerate(methods):
        progress(done / len(methods), f"Testing {method}")
        scores[method] = task.held_out_scores(method, splits)
        guesses[method] = scores[method].argmax(axis=1)
        right[method] = guesses[method] == truth
        best = max(right, key=lambda name: right[name].sum())
        scores = {
            name: held
            for name, held in scores.items()
            if name == best or name in task.features.smoothed_methods
        }
    for smoothed in scores.keys() - {best}:
        lead = right[best].sum() - right[smoothed].sum()
        disagreements = np.count_nonzero(right[best] != right[smoothed])
        if lead <= CLEAR_LEAD * np.sqrt(disagreements):
            best = smoothed
    return best, scores[best], guesses


def _check(categories: list[str]) -> None:
    if not categories:
        raise Refusal("No row has both words and a label. Label a few rows of each category.")
    if len(categories) == 1:
        raise Refusal(
            f"Every example is labelled “{categories[0][:60]}”, so there is nothing to tell "
            "apart. Add examples of a second category."
        )
    if len(categories) > MOST_CATEGORIES:
        raise Refusal(
            f"There are {len(categories):,} different labels and the limit is "
            f"{MOST_CATEGORIES:,}. Choose the column that holds the categories."
        )


def _notes(categories: list[str], different: Ids) -> list[str]:
    """`different` counts each category's different examples."""
    if different.max() < 2:
        return [
            "No category has two different examples, so nothing could be tested and the "
            "confidence is a rough guide. Label more rows."
        ]
    lone = [categories[at][:40] for at in np.flatnonzero(different == 1)]
    if not lone:
        return []
    named = ", ".join(lone[:MOST_NAMED])
    if len(lone) > MOST_NAMED:
        named += f" and {len(lone) - MOST_NAMED} more"
    return [
        f"Only one example: {named}. It is learnt from, but counts as a miss when it is the one "
        "held out."
    ]
