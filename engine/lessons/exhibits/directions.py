"""Dense word vectors: their numbers, their neighbours, analogies and bias."""

from typing import Annotated

import numpy as np

from lexiscope.engine.analysis.analogies.word_lists import ROLES, split_pairs, split_words
from lexiscope.engine.analysis.similarity.lookup import row_of
from lexiscope.engine.analysis.similarity.neighbours import neighbours
from lexiscope.engine.errors import Refusal
from lexiscope.engine.figures.bars_and_curves import HEIGHT, bars
from lexiscope.engine.figures.directions import axes_figure, leanings_figure, pair_arrows
from lexiscope.engine.figures.heat_map import heat_map
from lexiscope.engine.flows import analogies, directions
from lexiscope.engine.flows.bias import SIGNIFICANT, measure_bias
from lexiscope.engine.lessons.adapting import Among
from lexiscope.engine.lessons.answers import winners, written
from lexiscope.engine.lessons.exhibit import Between, Lines, Outcome
from lexiscope.engine.lessons.exhibits.counts import neighbour_bars
from lexiscope.engine.lessons.parsing import names_in, place_of, table_in, words_in
from lexiscope.engine.lessons.sources import (
    ALL_SENTENCES,
    Vectors,
    trained_on_synthetic,
    word_vectors,
)
from lexiscope.engine.spaces.space import Space

ANALOGY = r"\arg\max_x \; \cos(x,\; b - a + c)"
SOURCES = {"showcase": "the showcase vectors", "synthetic": "vectors trained on synthetic text"}
MOST_WORDS = 30
BAR_ROOM = 12  # characters, beside the longest label


def _rows(space: Space, words: str, least: int = 1) -> list[int]:
    rows = list(dict.fromkeys(row_of(space, word) for word in split_words(space, words)))
    if not least <= len(rows) <= MOST_WORDS:
        raise Refusal(f"Type {least} to {MOST_WORDS} different words, with commas between them.")
    return rows


def _words(space: Space, words: str, least: int = 1) -> list[str]:
    """A question may be about any of them, so an unknown word is refused and not left out."""
    return [space.labels[row] for row in _rows(space, words, least)]


def _pairs(space: Space, pairs: str) -> list[list[str]]:
    known = [[space.labels[row_of(space, word)] for word in pair] for pair in split_pairs(pairs)]
    if not known or any(a == b for a, b in known):
        raise Refusal("Type pairs of different words, such as man:woman, king:queen.")
    return known


def dense_vectors(words: str, vectors: Vectors = "showcase") -> Outcome:
    space = word_vectors(vectors)
    rows = _rows(space, words, 2)
    labels = [space.labels[row] for row in rows]
    unit = space.unit[rows]
    nearest = winners(labels[:-1], unit[:-1] @ unit[-1])
    numbers = [str(column) for column in range(space.dim)]
    return Outcome(
        {"Dense vectors": heat_map(unit, labels, numbers, min(HEIGHT, 60 + 55 * len(rows)))},
        f"Each word is {space.dim} numbers, blue above 0 and red below. "
        f"The row most like {labels[-1]} is {written(nearest)}.",
        {"most like the last": nearest},
    )


def word_neighbours(words: str, vectors: Vectors = "showcase") -> Outcome:
    space = word_vectors(vectors)
    rows = _rows(space, words)[:3]
    near = [{other for other, _ in neighbours(space, row, 3)} for row in rows]
    shared = any(near[-1] & earlier for earlier in near[:-1])
    pictures = {f"Near {space.labels[row]}": neighbour_bars(space, row, 6) for row in rows}
    return Outcome(
        {**pictures},
        f"The nearest words in {SOURCES[vectors]}.",
        {
            "nearest to the last": [space.labels[neighbours(space, rows[-1], 1)[0][0]]],
            "shares": shared,
        },
        widths=tuple(
            BAR_ROOM + max(map(len, each.layout.yaxis.ticktext)) for each in pictures.values()
        ),
    )


