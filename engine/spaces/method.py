"""What a way of making vectors must say about itself, and the settings that several share."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.errors import Refusal
from lexiscope.engine.progress import Progress
from lexiscope.engine.spaces.space import Space

Settings = dict[str, Any]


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

    def check(self, value: Any) -> None:
        if self.choices and value not in self.choices:
            raise Refusal(f"{self.label} must be one of {', '.join(self.choices)}, not {value}.")
        if self.low is not None and self.high is not None and not self.low <= value <= self.high:
            raise Refusal(f"{self.label} must be from {self.low:g} to {self.high:g}, not {value}.")


def _fits_any(corpus: Corpus, settings: Settings) -> None:
    """Accept every corpus."""


@dataclass(frozen=True)
class Method:
    """`defaults` gives each setting the value that suits a corpus. `check` is quick, and refuses
    a corpus that is too small or too large before `build` starts."""

    summary: str
    formula: str  # LaTeX
    settings: tuple[Setting, ...]
    defaults: Callable[[Corpus], Settings]
    build: Callable[[Corpus, Settings, Progress], Space]
    check: Callable[[Corpus, Settings], None] = _fits_any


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


def default_min_count(corpus: Corpus) -> int:
    """5 for a large corpus, falling to 1 for one that has no words to spare."""
    size = len(corpus.tokens)
    return 5 if size >= 500_000 else 3 if size >= 30_000 else 2 if size >= 5_000 else 1


def check_running_text(corpus: Corpus) -> None:
    if (corpus.offsets[1:] - corpus.offsets[:-1]).max() < 2:
        raise Refusal("Every document is a single word, so none has a context. Use running text.")


def vocabulary_size(corpus: Corpus, min_count: int, at_least: int = 1) -> int:
    """How many words occur `min_count` times or more; they are `corpus.words[:size]`."""
    size = int((corpus.counts >= min_count).sum())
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
