"""Word2vec trained by gensim, as the reference."""

from typing import Any

import numpy as np

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.errors import Refusal
from lexiscope.engine.progress import Progress
from lexiscope.engine.spaces.method import Settings, vocabulary_size
from lexiscope.engine.spaces.predicted.model import as_space, shared_direction
from lexiscope.engine.spaces.predicted.monitor import Monitor
from lexiscope.engine.spaces.predicted.trainer.schedule import Round, rounds
from lexiscope.engine.spaces.space import Space


def _model(corpus: Corpus, settings: Settings, cbow: bool) -> Any:
    """An untrained model whose rows are in the corpus's order."""
    from gensim.models import Word2Vec

    size = vocabulary_size(corpus, settings["min_count"], at_least=2)
    model = Word2Vec(
        vector_size=settings["dim"],
        window=settings["window"],
        alpha=settings["alpha"],
        sample=min(settings["sample"], 0.999),  # from 1 up, gensim reads it as a count
        workers=settings["threads"],
        seed=settings["seed"],
        min_count=1,
        sorted_vocab=0,
        batch_words=2_000,
        sg=not cbow,
        negative=settings["negative"],
    )
    model.build_vocab_from_freq(
        dict(zip(corpus.words, corpus.counts[:size].tolist(), strict=False))
    )
    return model


def _train(model: Any, corpus: Corpus, settings: Settings, progress: Progress) -> Monitor:
    """Train a round at a time, so that it can be watched and cancelled, and no text is cut off."""
    vectors = model.wv.vectors
    monitor = Monitor(corpus, len(vectors), settings["watch"], vectors.__getitem__, progress)
    random = np.random.default_rng(settings["seed"])
    rate = settings["alpha"]
    for current in rounds(corpus, settings["epochs"], settings["threads"], random):
        model.train(
            _sentences(corpus, current),
            total_words=current.words,
            epochs=1,
            start_alpha=rate * (1 - current.before),
            end_alpha=rate * max(1e-4, 1 - current.after),
        )
        if not np.abs(vectors[:2]).max() < 100:
            raise Refusal(f"Training diverged. Use a learning rate of {rate / 4:.2g} or less.")
        monitor.record(current)
    if settings["threads"] > 1:
        monitor.notes.append("gensim repeats a run exactly only on one thread.")
    return monitor


def _sentences(corpus: Corpus, current: Round) -> list[list[str]]:
    sentences = []
    for start, end, first in current.passages:
        words = [corpus.words[token] for token in corpus.tokens[start:end].tolist()]
        inner = corpus.offsets[first + 1 : np.searchsorted(corpus.offsets, end)] - start
        cuts = inner.tolist()
        sentences += [words[a:b] for a, b in zip([0, *cuts], [*cuts, None], strict=True)]
    return sentences


def gensim_word2vec(corpus: Corpus, settings: Settings, progress: Progress, cbow: bool) -> Space:
    progress(0, "Preparing gensim")
    model = _model(corpus, settings, cbow)
    monitor = _train(model, corpus, settings, progress)
    mean = shared_direction(model.wv.vectors, settings)
    return as_space(corpus, model.wv.vectors, mean, monitor, output=model.syn1neg)
