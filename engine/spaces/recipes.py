"""How a model was made, step by step, so that it can be made again in the same way."""

from typing import TypedDict

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.costs import Cost
from lexiscope.engine.errors import Refusal
from lexiscope.engine.progress import Progress, portion, quiet
from lexiscope.engine.spaces.method import Settings
from lexiscope.engine.spaces.methods import build_space, building_cost, method_of, plan
from lexiscope.engine.spaces.predicted.continuing import (
    continuation_plan,
    continue_training,
    was_continued,
)
from lexiscope.engine.spaces.space import Space

# A model, then the one that it was continued from, and so on; each with its corpus if at hand.
Lineage = list[tuple[Space, Corpus | None]]


class Step(TypedDict):
    corpus: Corpus
    settings: Settings


class Recipe(TypedDict):
    """The first step continues `start`, or without one builds a new model. The others go on."""

    method: str
    start: Space | None
    steps: list[Step]


def new_recipe(corpus: Corpus, method: str, settings: Settings | None = None) -> Recipe:
    return Recipe(method=method, start=None, steps=[Step(corpus=corpus, settings=settings or {})])


def why_not_retrainable(lineage: Lineage) -> str | None:
    """What is missing to repeat a model's last training; None if nothing is."""
    space, corpus = lineage[0]
    if method_of(space) is None:
        return "it was read from a file, and not trained here"
    if space.corpus_id is None:
        return "it came without the text that it was trained on"
    if corpus is None:
        return "its corpus has been deleted, or was not published with it"
    if was_continued(space) and len(lineage) == 1:
        return "the model that it was continued from has been deleted, or was not published with it"
    return None


def recipe_of(lineage: Lineage, name: str = "This model", since: str | None = None) -> Recipe:
    """Every step that can be repeated, or those after the ancestor whose id is `since`.

    An ancestor that cannot be made again becomes the `start` too.
    """
    reason = why_not_retrainable(lineage)
    if reason is not None:
        raise Refusal(f"{name} cannot be trained again: {reason}. Choose another model.")
    steps: list[Step] = []
    start = None
    for age, (space, corpus) in enumerate(lineage):
        if space.id == since or corpus is None or why_not_retrainable(lineage[age:]):
            start = space
            break
        steps.insert(0, Step(corpus=corpus, settings=space.settings))
    return Recipe(method=lineage[0][0].method, start=start, steps=steps)


def last_step_of(lineage: Lineage, name: str = "This model") -> Recipe:
    """A model's last training alone, from the stored model that it continued, if any."""
    return recipe_of(lineage, name, since=lineage[1][0].id if len(lineage) > 1 else None)


def common_ancestor(first: Lineage, second: Lineage) -> str | None:
    """The id of the latest model that both are, or were continued from."""
    ids = {space.id for space, _ in second}
    return next((space.id for space, _ in first if space.id in ids), None)


def with_settings(recipe: Recipe, chosen: Settings) -> Recipe:
    """The recipe with some settings of its last step changed."""
    *earlier, last = recipe["steps"]
    changed = Step(corpus=last["corpus"], settings=last["settings"] | chosen)
    return Recipe(method=recipe["method"], start=recipe["start"], steps=[*earlier, changed])


def first_plan(recipe: Recipe) -> Settings:
    """Every setting of the first step. Refuses quickly."""
    step = recipe["steps"][0]
    if recipe["start"] is None:
        return plan(step["corpus"], recipe["method"], step["settings"])
    return continuation_plan(recipe["start"], step["corpus"], step["settings"])


def recipe_cost(recipe: Recipe) -> Cost:
    each = [
        building_cost(step["corpus"], recipe["method"], step["settings"])
        for step in recipe["steps"]
    ]
    return Cost(sum(cost.seconds for cost in each), sum(cost.bytes for cost in each))


def follow(recipe: Recipe, progress: Progress = quiet) -> Space:
    space = recipe["start"]
    count = len(recipe["steps"])
    for done, step in enumerate(recipe["steps"]):
        share = portion(progress, done / count, (done + 1) / count)
        if space is None:
            space = build_space(step["corpus"], recipe["method"], step["settings"], share)
        else:
            space = continue_training(space, step["corpus"], step["settings"], share)
    assert space is not None
    return space