def analogy_by_hand(
    vectors: Lines, question: Annotated[str, Among("vectors", 3, names_in)]
) -> Outcome:
    table = table_in(vectors.lower(), 2, least=3)
    space = Space(table.names, table.values.astype(np.float32))
    a, b, c = (table.names[place_of(word, table.names)] for word in words_in(question, 3, 3))
    result = analogies.analogy_by_hand(space, a, b, c)
    answer = result.best(1)["word"].tolist()
    reading = result.summary
    if answer:
        reading += f", which points towards {written(answer)}."
    return Outcome(
        {"Analogy by hand": result.figure},
        reading,
        {"sum": list(result.reached), "answer": answer},
        ANALOGY,
    )


def _solved(space: Space, question: str, allow_inputs: bool, source: str) -> Outcome:
    first, second, third = words_in(question, 3, 3)
    result = analogies.analogy(space, first, second, third)
    ranking = result.ranking
    a, b, c = ranking.inputs
    winner = ranking.top(1, allow_inputs)[0][0]
    rows, cosines = zip(*ranking.top(7, allow_inputs), strict=True)
    labels = [
        f"{space.labels[row]} (input)" if row in (a, b, c) else space.labels[row] for row in rows
    ]
    words = [space.labels[row] for row in (a, b, c, winner)]
    return Outcome(
        {
            "Arrows": pair_arrows(space, [(a, b), (c, result.answer_row)], 380, 330, 22),
            "Answers": bars(labels, {"Cosine with the sum": cosines}, marked=labels[:1]),
        },
        "{} is to {} as {} is to {}, in {}.".format(*words, source),
        {"answer": words[-1:]},
        ANALOGY,
    )


def analogy(question: str, allow_inputs: bool = False, vectors: Vectors = "showcase") -> Outcome:
    return _solved(word_vectors(vectors), question, allow_inputs, SOURCES[vectors])


def emerging(question: str, sentences: Annotated[int, Between(200, ALL_SENTENCES)]) -> Outcome:
    source = f"vectors just trained on {sentences:,} synthetic sentences"
    return _solved(trained_on_synthetic(sentences), question, False, source)


def family(pairs: str, vectors: Vectors = "showcase") -> Outcome:
    space = word_vectors(vectors)
    result = directions.family(space, _pairs(space, pairs))
    rows = result.pairs
    found = sum(member.rank == 1 for member in result.members)
    return Outcome(
        {"Family": pair_arrows(space, rows, HEIGHT, 340)},
        f"In {SOURCES[vectors]}, the other pairs' step finds {found} of the {len(rows)} second "
        "words. A flat picture makes the arrows look more parallel than they are.",
        {"found": found, "all found": found == len(rows)},
    )


def axes(words: str, across: str, up: str) -> Outcome:
    space = word_vectors("showcase")
    labels = _words(space, words)
    result = directions.place_on_axes(space, _pairs(space, across), _pairs(space, up), labels)
    points = np.column_stack([axis.positions[result.rows] for axis in result.axes])
    x_ends, y_ends = ([axis.low, axis.high] for axis in result.axes)
    side = x_ends[1] if points[-1, 0] > 0 else x_ends[0]
    return Outcome(
        {"Axes": axes_figure(labels, points, x_ends, y_ends, HEIGHT, 600)},
        f"{labels[-1]} leans towards {side}. That is how the text uses it, not what is true.",
        {"side of the last": side},
        r"\text{position}(w) = \cos\Big(w,\; \textstyle\sum_i (b_i - a_i)\Big)",
    )


def bias(targets_x: str, targets_y: str, attributes_a: str, attributes_b: str) -> Outcome:
    space = word_vectors("showcase")
    lists = [_words(space, words, least=2) for words in (targets_x, targets_y)]
    lists += [_words(space, words) for words in (attributes_a, attributes_b)]
    result = measure_bias(space, dict(zip(ROLES, lists, strict=True)))
    names = [f"{words[0]}, …" for words in lists]
    return Outcome(
        {"Leanings": leanings_figure(result.x + result.y, result.test, len(result.x), names, 330)},
        f"The effect size is {result.effect:.2f}, on a scale of −2 to 2. Of all ways to split "
        f"these targets, {100 * result.p_value:.2g}% go as far either way.",
        {"effect": result.effect, "beyond chance": result.p_value < SIGNIFICANT},
        r"s(w) = \text{mean}_{a \in A} \cos(w, a) - \text{mean}_{b \in B} \cos(w, b)",
    )
