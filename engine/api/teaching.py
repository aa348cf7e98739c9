"""What Lessons and Inside word2vec show, for slides and notebooks."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from lexiscope.engine.analysis.inside.trace import Training
from lexiscope.engine.api import arguments
from lexiscope.engine.api.handles import CorpusHandle, corpus_in
from lexiscope.engine.corpus.tokeniser import Tokeniser
from lexiscope.engine.errors import Refusal
from lexiscope.engine.flows import analogies, inside
from lexiscope.engine.lessons.exhibit import Outcome, fields_of, outcome_of
from lexiscope.engine.spaces.space import Space

__all__ = ["analogy_by_hand", "exhibit", "negatives", "phrases", "subsampling", "training_steps"]


def exhibit(name: str, /, **inputs: Any) -> Outcome:
    """What a lesson's step shows for `show = name`: its `pictures`, `reading` and `facts`."""
    from lexiscope.engine.lessons.catalogue import EXHIBITS

    function = EXHIBITS[arguments.one_of(name, EXHIBITS, "name")]
    fields = fields_of(function)
    values = {}
    for key, field in fields.items():
        values[key] = field.checked(inputs.pop(key, field.default))
    if inputs:
        raise Refusal(f"{name} has no input {min(inputs)}. Its inputs: {', '.join(fields)}.")
    return outcome_of(function, values)


def training_steps(
    text: str,
    *,
    cbow: bool = Training.cbow,
    softmax: bool = Training.softmax,
    window: int = Training.window,
    negative: int = Training.negative,
    sample: float = Training.sample,
    rate: float = Training.rate,
    seed: int = Training.seed,
    like: CorpusHandle | None = None,
) -> inside.Steps:
    """Every step of a two-dimensional word2vec on a short text, one sentence to a line.

    The text is cut into words as the corpus `like` was.
    """
    training = Training(
        arguments.instance(cbow, bool, "cbow"),
        arguments.instance(softmax, bool, "softmax"),
        arguments.whole_number(window, "window", 1, 5),
        arguments.whole_number(negative, "negative", 1, 8),
        arguments.number(sample, "sample", 0, 1),
        arguments.number(rate, "rate", 0.001, 1),
        arguments.whole_number(seed, "seed", 0),
    )
    tokeniser = Tokeniser() if like is None else corpus_in(like, "like").tokeniser
    return inside.training_steps(arguments.instance(text, str, "text"), training, tokeniser)


def phrases(corpus: CorpusHandle) -> inside.Phrases:
    """The pairs of words that word2vec joins into one."""
    return inside.phrases(corpus_in(corpus))


def subsampling(corpus: CorpusHandle, threshold: float = 0.001) -> inside.Subsampling:
    """Each word's chance of being kept when word2vec reads the corpus."""
    return inside.subsampling(corpus_in(corpus), arguments.number(threshold, "threshold", 0, 1))


def negatives(corpus: CorpusHandle, power: float = 0.75) -> inside.Negatives:
    """Each word's chance of being drawn as a negative example."""
    return inside.negatives(corpus_in(corpus), arguments.number(power, "power", 0, 1))


def analogy_by_hand(
    vectors: Mapping[str, Sequence[float]], a: str, b: str, c: str
) -> analogies.PlaneAnalogy:
    """b - a + c as a textbook works it, given two numbers for each word."""
    remedy = 'vectors must give two numbers for each word, such as {"man": (0.2, 0.2)}.'
    try:
        points = np.array(list(vectors.values()), np.float32).reshape(len(vectors), 2)
    except (AttributeError, TypeError, ValueError):
        raise Refusal(remedy) from None
    space = Space(arguments.strings(vectors, "the words"), points)
    return analogies.analogy_by_hand(space, *arguments.strings([a, b, c], "a, b and c"))
