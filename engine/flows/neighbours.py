"""A word's nearest neighbours in one space."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from lexiscope.engine.analysis.similarity.neighbours import METRICS, between, neighbours
from lexiscope.engine.analysis.similarity.unseen import including
from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.errors import Refusal
from lexiscope.engine.flows.result import Result
from lexiscope.engine.spaces.space import Space

if TYPE_CHECKING:
    import pandas as pd

UNSEEN = "Never seen: placed by its spelling."


@dataclass(frozen=True)
class Nearness:
    """How many neighbours, and what near means. `width` is the Gaussian kernel's s."""

    top: int = 10
    metric: str = "cosine"
    width: float | None = None

    def __post_init__(self) -> None:
        if self.metric not in METRICS:
            raise Refusal(f"The metric must be one of {', '.join(METRICS)}, not {self.metric}.")
        if self.width is not None and not (self.metric == "gaussian" and self.width > 0):
            raise Refusal("A width must be above 0, and goes with the gaussian metric.")


@dataclass(frozen=True, repr=False)
class Neighbours(Result):
    """`found` are rows and their values, best first. An `unseen` word is the space's last row."""

    space: Space
    row: int
    found: list[tuple[int, float]]
    settings: Nearness
    unseen: bool

    @property
    def words(self) -> list[str]:
        return [self.space.labels[row] for row, _ in self.found]

    @property
    def related(self) -> list[str]:
        """`words`, without those that are only listed to show their 0."""
        return [self.space.labels[row] for row, value in self.found if value]

    @property
    def records(self) -> list[dict[str, str | float]]:
        """The cosine always, and the metric's own value if that is another."""
        label = self.space.kind.removesuffix("s")
        return [
            {
                label: self.space.labels[other],
                "cosine": between(self.space, self.row, other),
                self.settings.metric: value,
            }
            for other, value in self.found
        ]

    @property
    def table(self) -> "pd.DataFrame":
        import pandas as pd

        columns = dict.fromkeys([self.space.kind.removesuffix("s"), "cosine", self.settings.metric])
        return pd.DataFrame(self.records, columns=list(columns))

    @property
    def summary(self) -> str:
        if self.settings.metric == "cosine" and not self.related:
            return "No other word has anything in common with it here."
        return UNSEEN if self.unseen else ""


def find_neighbours(
    space: Space,
    word: str | int,
    settings: Nearness,
    corpus: Corpus | None = None,
    *,
    unrelated: bool = False,
) -> Neighbours:
    """By cosine, words with nothing in common are listed only if `unrelated`.

    `word` may be a row's number. `corpus` is the space's own, which can say why a word is missing.
    """
    if isinstance(word, str):
        longer, row = including(space, word, corpus)
    else:
        longer, row = space, word
    unrelated = unrelated or settings.metric != "cosine"
    found = neighbours(longer, row, settings.top, settings.metric, settings.width, unrelated)
    return Neighbours(longer, row, found, settings, unseen=longer is not space)


def document_row(space: Space, corpus: Corpus | None, typed: str) -> int:
    """The row of a document, given its number from 1 or its whole text."""
    if typed.isdecimal() and 1 <= int(typed) <= len(space):
        return int(typed) - 1
    texts = space.labels if corpus is None else corpus.texts.to_pylist()
    if typed not in texts:
        raise Refusal(f"These are documents. Give a whole text, or a number up to {len(space):,}.")
    return texts.index(typed)
