"""Skip-gram and CBOW with negative sampling (Mikolov et al. 2013)."""

from functools import partial

import numpy as np

from lexiscope.engine.corpus.corpus import Corpus, from_texts
from lexiscope.engine.progress import Progress, quiet
from lexiscope.engine.spaces.method import Method, Settings, vocabulary_size
from lexiscope.engine.spaces.predicted.model import as_space, shared_direction, weights_of
from lexiscope.engine.spaces.predicted.new_text import joint_vocabulary, what_moved
from lexiscope.engine.spaces.predicted.reference import gensim_word2vec
from lexiscope.engine.spaces.predicted.settings import (
    COMMON,
    NEGATIVE,
    TRAINER,
    check_fit,
    common_defaults,
    default_epochs,
    training_cost,
)
from lexiscope.engine.spaces.space import Space


def defaults(corpus: Corpus, cbow: bool) -> Settings:
    return common_defaults(corpus) | {
        "epochs": default_epochs(corpus, 25, 15, 15, 15, 5),
        "alpha": 0.05 if cbow else 0.025,
        "centre": not cbow,
        "negative": 10,
        "trainer": "lexiscope",
    }


def build(corpus: Corpus, settings: Settings, progress: Progress, cbow: bool) -> Space:
    if settings["trainer"] == "gensim":
        return gensim_word2vec(corpus, settings, progress, cbow)
    progress(0, "Preparing the trainer")
    from lexiscope.engine.spaces.predicted.trainer.training import Trainer

    size = vocabulary_size(corpus, settings["min_count"], at_least=2)
    trainer = Trainer(corpus, corpus.counts[:size], settings, cbow)
    monitor = trainer.train(progress)
    inputs, outputs = trainer.weights
    mean = shared_direction(inputs, settings)
    space = as_space(corpus, inputs, mean, monitor, output=outputs.copy())
    space.info["operations"] = trainer.operations
    return space


def resume(model: Space, text: Corpus, settings: Settings, progress: Progress, cbow: bool) -> Space:
    """A word that the new text lacks keeps its vector. `info["continued"]` tells what moved."""
    from lexiscope.engine.spaces.predicted.trainer.training import Trainer

    joint, seen = joint_vocabulary(model, text, settings["min_count"])
    old_rows = np.array([joint.index[label] for label in model.labels])

    trainer = Trainer(joint, seen, settings, cbow)
    inputs, outputs = trainer.weights
    trained_inputs, trained_outputs = weights_of(model)
    inputs += trained_inputs.mean(axis=0)  # a new word starts in the middle of the others
    inputs[old_rows] = trained_inputs
    outputs[old_rows] = trained_outputs
    monitor = trainer.train(progress)

    inputs, outputs = trainer.weights
    space = as_space(joint, inputs, model.arrays["mean"], monitor, output=outputs.copy())
    space.info["continued"] = what_moved(model, space, old_rows, seen)
    return space


def warm_up() -> None:
    """Compile the trainer, or load it from Numba's cache, so that a first run starts at once."""
    corpus = from_texts(["warm up"])
    build(corpus, defaults(corpus, cbow=False) | {"epochs": 1}, quiet, cbow=False)


SKIPGRAM = Method(
    "Each word learns to tell the words around it from words drawn at random.",
    r"L = -\log \sigma(u_o \cdot v_c) - \sum_{k=1}^{K} \log \sigma(-u_{n_k} \cdot v_c)",
    (*COMMON, NEGATIVE, TRAINER),
    partial(defaults, cbow=False),
    partial(build, cbow=False),
    check_fit,
    training_cost,
    resume=partial(resume, cbow=False),
)
CBOW = Method(
    "The mean of the words around a gap learns to tell the missing word from random ones.",
    r"L = -\log \sigma(u_c \cdot h) - \sum_{k=1}^{K} \log \sigma(-u_{n_k} \cdot h), "
    r"\quad h = \frac{1}{|C|} \sum_{o \in C} v_o",
    (*COMMON, NEGATIVE, TRAINER),
    partial(defaults, cbow=True),
    partial(build, cbow=True),
    check_fit,
    training_cost,
    resume=partial(resume, cbow=True),
)
