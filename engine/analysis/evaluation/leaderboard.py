"""Several spaces on the same questions. Unless they share a vocabulary, scores do not compare."""

from collections.abc import Sequence
from dataclasses import replace

from lexiscope.engine.analysis.evaluation.question_sets import QuestionSet
from lexiscope.engine.analysis.evaluation.scoring import (
    ANALOGY_WORDS,
    SIMILARITY_WORDS,
    Score,
    evaluate,
    first_rows,
)
from lexiscope.engine.errors import Refusal
from lexiscope.engine.progress import Progress, portion, quiet
from lexiscope.engine.spaces.space import Space


def shared_rows(spaces: Sequence[Space]) -> list[list[int]]:
    """Each space's rows for the words that all of them have, commonest in all of them first."""
    indexes = [first_rows(space.labels[:SIMILARITY_WORDS]) for space in spaces]
    words = [word for word in min(indexes, key=len) if all(word in index for index in indexes)]
    words.sort(key=lambda word: (max(index[word] for index in indexes), word))
    return [[index[word] for word in words] for index in indexes]


def part_of(space: Space, rows: Sequence[int]) -> Space:
    labels = [space.labels[row] for row in rows]
    return Space(labels, space.vectors[list(rows)], tokeniser=space.tokeniser)


def _without_stemming(space: Space) -> Space:
    return replace(space, tokeniser=replace(space.tokeniser, stem=False))


def leaderboard(
    spaces: Sequence[Space],
    own: Sequence[QuestionSet] = (),
    shared: bool = True,
    words: int = ANALOGY_WORDS,
    progress: Progress = quiet,
) -> tuple[list[list[Score]], list[int]]:
    """Each space's scores, and how many words it was scored on.

    With `shared`, all get the same questions and choose their answers from the same words.
    """
    if shared and len(spaces) > 1:
        rows = shared_rows(spaces)
        if not rows[0]:
            raise Refusal("These models have no word in common. Score each on its own vocabulary.")
        spaces = list(map(part_of, spaces, rows))
        if not all(space.tokeniser.stem for space in spaces):  # stems would add questions for some
            spaces = list(map(_without_stemming, spaces))
    steps = len(spaces)
    scores = [
        evaluate(space, own, words, portion(progress, done / steps, (done + 1) / steps))
        for done, space in enumerate(spaces)
    ]
    return scores, list(map(len, spaces))
