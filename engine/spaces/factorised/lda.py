"""Latent Dirichlet allocation (Blei et al. 2003). A word's vector is its share in each topic."""

from dataclasses import replace

import numpy as np

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.costs import Cost
from lexiscope.engine.progress import Progress
from lexiscope.engine.spaces.factorised.passages import PASSAGE, default_passage, passage_offsets
from lexiscope.engine.spaces.method import (
    DIM,
    EPOCHS,
    MIN_COUNT,
    PHRASES,
    SEED,
    Method,
    Settings,
    by_corpus_size,
    default_min_count,
    frequent_words,
)
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.spaces.vocabulary import CONTENT_ONLY, content_words, has_content_words

TOPICS = replace(
    DIM, label="Topics", help="How many topics to find: one for each dimension.", low=2
)
ALPHA, BETA = 0.1, 0.01  # the priors: a document has few topics, and a topic few words
AVERAGED = 0.25  # the share of the sweeps, at the end, whose counts are averaged
TOPIC_WORDS = 10


def build(corpus: Corpus, settings: Settings, progress: Progress) -> Space:
    progress(0, "Preparing the sampler")
    from lexiscope.engine.spaces.factorised.lda_sampler import sweep

    ids = content_words(corpus, settings)
    topics = settings["dim"]
    sweeps = settings["epochs"]
    rows = np.full(len(corpus.words), -1, np.int32)
    rows[ids] = np.arange(len(ids))
    places = np.flatnonzero(rows[corpus.tokens] >= 0)
    words = rows[corpus.tokens[places]]
    offsets = np.searchsorted(places, passage_offsets(corpus, settings))

    random = np.random.default_rng(settings["seed"])
    assigned = random.integers(topics, size=len(words), dtype=np.int32)
    counts = np.zeros((len(ids), topics), np.int32)
    np.add.at(counts, (words, assigned), np.int32(1))
    mean = np.zeros(counts.shape)
    averaged = max(1, round(AVERAGED * sweeps))
    for done in range(sweeps):
        progress(done / sweeps, "Sorting words into topics")
        sweep(words, offsets, assigned, counts, random.random(len(words), np.float32), ALPHA, BETA)
        if done >= sweeps - averaged:
            mean += counts / averaged
    return _as_space([corpus.words[word] for word in ids.tolist()], corpus.counts[ids], mean)


def _as_space(labels: list[str], counts: np.ndarray, by_topic: np.ndarray) -> Space:
    """From how often each word (row) was put in each topic. The largest topic comes first."""
    by_topic = by_topic[:, np.argsort(-by_topic.sum(axis=0), kind="stable")] + BETA
    sizes = by_topic.sum(axis=0)
    topics = []
    names = []
    for number, (column, size) in enumerate(zip(by_topic.T, sizes, strict=True), 1):
        top = np.argsort(-column, kind="stable")[:TOPIC_WORDS]
        words = [labels[row] for row in top]
        chances = (column[top] / size).tolist()
        topics.append({"share": float(size / sizes.sum()), "words": words, "chances": chances})
        names.append(f"{number}: {', '.join(words[:3])}")
    vectors = (by_topic / by_topic.sum(axis=1, keepdims=True)).astype(np.float32, order="C")
    return Space(labels, vectors, counts=counts, features=names, info={"topics": topics})


def defaults(corpus: Corpus) -> Settings:
    size = len(corpus.tokens)
    return {
        "dim": by_corpus_size(corpus, {0: 2, 2_000: 10, 30_000: 20, 5_000_000: 50}),
        "epochs": int(np.clip(round(4e8 / max(1, size), -1), 60, 300)),
        "min_count": default_min_count(corpus),
        "content_only": has_content_words(corpus),
        "passage": default_passage(corpus),
        "seed": 1,
        "phrases": False,
    }


def check(corpus: Corpus, settings: Settings) -> None:
    content_words(corpus, settings)
    passage_offsets(corpus, settings)


def cost(corpus: Corpus, settings: Settings) -> Cost:
    tokens = len(corpus.tokens)
    topics = settings["dim"]
    return Cost(
        seconds=1 + 5e-10 * tokens * settings["epochs"] * (topics + 40),
        bytes=25 * tokens + 40 * topics * frequent_words(corpus, settings["min_count"]),
    )


LDA = Method(
    "Each document mixes a few topics, and a word is its share in each topic.",
    r"P(z = k) \propto (n_{dk} + \alpha) \, \frac{n_{wk} + \beta}{n_k + V \beta}, "
    r"\quad x_{wk} = P(k \mid w)",
    (TOPICS, EPOCHS, MIN_COUNT, CONTENT_ONLY, PASSAGE, SEED, PHRASES),
    defaults,
    build,
    check,
    cost,
)
