"""Sentences as vectors, and their categories."""

from typing import Literal

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.analysis.categories.boundary import flat_boundary
from lexiscope.engine.analysis.categories.definitions import assign
from lexiscope.engine.analysis.categories.dictionary import entries_of
from lexiscope.engine.analysis.similarity.lookup import row_of
from lexiscope.engine.corpus.corpus import from_texts
from lexiscope.engine.errors import Refusal
from lexiscope.engine.figures.bars_and_curves import HEIGHT, bars
from lexiscope.engine.figures.categories import flat_boundary_figure
from lexiscope.engine.figures.heat_map import heat_map
from lexiscope.engine.flows.embedding import embed
from lexiscope.engine.lessons.answers import winners, written
from lexiscope.engine.lessons.exhibit import Lines, Outcome
from lexiscope.engine.lessons.parsing import lines_in, words_in
from lexiscope.engine.lessons.sources import word_vectors
from lexiscope.engine.spaces.documents.averages import MEAN, SIF, sif_weights
from lexiscope.engine.spaces.documents.method import key_of
from lexiscope.engine.spaces.documents.terms import TFIDF
from lexiscope.engine.spaces.space import as_dense, row_lengths, unit_rows
from lexiscope.engine.workspace import people

Method = Literal["TF-IDF", "mean vector", "SIF"]
METHODS = {"TF-IDF": TFIDF, "mean vector": MEAN, "SIF": SIF}


def embedded(texts: list[str], method: str, query: str | None = None) -> NDArray[np.float32]:
    """The texts' vectors, then the query's.

    SIF's common direction is fitted to the news sample: that of a few lines would be a topic.
    """
    chosen = METHODS[method]
    if chosen.over_words is None:
        collection = embed(from_texts(texts), key_of(chosen))
    else:
        collection = embed(people.sample("news"), key_of(chosen), word_vectors("showcase"))
    if query is not None:
        texts = [*texts, query]
    vectors = as_dense(collection.embed(texts))
    lengths = row_lengths(vectors)
    if not lengths.all():
        raise Refusal(f"{method} knows no word of “{texts[lengths.argmin()][:60]}”. Use others.")
    return unit_rows(vectors)


def word_weights(sentence: str, weighting: Literal["equal", "SIF"] = "SIF") -> Outcome:
    space = word_vectors("showcase")
    rows = [row_of(space, word) for word in words_in(sentence, 1, 10)]
    weights = sif_weights(space, rows) if weighting == "SIF" else np.ones(len(rows))
    labels = [space.labels[row] for row in rows]
    lightest = list(dict.fromkeys(winners(labels, -weights)))
    return Outcome(
        {"Weights": bars(labels, {"Weight in the average": weights}, 3)},
        "Each word's vector is multiplied by its weight before the average is taken.",
        {"lightest": lightest, "least weight": float(weights.min())},
        r"\text{weight}(w) = \frac{a}{a + p(w)}, \quad a = 0.001",
    )


def sentence_cosines(sentences: Lines, method: Method = "mean vector") -> Outcome:
    texts = lines_in(sentences, 2)
    unit = embedded(texts, method)
    cosines = (unit @ unit.T).round(4)
    numbers = [str(n + 1) for n in range(len(texts))]
    names = [f"{number}. {text}" for number, text in zip(numbers, texts, strict=True)]
    between = float(cosines[np.triu_indices(len(texts), 1)].mean())
    return Outcome(
        {"Cosines": heat_map(cosines, names, numbers, min(HEIGHT, 80 + 60 * len(texts)))},
        f"The cosine of each pair of sentences, by {method}. Their mean is {between:.2f}.",
        {
            "mean cosine": between,
            "first pair": float(cosines[0, 1]),
            "first pair related": bool(cosines[0, 1] > 0.3),
            "first and last": float(cosines[0, -1]),
            "first and last related": bool(cosines[0, -1] > 0.3),
        },
        METHODS[method].formula,
    )


def search(sentences: Lines, query: str, method: Method = "SIF") -> Outcome:
    texts = lines_in(sentences, 2)
    unit = embedded(texts, method, query)
    cosines = unit[:-1] @ unit[-1]
    best = winners(texts, cosines)
    return Outcome(
        {"Matches": bars(texts, {"Cosine with the query": cosines}, marked=best)},
        f"Best match: {written(best)}. Nothing was fitted again for the query.",
        {"best match": best},
        METHODS[method].formula,
    )


def _named_lines(text: str) -> tuple[list[str], list[str]]:
    parts = [line.partition(":") for line in lines_in(text, 2)]
    if not all(name.strip() and rest.strip() for name, _, rest in parts):
        raise Refusal("Begin each line with a name and a colon, such as “travel: train tickets”.")
    return [name.strip() for name, _, _ in parts], [rest.strip() for _, _, rest in parts]


def categories(examples: Lines, new_text: str) -> Outcome:
    names, texts = _named_lines(examples)
    kinds = list(dict.fromkeys(names))
    if len(kinds) != 2:
        raise Refusal("Give the examples two different names, such as travel and food.")
    embedded(texts, "SIF", new_text)  # refuses a text with no known word
    corpus = from_texts([*texts, new_text])
    rows = [[row for row, name in enumerate(names) if name == kind] for kind in kinds]
    found = flat_boundary(corpus, word_vectors("showcase"), rows[0], rows[1], len(texts))
    score = np.asarray(found.new) @ found.weights + found.bias
    side = kinds[0] if score > 0 else kinds[1]
    return Outcome(
        {"Boundary": flat_boundary_figure(found, *kinds)},
        f"Each point is a sentence's vector, pressed into two dimensions. The new one is on "
        f"the side of {side}.",
        {"category": [side]},
        r"\text{category} = \operatorname{sign}(w \cdot v_d + b)",
    )


def nearest_definition(definitions: Lines, text: str) -> Outcome:
    names, texts = _named_lines(definitions)
    words_in(text, 1, 40)
    entries = entries_of(texts, names, [""] * len(names))
    found = assign(from_texts([text]), entries, word_vectors("showcase"))
    if found.unassigned[0]:
        raise Refusal("No word of the text is known, so it is left unassigned. Use other words.")
    top = [found.categories[number] for number in found.ranked[0] if number >= 0]
    return Outcome(
        {
            "Definitions": bars(
                top, {"Mean cosine with the text": found.scores[0, : len(top)]}, 2, top[:1]
            )
        },
        f"With no examples at all, the nearest definition is that of {top[0]}.",
        {"category": top[:1]},
    )
