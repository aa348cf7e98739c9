"""Topics and themes over time, and the documents behind each."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray

from lexiscope.engine.analysis.groups.periods import FEWEST_DOCUMENTS, ORDER
from lexiscope.engine.corpus.arrays import to_arrow
from lexiscope.engine.corpus.corpus import Corpus, count_matrix
from lexiscope.engine.costs import Cost, costs
from lexiscope.engine.errors import Refusal
from lexiscope.engine.flows.groups.concordance import with_metadata
from lexiscope.engine.flows.groups.trends import (
    MOST_LINES,
    Measure,
    Time,
    Trend,
    laid_out,
    trend_of,
)
from lexiscope.engine.spaces.space import Space

if TYPE_CHECKING:
    import pandas as pd

    from lexiscope.engine.flows.themes.result import Themes

OF_WORDS = Measure(100, "% of words")
OF_DOCUMENTS = Measure(100, "% of documents")
USUAL_LINES = 4
OPENING = 200  # characters
PRIOR_WORDS = 20  # added to each document's length, so that one of two words does not come first


def topic_names(space: Space) -> list[str]:
    if "topics" not in space.info or space.features is None:
        raise Refusal("This model has no topics. Train one with the method LDA.")
    return list(space.features)


def _cost(corpus: Corpus, *_: Any) -> Cost:
    return Cost(0.02 + 6e-8 * len(corpus.tokens), 30 * len(corpus.tokens))


@costs(_cost)
def topic_trend(corpus: Corpus, space: Space, topics: Sequence[int], time: Time) -> Trend:
    """`topics` count from 1, and default to the largest. Each word is shared among the topics."""
    names = topic_names(space)
    topics = topics or range(1, min(USUAL_LINES, len(names)) + 1)
    _check_lines(len(topics))
    timeline, time = laid_out(corpus, time)
    words = _topic_words(corpus, space, topics, timeline.offsets)
    amounts = {names[topic - 1]: column for topic, column in zip(topics, words.T, strict=True)}
    return trend_of(corpus, amounts, np.diff(timeline.offsets), timeline, time, OF_WORDS, [])


@costs(_cost)
def topic_documents(corpus: Corpus, space: Space, topic: int, top: int) -> dict[str, Any]:
    """The documents that give most of their words to a topic, and that share of each."""
    words = _topic_words(corpus, space, [topic], corpus.offsets)[:, 0]
    lengths = np.diff(corpus.offsets)
    documents = np.argsort(-words / (lengths + PRIOR_WORDS), kind="stable")[:top]
    documents = documents[words[documents] > 0]
    return {"documents": documents, "share": words[documents] / lengths[documents]}


def documents_table(
    corpus: Corpus, documents: NDArray[np.intp], share: NDArray[np.float64]
) -> "pd.DataFrame":
    """What `topic_documents` found, with each document's metadata and its opening."""
    texts = pc.utf8_slice_codeunits(corpus.texts.take(to_arrow(documents)), 0, OPENING + 1)
    openings = list(map(_opening, texts.to_pylist()))
    table = with_metadata(corpus, documents, {"share": share, "opening": openings})
    return table[[*table.columns.drop("opening"), "opening"]]


def _labels_cost(corpus: Corpus, *_: Any) -> Cost:
    return Cost(2e-6 * len(corpus), 200 * len(corpus))


@costs(_labels_cost)
def theme_trend(corpus: Corpus, labels: list[str], themes: Sequence[str], time: Time) -> Trend:
    """The share of documents in each of the `themes`. `labels` has each document's theme."""
    _check_lines(len(themes))
    timeline, time = laid_out(corpus, time)
    if time.by == ORDER and len(corpus) < FEWEST_DOCUMENTS:
        raise Refusal(f"Without dates, following themes takes {FEWEST_DOCUMENTS} documents.")
    cells = np.array(labels, object)
    amounts = {theme: (cells == theme).astype(np.float64) for theme in themes}
    for theme, amount in amounts.items():
        if not amount.any():
            raise Refusal(f"There is no theme “{theme[:60]}”. Their names are in .names.")
    return trend_of(corpus, amounts, np.ones(len(corpus)), timeline, time, OF_DOCUMENTS, [])


def theme_documents(themes: "Themes", theme: str, top: int) -> "pd.DataFrame":
    """A theme's most typical rows, with only the opening of each text."""
    rows = themes.rows(theme).head(top)
    return rows.assign(text=rows["text"].map(_opening))


def _opening(text: str) -> str:
    return text if len(text) <= OPENING else f"{text[:OPENING]}…"


def _check_lines(count: int) -> None:
    if not 1 <= count <= MOST_LINES:
        raise Refusal(f"Choose from 1 to {MOST_LINES} lines, not {count}.")


def _topic_words(
    corpus: Corpus, space: Space, topics: Sequence[int], offsets: NDArray[np.int64]
) -> NDArray[np.float64]:
    """How many words of each piece (row) belong to each of these topics."""
    count = len(topic_names(space))
    if not all(1 <= topic <= count for topic in topics):
        raise Refusal(f"This model's topics are numbered from 1 to {count}.")
    rows = np.array([space.index.get(word, -1) for word in corpus.words], np.intp)
    if (rows < 0).all():
        raise Refusal("This model knows no word of the corpus. Train LDA on the corpus itself.")
    shares = space.vectors[:, np.array(topics) - 1][rows].astype(np.float64)
    shares[rows < 0] = 0
    words: NDArray[np.float64] = count_matrix(corpus.tokens, offsets, len(corpus.words)) @ shares
    return words
