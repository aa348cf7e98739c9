"""What a way of making vectors must say about itself, and the settings that several share."""

from collections.abc import Callable
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

import numpy as np

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.costs import Cost
from lexiscope.engine.errors import Refusal
from lexiscope.engine.progress import Progress
from lexiscope.engine.spaces.space import Space

Settings = dict[str, Any]

# What a caller may pass for a setting of each type, and how a refusal describes it.
ACCEPTED: dict[type, tuple[Any, str]] = {
    bool: ((bool, np.bool_), "True or False"),
    int: (Integral, "a whole number"),
    float: (Real, "a number"),
    str: (str, "text"),
}


@dataclass(frozen=True)
class Setting:
    """One knob. The Train page and the `train` command are both generated from these."""

    name: str
    label: str
    help: str
    type: type = int
    low: float | None = None
    high: float | None = None
    choices: tuple[str, ...] = ()

    def checked(self, value: Any) -> Any:
        """The value as a plain one of this setting's type, or a refusal."""
        accepted, described = ACCEPTED[self.type]
        flag_for_number = isinstance(value, bool) and self.type is not bool
        if flag_for_number or not isinstance(value, accepted):
            raise Refusal(f"{self.label} must be {described}, not {value!r}.")
        if self.choices and value not in self.choices:
            raise Refusal(f"{self.label} must be one of {', '.join(self.choices)}, not {value}.")
        if self.low is not None and self.high is not None and not self.low <= value <= self.high:
            raise Refusal(
                f"{self.label} must be from {self.low:.10g} to {self.high:.10g}, not {value}."
            )
        return self.type(value)


def _fits_any(corpus: Corpus, settings: Settings) -> None:
    """Accept every corpus."""


def _unmeasured(corpus: Corpus, settings: Settings) -> Cost:
    """Enough that a worker does the building, and never the server."""
    return Cost(1 + 2e-6 * len(corpus.tokens))


def _knows_no_spelling(space: Space, word: str) -> Space | None:
    return None


@dataclass(frozen=True)
class Method:
    """`defaults` gives each setting the value that suits a corpus.

    `check` is quick, and refuses a corpus that the method cannot learn from. `cost` is quick too:
    it decides where `build` runs, and settings that would not fit in memory are refused by it.
    `place_word` gives the space with a last row for a word that it has never seen, or None.
    `resume` trains a model of this method further, on more text.
    """

    summary: str
    formula: str  # LaTeX
    settings: tuple[Setting, ...]
    defaults: Callable[[Corpus], Settings]
    build: Callable[[Corpus, Settings, Progress], Space]
    check: Callable[[Corpus, Settings], None] = _fits_any
    cost: Callable[[Corpus, Settings], Cost] = _unmeasured
    place_word: Callable[[Space, str], Space | None] = _knows_no_spelling
    resume: Callable[[Space, Corpus, Settings, Progress], Space] | None = None


DIM = Setting("dim", "Dimensions", "How many numbers make up each vector.", int, 1, 1000)
WINDOW = Setting("window", "Window", "How many words on each side count as context.", int, 1, 100)
MIN_COUNT = Setting("min_count", "Minimum count", "Rarer words are left out.", int, 1, 10**9)
EPOCHS = Setting("epochs", "Epochs", "How many times the corpus is read.", int, 1, 10_000)
THREADS = Setting("threads", "Threads", "How many processor cores to use.", int, 1, 256)
SEED = Setting("seed", "Seed", "The same seed gives the same vectors.", int, 0, 2**31 - 1)
COUNTING = Setting(
    "weighting", "Weighting", "How often, or only whether.", str, choices=("counts", "binary")
)
PHRASES = Setting("phrases", "Join phrases", "Treat pairs like new york as one word.", bool)


def by_corpus_size(corpus: Corpus, steps: dict[int, int]) -> int:
    """The value of the largest number of words in `steps` that the corpus reaches."""
    return steps[max(size for size in steps if size <= len(corpus.tokens))]


def default_min_count(corpus: Corpus) -> int:
    """5 for a large corpus, falling to 1 for one that has no words to spare."""
    return by_corpus_size(corpus, {0: 1, 5_000: 2, 30_000: 3, 500_000: 5})


def frequent_words(corpus: Corpus, min_count: int) -> int:
    """How many words occur `min_count` times or more; they are the first of `corpus.words`."""
    return int((corpus.counts >= min_count).sum())


def check_running_text(corpus: Corpus) -> None:
    if (corpus.offsets[1:] - corpus.offsets[:-1]).max() < 2:
        raise Refusal("Every document is a single word, so none has a context. Use running text.")


def vocabulary_size(corpus: Corpus, min_count: int, at_least: int = 1) -> int:
    """Like `frequent_words`, but too few are refused."""
    size = frequent_words(corpus, min_count)
    if size >= at_least:
        return size
    if len(corpus.words) < at_least:
        raise Refusal(
            f"This method needs {at_least} different words and the corpus has "
            f"{len(corpus.words)}. Add more text."
        )
    raise Refusal(
        f"A minimum count of {min_count} leaves {size} words. "
        f"Use a minimum count of {corpus.counts[at_least - 1]} or less."
    )


def check_vocabulary(corpus: Corpus, settings: Settings) -> None:
    vocabulary_size(corpus, settings["min_count"])
