"""Writing with a language model: draw a word, add it, and ask again."""

from collections.abc import Callable, Sequence

import numpy as np

from lexiscope.engine.analysis.sequences.lstm import Floats, softmax
from lexiscope.engine.analysis.sequences.sentences import END, RARE

Model = Callable[[Sequence[int]], Floats]  # from a sentence so far, to every word's chance

MOST_WORDS = 16
COLDEST = 0.001


def tempered(chances: Floats, temperature: float) -> Floats:
    """Below 1 the likely words gain, and above it the unlikely. RARE is no word to write."""
    scores = np.log(chances.astype(float) + 1e-300)
    scores[RARE] = -np.inf
    if temperature < COLDEST:
        return np.eye(1, len(scores), int(scores.argmax()))[0]
    return softmax(scores / temperature)


def generate(
    model: Model, opening: Sequence[int], temperature: float, random: np.random.Generator
) -> list[int]:
    """The words after the opening, up to and including END if it comes in time."""
    written: list[int] = []
    while len(written) < MOST_WORDS and END not in written:
        chances = tempered(model([*opening, *written]), temperature)
        written.append(int(random.choice(len(chances), p=chances)))
    return written
