"""Word2vec: its examples, its layers, its training and its three speed-ups."""

from typing import Annotated, Literal

import numpy as np

from lexiscope.engine.analysis.inside.network import windows
from lexiscope.engine.analysis.inside.predictions import predictions
from lexiscope.engine.analysis.inside.trace import Training, trace
from lexiscope.engine.analysis.similarity.lookup import row_of
from lexiscope.engine.analysis.similarity.measures import euclidean
from lexiscope.engine.corpus.phrases import find_phrases
from lexiscope.engine.errors import Refusal
from lexiscope.engine.figures.bars_and_curves import bars
from lexiscope.engine.figures.heat_map import heat_map
from lexiscope.engine.figures.labelled import labelled_points
from lexiscope.engine.figures.player import player_json
from lexiscope.engine.figures.speed_ups import keep_curve, phrase_bars
from lexiscope.engine.figures.window import sliding_window
from lexiscope.engine.lessons.adapting import Among
from lexiscope.engine.lessons.answers import winners, written
from lexiscope.engine.lessons.exhibit import Between, Lines, Outcome, Window
from lexiscope.engine.lessons.exhibits.counts import neighbour_bars
from lexiscope.engine.lessons.parsing import lines_in, numbers_in, place_of, words_in
from lexiscope.engine.lessons.sources import Sample, Vectors, word_vectors
from lexiscope.engine.spaces.predicted.trainer.sampling import (
    keep_probability,
    negative_distribution,
)
from lexiscope.engine.workspace import people

Architecture = Literal["skip-gram", "CBOW"]
Objective = Literal["negative sampling", "full softmax"]


def pairs(
    sentence: str,
    word: Annotated[str, Among("sentence")],
    window: Window = 2,
    architecture: Architecture = "skip-gram",
) -> Outcome:
    words = words_in(sentence, 2)
    centre = place_of(word, words)
    cbow = architecture == "CBOW"
    slid = list(windows(len(words), window))[: centre + 1]
    context = [words[place] for place in slid[-1][1]]
    given = words[centre]
    made = ", ".join(f"({given}, {near})" for near in context)
    return Outcome(
        {"The sliding window": sliding_window(words, slid, cbow)},
        f"One example: {written(context)} → {given}." if cbow else f"The last row gives {made}.",
        {"context": context, "examples": 1 if cbow else len(context)},
    )


def lookup(one_hot: str, weights: Lines) -> Outcome:
    lines = lines_in(weights, 2)
    matrix = np.array([numbers_in(text, len(numbers_in(lines[0]))) for text in lines])
    picks = numbers_in(one_hot, len(matrix))
    hidden = picks @ matrix
    names = [f"word {row + 1}" for row in range(len(matrix))]
    units = [""] * len(hidden)
    lit = np.outer(picks, np.ones_like(hidden))
    hidden_layer = heat_map(hidden, [""], units, 180, np.ones_like(hidden))
    return Outcome(
        {
            "Input": heat_map(picks, names, ["input"], 300),
            "Weights": heat_map(matrix, [""] * len(names), units, 300, lit).update_xaxes(
                title="× weights"
            ),
            "Hidden": hidden_layer.update_xaxes(title="= hidden"),
        },
        f"{written(picks.tolist())} times the weights is {written(hidden.tolist())}.",
        {"hidden": hidden.tolist()},
        r"h = x^\top W",
    )


def weights_touched(
    words: Annotated[int, Between(2, 10**7)],
    dimensions: Annotated[int, Between(1, 10_000)],
    negatives: Annotated[int, Between(1, 100)] = 5,
    objective: Objective = "full softmax",
) -> Outcome:
    rows = words if objective == "full softmax" else min(words, 1 + negatives)
    layer = words * dimensions
    touched = rows * dimensions
    sizes = {"Output weights, for one example": [layer, touched]}
    return Outcome(
        {"Weights touched": bars(["in the layer", "changed"], sizes)},
        f"A layer has {words:,} × {dimensions:,} = {layer:,} weights. With {objective} one example "
        f"changes {rows:,} × {dimensions:,} = {touched:,} of them, or {100 * rows / words:.3g}%.",
        {"in a layer": layer, "touched": touched, "percent touched": 100 * rows / words},
    )


