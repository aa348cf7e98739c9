"""More training for a word2vec model, on new text and new words. The result is a new model."""

import time
from collections import Counter
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.corpus.phrases import join_phrases
from lexiscope.engine.corpus.reading import retokenised
from lexiscope.engine.errors import Refusal
from lexiscope.engine.progress import Progress, quiet
from lexiscope.engine.spaces.method import Settings
from lexiscope.engine.spaces.methods import METHODS, plan
from lexiscope.engine.spaces.predicted.model import as_space, weights_of
from lexiscope.engine.spaces.space import Space

ADJUSTABLE = ("epochs", "alpha", "min_count", "sample", "threads", "seed", "watch")
INHERITED = ("dim", "window", "negative", "phrases", "centre")
LISTED = 12  # words in the account of what moved


def can_continue(space: Space) -> bool:
    return space.method in ("skipgram", "cbow") and "output" in space.arrays


def continuation_plan(model: Space, corpus: Corpus, chosen: Settings | None = None) -> Settings:
    """The model's own shape, and gentler training than a new model gets, so it forgets less."""
    if not can_continue(model):
        raise Refusal("Only a skip-gram or CBOW model that was trained here can be continued.")
    if fixed := set(chosen or {}) - set(ADJUSTABLE):
        raise Refusal(f"A continued model keeps its {', '.join(sorted(fixed))}.")
    usual = METHODS[model.method].method.defaults(corpus)
    gentler = {"epochs": min(10, usual["epochs"]), "alpha": usual["alpha"] / 2}
    inherited = {name: model.settings[name] for name in INHERITED}
    return plan(corpus, model.method, gentler | inherited | (chosen or {}))


def continue_training(
    model: Space, corpus: Corpus, chosen: Settings | None = None, progress: Progress = quiet
) -> Space:
    """A word that the new text lacks keeps its vector. `info["continued"]` tells what moved."""
    from lexiscope.engine.spaces.predicted.trainer.training import Trainer

    started, settings = time.perf_counter(), continuation_plan(model, corpus, chosen)
    progress(0, "Reading the new text")
    text = corpus if corpus.tokeniser == model.tokeniser else retokenised(corpus, model.tokeniser)
    text = join_phrases(text) if settings["phrases"] else text
    joint, seen = _joint_vocabulary(model, text, settings["min_count"])
    old = np.array([joint.index[label] for label in model.labels])

    trainer = Trainer(joint, seen, settings, cbow=model.method == "cbow")
    inputs, outputs = trainer.start
    trained_inputs, trained_outputs = weights_of(model)
    inputs += trained_inputs.mean(axis=0)  # a new word starts in the middle of the others
    inputs[old], outputs[old] = trained_inputs, trained_outputs
    monitor = trainer.train(progress)

    inputs, outputs = trainer.weights
    space = as_space(joint, inputs, model.arrays["mean"], monitor, output=outputs.copy())
    space.info["continued"] = _what_moved(model, space, old, seen)
    seconds = time.perf_counter() - started
    origin = {"method": model.method, "corpus_id": corpus.id, "tokeniser": model.tokeniser}
    return replace(space, settings=settings, seconds=seconds, **origin)  # type: ignore[arg-type]


def _joint_vocabulary(
    model: Space, text: Corpus, min_count: int
) -> tuple[Corpus, NDArray[np.int64]]:
    """The text renumbered for the model's words and its own, and each one's count in the text."""
    in_text = dict(zip(text.words, text.counts.tolist(), strict=True))
    totals = Counter(dict(zip(model.labels, np.asarray(model.counts).tolist(), strict=True)))
    totals.update({word: n for word, n in in_text.items() if n >= min_count or word in totals})
    kept = [word for word, _ in totals.most_common()]
    words = kept + [word for word in text.words if word not in totals]
    index = {word: row for row, word in enumerate(words)}
    tokens = np.array([index[word] for word in text.words], np.int32)[text.tokens]
    counts = np.array([totals.get(word) or in_text[word] for word in words])
    seen = np.array([in_text.get(word, 0) for word in kept])
    return replace(text, words=words, counts=counts, tokens=tokens), seen


def _what_moved(
    before: Space, after: Space, old: NDArray[np.intp], seen: NDArray[np.int64]
) -> dict[str, Any]:
    """The old words that turned furthest and the commonest new words, with their neighbours."""
    cosines = np.einsum("ij,ij->i", before.unit, after.unit[old])
    furthest = [row for row in np.argsort(cosines)[:LISTED] if seen[old[row]]]
    new = np.setdiff1d(np.arange(len(after)), old)
    moved = [
        [before.labels[row], float(cosines[row]), _nearest(before, row), _nearest(after, old[row])]
        for row in furthest
    ]
    added = [[after.labels[row], int(seen[row]), _nearest(after, row)] for row in new[:LISTED]]
    return {"moved": moved, "added": added, "new": len(new), "met": int((seen[old] > 0).sum())}


def _nearest(space: Space, row: int) -> str:
    order = np.argsort(-(space.unit @ space.unit[row]))[:5]
    return ", ".join(space.labels[other] for other in order[order != row][:4])
