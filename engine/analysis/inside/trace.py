"""A whole training of a two-dimensional word2vec, with every step kept for playing back."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import numpy as np

from lexiscope.engine.analysis.groups.concordance import sentences_with
from lexiscope.engine.analysis.inside.network import Floats, Guess, learn, windows
from lexiscope.engine.analysis.similarity.lookup import why_missing
from lexiscope.engine.corpus.corpus import Corpus, from_texts
from lexiscope.engine.corpus.tokeniser import Tokeniser
from lexiscope.engine.errors import Refusal
from lexiscope.engine.spaces.predicted.trainer.sampling import (
    keep_probability,
    negative_distribution,
)

DIM = 2
MOST_WORDS = 60
MOST_TOKENS = 400
MOST_STEPS = 2000
MOST_SCORES = 30_000  # in a whole trace: full softmax over many words gets fewer steps
MOST_EPOCHS = 40


@dataclass(frozen=True)
class Training:
    """A `sample` of 0 keeps every word. The rate falls in a straight line to zero."""

    cbow: bool = False
    softmax: bool = False
    window: int = 2
    negative: int = 3
    sample: float = 0.03
    rate: float = 0.3
    seed: int = 6


class Example(NamedTuple):
    """Something to predict. `kept`, `centre`, `context` and `asked` are places in the sentence."""

    epoch: int
    sentence: int
    kept: list[int]
    centre: int
    context: list[int]
    asked: int


class Step(NamedTuple):
    """Words are rows of the weights. `targets[answer]` is the true word."""

    example: Example
    sources: list[int]
    targets: list[int]
    answer: int
    rate: float
    guess: Guess
    new_sources: Floats
    new_targets: Floats


@dataclass(frozen=True)
class Trace:
    """`first` and `last` are the weights before and after training: (2 layers, words, DIM)."""

    training: Training
    words: list[str]
    sentences: list[list[int]]
    keep: Floats
    noise: Floats
    first: Floats
    last: Floats
    steps: list[Step]


def trace(text: str, training: Training = Training(), tokeniser: Tokeniser = Tokeniser()) -> Trace:
    """Train on a short text, one sentence to a line."""
    corpus = from_texts(text.splitlines(), tokeniser)
    sentences = [ids.tolist() for ids in np.split(corpus.tokens, corpus.offsets[1:-1]) if len(ids)]
    _check(corpus, sentences)
    size = len(corpus.words)
    random = np.random.default_rng(training.seed)
    keep = keep_probability(corpus.counts / corpus.counts.sum(), training.sample)
    noise = negative_distribution(corpus.counts)
    # Real output weights start at zero. Random ones give the very first step something to show.
    first = random.uniform(-1, 1, (2, size, DIM))
    inputs, outputs = weights = first.copy()

    most = min(MOST_STEPS, MOST_SCORES // (size if training.softmax else 1 + training.negative))
    examples = list(islice(_examples(sentences, keep, training, random), most))
    if not examples:
        raise Refusal("Subsampling left no two words together. Raise its threshold, or set 0.")
    # The words whose clocks ring first are a draw from `noise` without repeats.
    races = np.argsort(random.exponential(size=(len(examples), size)) / noise, axis=1)
    steps: list[Step] = []
    for example, race in zip(examples, races[:, : training.negative + 1].tolist(), strict=True):
        sentence = sentences[example.sentence]
        sources = [sentence[at] for at in (example.context if training.cbow else [example.centre])]
        true_word = sentence[example.asked]
        negatives = [word for word in race if word != true_word][: training.negative]
        targets = list(range(size)) if training.softmax else [true_word, *negatives]
        answer, rate = targets.index(true_word), training.rate * (1 - len(steps) / len(examples))
        guess = learn(inputs, outputs, sources, targets, answer, rate, training.softmax)
        changed = inputs[sources], outputs[targets]
        steps.append(Step(example, sources, targets, answer, rate, guess, *changed))
    if not np.abs(weights).max() < 100:
        raise Refusal("The weights grew without limit. Lower the learning rate.")
    return Trace(training, corpus.words, sentences, keep, noise, first, weights, steps)


def _examples(
    sentences: list[list[int]], keep: Floats, training: Training, random: np.random.Generator
) -> Iterator[Example]:
    """Words are dropped first, so that the window reaches across the gaps."""
    for epoch in range(MOST_EPOCHS):
        for number, sentence in enumerate(sentences):
            kept = np.flatnonzero(random.random(len(sentence)) < keep[sentence]).tolist()
            for middle, around in windows(len(kept), training.window):
                centre, context = kept[middle], [kept[place] for place in around]
                for asked in [centre] if training.cbow and context else context:
                    yield Example(epoch, number, kept, centre, context, asked)


def _check(corpus: Corpus, sentences: list[list[int]]) -> None:
    if len(corpus.words) < 2 or max(map(len, sentences)) < 2:
        raise Refusal("Type a sentence with at least two different words.")
    if len(corpus.words) > MOST_WORDS or len(corpus.tokens) > MOST_TOKENS:
        raise Refusal(
            f"The drawn network has room for {MOST_TOKENS} words of text and {MOST_WORDS} "
            f"different ones; this text has {len(corpus.tokens)} and {len(corpus.words)}. "
            "Shorten it, or use the Train page."
        )


def excerpt(corpus: Corpus, word: str, most_words: int = 40) -> str:
    """The corpus's shortest sentences with a word, as many as a drawn network can hold."""
    found = [" ".join(hit.text.split()) for hit in sentences_with(corpus, word, limit=40)]
    if not found:
        raise Refusal(why_missing(word, corpus.words, corpus.tokeniser))
    lines: list[str] = []
    for line in sorted(dict.fromkeys(found), key=len):
        if lines and len(set(corpus.tokeniser(" ".join([*lines, line])))) > most_words:
            break
        lines.append(line)
    return "\n".join(lines)
