"""Can I trust this neighbour? Train again, and count how often it is still one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from lexiscope.engine.analysis.similarity.neighbours import neighbours
from lexiscope.engine.costs import Cost, costs
from lexiscope.engine.errors import Refusal
from lexiscope.engine.progress import Progress, quiet
from lexiscope.engine.spaces.recipes import Recipe, Step, follow, recipe_cost
from lexiscope.engine.spaces.space import Space

DEEPEST = 100  # a neighbour further down than this has no rank


@dataclass(frozen=True)
class Standing:
    """A word's place among the neighbours in each run, and in how many it is within the top."""

    word: str
    ranks: list[int | None]
    held: int


def _cost(recipe: Recipe, run: int, resample: bool = False) -> Cost:
    return recipe_cost(recipe)


@costs(_cost)
def retrain(recipe: Recipe, run: int, resample: bool = False, progress: Progress = quiet) -> Space:
    """The same model from other seeds, counting `run` from 1.

    `resample` also draws the documents again with replacement (Antoniak and Mimno 2018), which is
    the only thing that can shake a counted space.
    """
    steps = [_shaken(step, run, resample) for step in recipe["steps"]]
    space = follow(Recipe(method=recipe["method"], start=recipe["start"], steps=steps), progress)
    return replace(space, arrays={}, features=None)


def _shaken(step: Step, run: int, resample: bool) -> Step:
    corpus = step["corpus"]
    settings = step["settings"]
    if "seed" in settings:
        settings = settings | {"seed": (settings["seed"] + run) % 2**31}
    if resample:
        if len(corpus) < 2:
            raise Refusal("One document cannot be resampled. Read the corpus by paragraph.")
        corpus = corpus.select(np.random.default_rng(run).integers(len(corpus), size=len(corpus)))
    return Step(corpus=corpus, settings=settings)


def standings(
    space: Space, row: int, runs: Sequence[Space], top: int = 10
) -> tuple[list[Standing], list[Standing]]:
    """How the word's neighbours fare in the runs, and the others that most of the runs prefer."""
    places = [_places(run, space.labels[row]) for run in runs]

    def standing(word: str) -> Standing:
        ranks = [place.get(word) for place in places]
        return Standing(word, ranks, sum(rank is not None and rank <= top for rank in ranks))

    own = [space.labels[other] for other, _ in neighbours(space, row, top)]
    rivals = dict.fromkeys(word for place in places for word in place if word not in own)
    missed = [found for found in map(standing, rivals) if 2 * found.held > len(runs)]
    return list(map(standing, own)), sorted(missed, key=lambda found: -found.held)


def _places(space: Space, word: str) -> dict[str, int]:
    near = neighbours(space, space.index[word], DEEPEST) if word in space.index else []
    return {space.labels[row]: rank for rank, (row, _) in enumerate(near, 1)}
