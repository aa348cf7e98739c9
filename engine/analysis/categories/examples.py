"""Categories from labelled examples: a linear SVM, over the features that cross-validate best."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.analysis.categories.confidence import PRIOR, confidence, fit_confidence
from lexiscope.engine.analysis.categories.features import COMBINED, Features, blocks
from lexiscope.engine.analysis.categories.folds import folds, twins
from lexiscope.engine.analysis.categories.labels import Corrections, number_labels
from lexiscope.engine.analysis.categories.rules import Rules, learn_rules
from lexiscope.engine.analysis.categories.verdicts import Ids, Verdicts, leaders, verdicts
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.errors import Refusal
from lexiscope.engine.progress import Progress, quiet
from lexiscope.engine.spaces.limits import in_parallel
from lexiscope.engine.spaces.space import Space

RULES = "Keyword rules"
MOST_CATEGORIES = 1000
COST = 1.0  # of a margin error, for features of length 1


@dataclass(frozen=True)
class Learnt:
    """`guesses` are each method's held-out answers for the `examples`; `truth` is their labels.

    There are none if no category has two different examples. `fired` is each document's rule.
    """

    verdicts: Verdicts
    method: str
    examples: Ids
    truth: Ids
    guesses: dict[str, Ids]
    rules: Rules
    keywords: list[str]
    fired: Ids

    def accuracy(self, method: str) -> float:
        return float(np.mean(self.guesses[method] == self.truth))

    def rule(self, number: int) -> str:
        category = self.verdicts.categories[self.rules.categories[number]]
        if number == len(self.keywords):
            return f"ELSE {category}"
        return f"IF {self.keywords[number]} THEN {category}"


def learn(
    corpora: Sequence[Corpus],
    cells: Sequence[str],
    sentences: Sequence[Space] = (),
    method: str | None = None,
    corrections: Corrections | None = None,
    words: Space | None = None,
    progress: Progress = quiet,
) -> Learnt:
    """Categorise the first corpus. `cells` label the documents of all of them, or are blank.

    Without a `method`, each is tried and the best is used.
    """
    cells = list(cells)
    for document, category in corrections or ():
        cells[document] = category
    categories, labels = number_labels(cells)
    _check(categories)
    progress(0, "Preparing the features")
    features = Features.of(corpora, sentences, words)
    examples = np.flatnonzero((labels >= 0) & (np.diff(features.corpus.offsets) > 0))
    truth, groups = labels[examples], twins(features.corpus, examples)
    _check([categories[label] for label in np.unique(truth)])
    different = np.bincount(np.unique([truth, groups], axis=1)[0], minlength=len(categories))
    splits = list(folds(groups, truth)) if different.max() > 1 else []

    def scorer(name: str, training: Ids) -> Callable[[Ids], NDArray[np.float32]]:
        from lexiscope.engine.analysis.categories.svm import train

        features_of, cost = features.fitted(name, training), COST / len(features.parts(name)) ** 0.5
        machine = train(features_of(training), labels[training], cost, len(categories))
        return lambda rows: machine(features_of(rows))

    guesses, best, weights = {}, (-1.0, method or COMBINED), PRIOR
    tried = [method] if method else features.methods[::-1]  # a tie goes to the combination
    for done, name in enumerate(tried if splits else ()):
        progress(0.1 + 0.8 * done / len(tried), f"Testing {name}")
        held_out = np.empty((len(examples), len(categories)), np.float32)

        def test(split: tuple[Ids, Ids], name: str = name, into: NDArray = held_out) -> None:
            into[split[1]] = scorer(name, examples[split[0]])(examples[split[1]])

        list(in_parallel(test, splits))
        guesses[name] = held_out.argmax(axis=1)
        if (right := guesses[name] == truth).mean() > best[0]:
            best = right.mean(), name
            weights = fit_confidence(held_out[_one_of_each(groups)], right[_one_of_each(groups)])
    if splits:
        guesses[RULES] = _rules_held_out(features, examples, truth, splits)

    progress(0.9, "Assigning the rows")
    method, own = best[1], np.arange(len(corpora[0]))
    order, scores = leaders(in_parallel(scorer(method, examples), blocks(len(own))))
    known, sure = features.known(method, examples)[own], confidence(scores, weights)
    notes = _notes(categories, different, tested=bool(splits))
    found = verdicts(categories, order, scores, sure, known, labels[own], notes)
    rules = learn_rules(features.counts[examples], truth)
    keywords = [features.corpus.words[word] for word in rules.words.tolist()]
    fired = rules.fired(features.counts[own])
    return Learnt(found, method, examples, truth, guesses, rules, keywords, fired)


def _one_of_each(groups: Ids) -> Ids:
    """A text that is repeated a thousand times is still one piece of evidence."""
    return np.unique(groups, return_index=True)[1]


def _rules_held_out(
    features: Features, examples: Ids, truth: Ids, splits: list[tuple[Ids, Ids]]
) -> Ids:
    counts, guesses = features.counts[examples], np.empty_like(truth)
    for training, testing in splits:
        rules = learn_rules(counts[training], truth[training])
        guesses[testing] = rules.categories[rules.fired(counts[testing])]
    return guesses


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


def _notes(categories: list[str], different: Ids, tested: bool) -> list[str]:
    if not tested:
        return [
            "No category has two different examples, so nothing could be tested and the "
            "confidence is a rough guide. Label more rows."
        ]
    lone = [categories[at][:40] for at in np.flatnonzero(different == 1)]
    more = f" and {len(lone) - 5} more" * (len(lone) > 5)
    return [
        f"Only one example: {', '.join(lone[:5])}{more}. It is learnt from, but counts as a "
        "miss when it is the one held out."
    ] * bool(lone)
