"""More training for a model, on new text and new words. The result is a new model."""

import time
from dataclasses import replace

import numpy as np

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.corpus.phrases import join_phrases
from lexiscope.engine.corpus.reading import retokenised
from lexiscope.engine.costs import Cost, costs
from lexiscope.engine.errors import Refusal
from lexiscope.engine.progress import Progress, quiet
from lexiscope.engine.spaces.method import Settings
from lexiscope.engine.spaces.methods import METHODS, building_cost, method_of, plan
from lexiscope.engine.spaces.space import Space, unit_rows

ADJUSTABLE = ("epochs", "alpha", "min_count", "sample", "threads", "seed", "watch")
INHERITED = ("dim", "window", "negative", "phrases", "centre")


def can_continue(space: Space) -> bool:
    method = method_of(space)
    return method is not None and method.resume is not None and "output" in space.arrays


def was_continued(space: Space) -> bool:
    return "continued" in space.info


def continuation_settings(model: Space, corpus: Corpus, chosen: Settings | None = None) -> Settings:
    """The model's own shape, and gentler training than a new model gets, so it forgets less."""
    if not can_continue(model):
        raise Refusal("Only a skip-gram or CBOW model that was trained here can be continued.")
    usual = METHODS[model.method].method.defaults(corpus)
    gentler = {"epochs": min(10, usual["epochs"]), "alpha": usual["alpha"] / 2}
    inherited = {name: model.settings[name] for name in INHERITED}
    settings = usual | gentler | inherited
    chosen = chosen or {}
    fixed = [name for name in settings if name in chosen and name not in ADJUSTABLE]
    changed = [name for name in fixed if chosen[name] != settings[name]]
    if changed:
        raise Refusal(f"A continued model keeps its {', '.join(changed)}.")
    return settings | chosen


def continuation_plan(model: Space, corpus: Corpus, chosen: Settings | None = None) -> Settings:
    return plan(corpus, model.method, continuation_settings(model, corpus, chosen))


def continuing_cost(model: Space, corpus: Corpus, chosen: Settings | None = None) -> Cost:
    """That of a new model on the corpus, with room for both layers of the old words."""
    settings = continuation_settings(model, corpus, chosen)
    new = building_cost(corpus, model.method, settings)
    return Cost(new.seconds, new.bytes + 8 * model.vectors.nbytes)


@costs(continuing_cost)
def continue_training(
    model: Space, corpus: Corpus, chosen: Settings | None = None, progress: Progress = quiet
) -> Space:
    """The new text is cut into words as the model's own was."""
    started = time.perf_counter()
    settings = continuation_plan(model, corpus, chosen)
    resume = METHODS[model.method].method.resume
    assert resume is not None
    progress(0, "Reading the new text")
    text = corpus
    if text.tokeniser != model.tokeniser:
        text = retokenised(text, model.tokeniser)
    if settings["phrases"]:
        text = join_phrases(text)
    return replace(
        resume(model, text, settings, progress),
        method=model.method,
        settings=settings,
        seconds=time.perf_counter() - started,
        corpus_id=corpus.id,
        tokeniser=model.tokeniser,
        parents={"model": model.id},
    )


def is_continuation_of(child: Space, model: Space) -> bool:
    """Whether `model` gives the cosines that `child` recorded for the words that moved.

    This finds the parent of a continued model that does not name one.
    """
    moved = child.info["continued"]["moved"]
    words = [word for word, *_ in moved]
    if not words or model.dim != child.dim or not all(word in model.index for word in words):
        return False
    before = unit_rows(model.dense([model.index[word] for word in words]))
    after = unit_rows(child.dense([child.index[word] for word in words]))
    recorded = [cosine for _, cosine, *_ in moved]
    return np.allclose((before * after).sum(axis=1), recorded, rtol=0, atol=1e-5)