def training(
    text: Lines,
    word: Annotated[str, Among("text")],
    architecture: Architecture = "skip-gram",
    objective: Objective = "negative sampling",
    negatives: Annotated[int, Between(1, 8)] = 3,
    window: Window = 2,
    open_at: Literal["start", "end"] = "start",
    clicker: Literal["stages", "whole run"] = "stages",
) -> Outcome:
    settings = Training(
        cbow=architecture == "CBOW",
        softmax=objective == "full softmax",
        window=window,
        negative=negatives,
    )
    traced = trace(text.replace(";", "\n"), settings)
    row = place_of(word, traced.words)
    inputs = traced.last[0]
    first = traced.steps[0]
    opening = (0, 0) if open_at == "start" else (len(traced.steps), 0)
    others = [other for other in range(len(inputs)) if other != row]
    apart = euclidean(inputs[row], inputs[others])
    return Outcome(
        {"Training": player_json(traced, opening, whole_run=clicker == "whole run")},
        "",
        {
            "nearest": winners([traced.words[other] for other in others], -apart),
            "input rows changed": len(set(first.sources)),
            "output rows changed": len(first.targets),
        },
        stills={"The vectors after training": labelled_points(inputs, traced.words)},
    )


def predicted(word: str, vectors: Vectors = "showcase") -> Outcome:
    space = word_vectors(vectors)
    row = row_of(space, word)
    rows, chances = zip(*predictions(space, row, 8).likely, strict=True)
    labels = [space.labels[other] for other in rows]
    title = f"Expected near {space.labels[row]} (%)"
    return Outcome(
        {
            "Predicted": bars(labels, {title: 100 * np.array(chances)}),
            "Neighbours": neighbour_bars(space, row),
        },
        "On the left is the task that was trained. On the right is the by-product that we keep.",
        {"likeliest": labels[:1]},
        r"P(c \mid w) \propto n_c^{0.75}\, e^{u_c \cdot v_w}",
    )


def phrases(pair: str, corpus: Sample = "news") -> Outcome:
    found = find_phrases(people.sample(corpus))
    word = "_".join(words_in(pair, 2, 2))
    joined = any(phrase.word == word for phrase in found)
    return Outcome(
        {"Phrases": phrase_bars(found)},
        f"{len(found):,} phrases were found. “{pair}” is {'' if joined else 'not '}one of them.",
        {"joined": joined, "phrases": len(found)},
        r"\mathrm{NPMI}(a, b) = \ln \frac{p(ab)}{p(a)\,p(b)} \Big/ -\ln p(ab)",
    )


def subsampling(shares: str, threshold: Annotated[float, Between(1e-6, 0.1)] = 0.001) -> Outcome:
    z = numbers_in(shares)
    if not ((z >= 1e-9) & (z <= 1)).all():
        raise Refusal("A share of the text lies above 0 and is at most 1. Change the numbers.")
    kept = float(keep_probability(z[-1], threshold))
    return Outcome(
        {"Chance of being kept": keep_curve({f"z = {x:g}": x for x in z.tolist()}, threshold)},
        f"A word that makes up {100 * z[-1]:g}% of the text is kept {100 * kept:.3g}% of the time.",
        {"kept": kept},
        r"P(\text{keep}) = \min\left(1, \left(\sqrt{z/t} + 1\right) \frac{t}{z}\right)",
    )


def negatives(counts: str, power: Annotated[float, Between(0, 1)] = 0.75) -> Outcome:
    seen = numbers_in(counts)
    if (seen < 1).any():
        raise Refusal("Every count must be 1 or more. Change the numbers.")
    chances = negative_distribution(seen, power)
    weights = seen**power
    series = {"Share of the text": negative_distribution(seen, 1), "Chance of being drawn": chances}
    fractions = ", ".join(f"{weight:.4g}/{weights.sum():.4g}" for weight in weights)
    return Outcome(
        {"Negatives": bars([f"count {count:g}" for count in seen], series, 3)},
        f"Raised to the power {power:g}, the counts give the chances {fractions}.",
        {"chances": chances.tolist(), "rarest": float(chances[seen.argmin()])},
        r"P(w) = \frac{n_w^{0.75}}{\sum_k n_k^{0.75}}",
    )
