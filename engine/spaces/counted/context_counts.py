"""A word is the words around it: raw counts, or how much more often than chance (PPMI)."""

from functools import partial

import numpy as np

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.progress import Progress, portion
from lexiscope.engine.spaces.counted.cooccurrence import (
    check_contexts,
    cooccurrence,
    cooccurrence_by_offset,
    counting_cost,
)
from lexiscope.engine.spaces.counted.weighting import binary, ppmi
from lexiscope.engine.spaces.method import (
    COUNTING,
    MIN_COUNT,
    WINDOW,
    Method,
    Setting,
    Settings,
    default_min_count,
    vocabulary_size,
)
from lexiscope.engine.spaces.space import Space

OFFSETS = Setting("offsets", "Keep positions", "Count a word anew at each distance and side.", bool)
SMOOTHING = Setting(
    "smoothing",
    "Context smoothing",
    "Context counts are raised to this power; below 1, rare contexts count for less.",
    float,
    0.1,
    1,
)


def build(corpus: Corpus, settings: Settings, progress: Progress, pmi: bool) -> Space:
    size = vocabulary_size(corpus, settings["min_count"])
    words = corpus.words[:size]
    counting = portion(progress, 0, 0.8)
    if settings["offsets"]:
        counts, offsets = cooccurrence_by_offset(corpus, size, settings["window"], counting)
        used = np.flatnonzero(np.bincount(counts.indices))
        counts = counts[:, used]
        features = [f"{words[at % size]} ({offsets[at // size]:+})" for at in used.tolist()]
    else:
        counts = cooccurrence(corpus, size, np.ones(settings["window"]), counting)
        features = words
    if pmi:
        counts = ppmi(counts, settings["smoothing"])
    elif settings["weighting"] == "binary":
        counts = binary(counts)
    return Space(words, counts, counts=corpus.counts[:size], features=features)


CONTEXT = Method(
    "A word is the words around it, so words of the same kind are close.",
    r"x_{w,(c,k)} = \text{count}(c \text{ stands } k \text{ places from } w)",
    (WINDOW, OFFSETS, COUNTING, MIN_COUNT),
    lambda corpus: {"window": 2, "offsets": True, "weighting": "counts", "min_count": 1},
    partial(build, pmi=False),
    check_contexts,
    counting_cost,
)
PPMI = Method(
    "A word is the words that stand near it more often than chance would have it.",
    r"x_{wc} = \max\left(0, \ln \frac{P(c \mid w)}{P_\alpha(c)}\right), "
    r"\quad P_\alpha(c) \propto \text{count}(c)^\alpha",
    (WINDOW, OFFSETS, SMOOTHING, MIN_COUNT),
    lambda corpus: {
        "window": 2,
        "offsets": False,
        "smoothing": 0.75,
        "min_count": default_min_count(corpus),
    },
    partial(build, pmi=True),
    check_contexts,
    counting_cost,
)
