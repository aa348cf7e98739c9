"""The corpora and vectors that exhibits draw on. All are there without a network."""

from typing import Literal

from lexiscope.engine.corpus.corpus import from_texts
from lexiscope.engine.corpus.synthetic import sentences
from lexiscope.engine.paths import home
from lexiscope.engine.spaces.methods import build_space
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.workspace import people
from lexiscope.engine.workspace.memory import remembered

Sample = Literal["news", "wikipedia", "sotu", "synthetic"]
Vectors = Literal["showcase", "synthetic"]

ALL_SENTENCES = 10_000
QUICK = {"dim": 24, "epochs": 10, "min_count": 1, "threads": 1}


def word_vectors(name: str) -> Space:
    return people.showcase() if name == "showcase" else trained_on_synthetic(ALL_SENTENCES)


def trained_on_synthetic(count: int) -> Space:
    """Real skip-gram training on the first sentences of the synthetic corpus."""
    return remembered(
        ("synthetic", count), lambda: build_space(from_texts(sentences(count)), "skipgram", QUICK)
    )


def counted(sample: str, method: str) -> Space:
    return remembered(
        (home(), sample, method),
        lambda: build_space(people.sample(sample), method, {"min_count": 3}),
    )
