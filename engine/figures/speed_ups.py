"""Word2vec's three speed-ups: phrases, subsampling and the distribution of negatives."""

from collections.abc import Mapping, Sequence

import numpy as np
import plotly.graph_objects as go
from numpy.typing import NDArray

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.corpus.phrases import Phrase
from lexiscope.engine.figures.bars_and_curves import HEIGHT, bars, line, named_dots, plot
from lexiscope.engine.figures.theme import GREY
from lexiscope.engine.spaces.predicted.trainer.sampling import (
    keep_probability,
    negative_distribution,
)

PHRASES_SHOWN = 12
WORDS_NAMED = 6


def phrase_bars(phrases: Sequence[Phrase], height: int = HEIGHT) -> go.Figure:
    shown = phrases[:PHRASES_SHOWN]
    counts = {"Times seen": [phrase.count for phrase in shown]}
    return bars([phrase.word for phrase in shown], counts, height=height)


def keep_curve(shares: Mapping[str, float], sample: float, height: int = HEIGHT) -> go.Figure:
    """The chance of being kept against a word's share of the text, with some shares named."""
    named = np.array(list(shares.values()))
    z = np.geomspace(min(named.min(), sample or 1) / 2, min(1, 4 * named.max()), 200)
    kept = keep_probability(named, sample)
    labels = [f"{name}: {chance:.3f}" for name, chance in zip(shares, kept, strict=True)]
    drawn = plot(
        line(z, keep_probability(z, sample)),
        named_dots(named, kept, labels),
        x="Share of the text, z",
        y="Chance of being kept",
        height=height,
    )
    return drawn.update_layout(
        margin={"r": 90}, xaxis={"type": "log", "dtick": 1}, yaxis={"range": [0, 1.1]}
    )


def named_shares(corpus: Corpus, sample: float) -> dict[str, float]:
    """The shares of a few words that lie well apart on the keep curve, from the commonest down."""
    shares = corpus.counts / corpus.counts.sum()
    kept = keep_probability(shares, sample)
    levels = np.linspace(kept[0], kept[-1], WORDS_NAMED)
    rows = np.searchsorted(kept, levels).clip(max=len(kept) - 1)
    return {corpus.words[row]: float(shares[row]) for row in rows}


def share_kept(corpus: Corpus, sample: float) -> float:
    """How much of the text survives subsampling, on average."""
    shares = corpus.counts / corpus.counts.sum()
    return float(shares @ keep_probability(shares, sample))


def noise_curve(corpus: Corpus, power: float, height: int = HEIGHT) -> go.Figure:
    """Each word's chance of being a negative, beside its plain share of the text."""
    share, chance = (negative_distribution(corpus.counts, p) for p in (1, power))
    rows, named = _spread(len(share), 300), _spread(len(share), WORDS_NAMED - 1)
    labels = [f"{corpus.words[row][:16]} ×{chance[row] / share[row]:.2g}" for row in named]
    drawn = plot(
        line(rows + 1, share[rows]).update(name="count", showlegend=True, line_color=GREY),
        line(rows + 1, chance[rows]).update(name=f"count<sup>{power:g}</sup>", showlegend=True),
        named_dots(named + 1, chance[named], labels),
        x="Rank of the word",
        y="Chance of being drawn",
        height=height,
    )
    logarithmic = {"type": "log", "dtick": 1}
    return drawn.update_layout(
        margin={"r": 110}, xaxis=logarithmic, yaxis=logarithmic | {"exponentformat": "power"}
    )


def _spread(size: int, count: int) -> NDArray[np.intp]:
    return np.unique(np.geomspace(1, size, count).round().astype(np.intp)) - 1
