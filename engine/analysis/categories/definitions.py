"""Categories from definitions alone: each text goes to the entry that it is nearest to."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from lexiscope.engine.analysis.categories.dictionary import Entry, Path
from lexiscope.engine.analysis.categories.features import COMBINED, OPENING, Features, blocks
from lexiscope.engine.analysis.categories.labels import Corrections
from lexiscope.engine.analysis.categories.verdicts import Ids, Verdicts, leaders, verdicts
from lexiscope.engine.corpus.corpus import Corpus, from_texts
from lexiscope.engine.errors import Refusal
from lexiscope.engine.progress import Progress, quiet
from lexiscope.engine.spaces.methods import build_space
from lexiscope.engine.spaces.space import Space, as_dense, unit_rows

ANCESTORS = 0.25  # what the entries above an entry add to it
CORRECTED = 0.5  # what each corrected text adds to its entry
FITTED_ON = 20_000  # texts, from which the weights of words are taken


def assign(
    corpus: Corpus,
    entries: Sequence[Entry],
    level: int | None = None,
    sentences: Space | None = None,
    corrections: Corrections | None = None,
    words: Space | None = None,
    progress: Progress = quiet,
) -> Verdicts:
    """Answer with the deepest entries, or with those no deeper than `level`.

    A category scores as its best entry does. The confidence is the best one's lead over the next,
    as a share of its score: it orders the rows, and is not a probability.
    """
    paths = [entry.path for entry in entries]
    heads, members = _categories(paths, level)
    categories = [entries[head].name for head in heads]
    given = np.full(len(corpus), -1)
    for document, name in corrections or ():
        given[document] = categories.index(name) if name in categories else -1

    progress(0, "Reading the definitions")
    dictionary = from_texts([entry.text for entry in entries], corpus.tokeniser)
    spaces = [sentences, build_space(dictionary, "doc-minilm")] if sentences else []
    features = Features.of([corpus, dictionary], spaces, words)
    everything, corrected = np.arange(len(features.corpus)), np.flatnonzero(given >= 0)
    teaching = np.append(corrected, everything[len(corpus) :])
    lessons = np.zeros((len(entries), len(corrected)), np.float32)
    lessons[np.array(heads)[given[corrected]], range(len(corrected))] = CORRECTED
    mixing = sparse.hstack([sparse.csr_array(lessons), _lineage(paths)], "csr")
    sample = np.union1d(everything[:: -(-len(everything) // FITTED_ON)], teaching)
    parts = [features.fitted(part, sample) for part in features.parts(COMBINED) if part != OPENING]
    targets = [unit_rows(mixing @ part(teaching)).T for part in parts]

    def scores_of(rows: Ids) -> NDArray[np.float32]:
        progress(0.2 + 0.8 * rows[0] / len(corpus), "Comparing with the definitions")
        cosines = [as_dense(part(rows) @ to) for part, to in zip(parts, targets, strict=True)]
        mean = np.mean(cosines, axis=0)
        return np.column_stack([mean[:, own].max(axis=1) for own in members])

    order, scores = leaders(map(scores_of, blocks(len(corpus))))
    first, second = np.maximum(scores[:, :2], 0).T
    known = features.known(COMBINED, teaching)[: len(corpus)] & (first > 0)
    lead = 1 - second / np.maximum(first, 1e-9)
    return verdicts(categories, order, scores, lead, known, given, [])


def _categories(paths: list[Path], level: int | None) -> tuple[list[int], list[list[int]]]:
    """The entries that may be given as answers, and for each the entries that stand for it."""
    allowed = {path for path in paths if level is None or len(path) <= level}
    branches = {path[:size] for path in allowed for size in range(1, len(path))}
    heads = {path: [] for path in paths if path in allowed - branches}  # type: ignore[var-annotated]
    for at, path in enumerate(paths):
        for size in range(1, len(path) + 1):
            heads.get(path[:size], []).append(at)
    if len(heads) < 2:
        raise Refusal(
            f"The dictionary has {len(heads)} categories at this level, and needs two or more. "
            "Choose a deeper level, or another column of codes."
        )
    return [paths.index(path) for path in heads], list(heads.values())


def _lineage(paths: list[Path]) -> sparse.csr_array:
    """Entries x entries: each is itself, and a little of the mean of those above it."""
    place = {path: at for at, path in enumerate(paths)}
    matrix = sparse.lil_array((len(paths), len(paths)))
    for at, path in enumerate(paths):
        above = [place[path[:size]] for size in range(1, len(path)) if path[:size] in place]
        matrix[at, [at, *above]] = [1] + [ANCESTORS / max(1, len(above))] * len(above)
    return sparse.csr_array(matrix)
