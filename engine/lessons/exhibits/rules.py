"""Rules and thesauri: meaning written down by hand, and where it runs out."""

from typing import Annotated

import numpy as np

from lexiscope.engine.analysis.similarity.measures import cosine
from lexiscope.engine.figures.bars_and_curves import bars, line, named_dots, plot
from lexiscope.engine.figures.heat_map import heat_map
from lexiscope.engine.lessons.answers import written
from lexiscope.engine.lessons.exhibit import Between, Lines, Outcome
from lexiscope.engine.lessons.parsing import lines_in, words_in
from lexiscope.engine.lessons.sources import Sample
from lexiscope.engine.spaces.thesaurus.concepts import Concept, thesaurus_space
from lexiscope.engine.workspace import people


def keyword_rule(reviews: Lines, good_words: str, bad_words: str) -> Outcome:
    good, bad = set(words_in(good_words)), set(words_in(bad_words))
    lines = lines_in(reviews)
    scores = [sum((w in good) - (w in bad) for w in words_in(text, 0, 60)) for text in lines]
    verdict = "no verdict"
    if scores[-1] > 0:
        verdict = "good"
    elif scores[-1] < 0:
        verdict = "bad"
    return Outcome(
        {"Scores by rule": bars(lines, {"Good words minus bad words": scores}, marked=lines[-1:])},
        f"Above 0 is praise and below 0 is blame. The rule says of the last review: {verdict}.",
        {"verdict": verdict, "score": scores[-1], "unjudged": scores.count(0)},
    )


def thesaurus(entries: Lines, word: str, other: str) -> Outcome:
    lists = [words_in(text) for text in lines_in(entries, 2)]
    space = thesaurus_space(
        {str(number): Concept(f"{terms[0]}, …", terms) for number, terms in enumerate(lists)}
    )
    typed = [words_in(each, 1, 1)[0] for each in (word, other)]
    vectors = np.array(
        [
            space.dense([space.index[w]])[0] if w in space.index else np.zeros(space.dim)
            for w in typed
        ]
    )
    alike = float(cosine(*vectors))
    reading = f"Each column is an entry. The cosine of {' and '.join(typed)} is {written(alike)}."
    unlisted = [each for each in typed if each not in space.index]
    if unlisted:
        reading += f" Nobody listed {written(unlisted)}."
    return Outcome(
        {"Entries": heat_map(vectors, typed, space.features or [], 200)}, reading, {"cosine": alike}
    )


def coverage(words_listed: Annotated[int, Between(1, 30_000)], corpus: Sample = "news") -> Outcome:
    text = people.sample(corpus)
    size = len(text.words)
    listed = min(words_listed, size)
    covered = 100 * np.cumsum(text.counts) / len(text.tokens)
    ranks = np.unique(np.geomspace(1, size, 200).round().astype(int))
    share = float(covered[listed - 1])
    once = float(100 * np.mean(text.counts == 1))
    drawn = plot(
        line(ranks, covered[ranks - 1]),
        named_dots([listed], [share], [f"{share:.0f}%"], textposition="bottom right"),
        x="Commonest words on the list",
        y="Text covered (%)",
    )
    reading = f"{listed:,} of the {size:,} different words cover {share:.0f}% of the text."
    missed = text.words[listed : listed + 3]
    if missed:
        reading += f" The first that the list misses: {written(missed)}."
    return Outcome(
        {"Coverage": drawn},
        reading,
        {"percent covered": share, "words missed": size - listed, "percent seen once": once},
    )
