"""Categories from definitions alone: each text goes to the entry that it is nearest to."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from lexiscope.engine.analysis.categories.dictionary import Entry, Path, answers_at, entry_named
from lexiscope.engine.analysis.categories.features import COMBINED, OPENING, Features, blocks
from lexiscope.engine.analysis.categories.known_labels import repeats_of
from lexiscope.engine.analysis.categories.labels import CorrectedRows
from lexiscope.engine.analysis.categories.predictions import (
    Ids,
    Predictions,
    predictions,
    top_categories,
)
from lexiscope.engine.corpus.corpus import Corpus, from_texts
from lexiscope.engine.corpus.tokeniser import Tokeniser
from lexiscope.engine.costs import Cost, costs
from lexiscope.engine.progress import Progress, quiet
from lexiscope.engine.spaces.space import Space, as_dense, unit_rows

ANCESTORS = 0.25  # what the entries above an entry add to it
CORRECTED = 0.5  # what each corrected text adds to its entry
FITTED_ON = 20_000  # texts, from which the weights of words are taken


def _tokens_in(entries: Sequence[Entry]) -> float:
    return sum(len(entry.text) for entry in entries) / 6


def _reading_cost(
    entries: Sequence[Entry], tokeniser: Tokeniser, before: Sequence[str] = ()
) -> Cost:
    tokens = _tokens_in(entries) + sum(map(len, before)) / 6
    return Cost(5e-7 * tokens, 50 * tokens)


@costs(_reading_cost)
def definitions_of(
    entries: Sequence[Entry], tokeniser: Tokeniser, before: Sequence[str] = ()
) -> Corpus:
    """One document for each text `before` the entries, and then one for each entry."""
    return from_texts([*before, *(entry.text for entry in entries)], tokeniser)


def _cost(corpus: Corpus, entries: Sequence[Entry], *others: object, **named: object) -> Cost:
    tokens = len(corpus.tokens) + _tokens_in(entries)
    seconds = 0.5 + 3e-6 * tokens + 2e-7 * len(corpus) * len(entries)
    return Cost(seconds, 1e8 + 100 * tokens + 2e5 * len(entries))


@costs(_cost)
def assign(
    corpus: Corpus,
    entries: Sequence[Entry],
    words: Space,
    sentences: Sequence[Space] = (),
    level: int | None = None,
    corrections: CorrectedRows = frozenset(),
    method: str = COMBINED,
    earlier: Sequence[tuple[str, str]] = (),
    progress: Progress = quiet,
) -> Predictions:
    """Answer with the deepest entries, or with those no deeper than `level`.

    A category scores as its best entry does. `corrections` name entries of any level, and add to
    them, as do the `earlier` ones, which are texts with their entries. `sentences` are a model's
    spaces of the corpus and of the `definitions_of` those texts and the entries.
    """
    members = answers_at(entries, level)
    progress(0, "Reading the definitions")
    definitions = definitions_of(entries, corpus.tokeniser, [text for text, _ in earlier])
    features = Features.of([corpus, definitions], words, sentences)
    corrected = sorted(corrections)
    corrected_documents = np.array([document for document, _ in corrected], np.intp)
    teaching = np.append(corrected_documents, len(corpus) + np.arange(len(definitions)))
    mixing = _mixing(entries, [name for _, name in [*corrected, *earlier]])

    with_words = np.flatnonzero(np.diff(features.corpus.offsets))
    stride = max(1, math.ceil(len(with_words) / FITTED_ON))
    sample = np.union1d(with_words[::stride], teaching)
    parts = [features.fitted(part, sample) for part in features.parts(method) if part != OPENING]
    targets = [unit_rows(mixing @ part(teaching)).T for part in parts]

    def scores_of(rows: Ids) -> NDArray[np.float32]:
        progress(0.2 + 0.8 * rows[0] / len(corpus), "Comparing with the definitions")
        cosines = [as_dense(part(rows) @ to) for part, to in zip(parts, targets, strict=True)]
        mean = np.mean(cosines, axis=0)
        return np.column_stack([mean[:, own].max(axis=1) for own in members.values()])

    order, scores = top_categories(map(scores_of, blocks(len(corpus))))
    found = predictions(
        [entries[answer].name for answer in members],
        order,
        scores,
        _lead(scores),
        known=features.known(method, teaching)[: len(corpus)] & scores.any(axis=1),
        given=np.full(len(corpus), -1),
        notes=[],
    )
    given = repeats_of(corpus, earlier) | dict(corrected)
    answers = {name: rolled_up(entries, members, name) for name in set(given.values())}
    return found.corrected({document: answers[name] for document, name in given.items()})


def rolled_up(entries: Sequence[Entry], members: dict[int, list[int]], name: str) -> str:
    """The answer, among `members`, that an entry is part of. One above them all stays itself."""
    entry = entry_named(entries, name)
    answer = next((answer for answer, own in members.items() if entry in own), entry)
    return entries[answer].name


def _lead(scores: NDArray[np.floating]) -> NDArray[np.floating]:
    """The best score's lead over the next, as a share of itself; none if it is not positive."""
    first, second = np.maximum(scores[:, :2], 0).T
    return (first - second) / np.maximum(first, 1e-9)


def _mixing(entries: Sequence[Entry], corrected: list[str]) -> sparse.csr_array:
    """Entries x (corrected texts, then definitions): how much of each text makes up an entry."""
    lineage = _lineage([entry.path for entry in entries])
    cells = [entry_named(entries, name) for name in corrected], np.arange(len(corrected))
    additions = sparse.csr_array(
        (np.full(len(corrected), CORRECTED), cells), shape=(len(entries), len(corrected))
    )
    return sparse.hstack([lineage @ additions, lineage], "csr")


def _lineage(paths: list[Path]) -> sparse.csr_array:
    """Entries x entries: each is itself, and a little of the mean of those above it."""
    place = {path: at for at, path in enumerate(paths)}
    matrix = sparse.lil_array((len(paths), len(paths)))
    for at, path in enumerate(paths):
        matrix[at, at] = 1
        above = [place[path[:size]] for size in range(1, len(path)) if path[:size] in place]
        for ancestor in above:
            matrix[at, ancestor] = ANCESTORS / len(above)
    return sparse.csr_array(matrix)
