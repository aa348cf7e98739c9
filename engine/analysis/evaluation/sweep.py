"""Trying a few settings of one method, to see what each second of training buys."""

import math
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import product

from lexiscope.engine.analysis.evaluation.leaderboard import part_of
from lexiscope.engine.analysis.evaluation.question_sets import QuestionSet
from lexiscope.engine.analysis.evaluation.scoring import Score, evaluate
from lexiscope.engine.corpus.corpus import from_texts
from lexiscope.engine.costs import Cost, costs
from lexiscope.engine.errors import Refusal
from lexiscope.engine.progress import Progress, portion, quiet
from lexiscope.engine.spaces.method import Setting, Settings
from lexiscope.engine.spaces.methods import METHODS, build_space
from lexiscope.engine.spaces.predicted.continuing import ADJUSTABLE
from lexiscope.engine.spaces.recipes import Recipe, first_plan, follow, recipe_cost, with_settings

MOST_TRIALS = 16
REHEARSAL_WORDS = 50
RISING = ("min_count", "max_n")  # settings whose lower values are slower, or not allowed


@dataclass(frozen=True)
class Trial:
    chosen: Settings
    seconds: float
    scores: list[Score]


def sweepable(recipe: Recipe) -> dict[str, Setting]:
    """The settings that are numbers, that shape the vectors and that this training may change."""
    return {
        setting.name: setting
        for setting in METHODS[recipe["method"]].method.settings
        if setting.type in (int, float)
        and setting.name not in ("seed", "threads")
        and (recipe["start"] is None or setting.name in ADJUSTABLE)
    }


def suggested_values(setting: Setting, default: float, count: int) -> str:
    """Values up to the default, as a user would type them, so that a first sweep is quick."""
    low = setting.low or 0
    high = setting.high or default
    rising = setting.name in RISING or default <= 2 * low
    if default == 0:  # which turns the setting off
        default = min(high / 4, 100)
    factors = (1, 2, 4)[:count] if rising else (0.1, 0.3, 1)[-count:]
    values = (setting.type(min(max(default * factor, low), high)) for factor in factors)
    return ", ".join(dict.fromkeys(f"{value:.7g}" for value in values))


def parse_values(setting: Setting, text: str) -> list[float]:
    try:
        values = sorted({setting.type(value) for value in re.findall(r"[^\s,;]+", text)})
    except ValueError:
        values = []
    if not values:
        kind = "whole numbers, such as 1, 5, 10" if setting.type is int else "numbers, such as 0.01"
        raise Refusal(f"{setting.label} needs a list of {kind}.")
    return values


def grid(recipe: Recipe, values: dict[str, list[float]]) -> list[Settings]:
    """Every combination of the values. One that cannot be built is refused before any starts."""
    count = math.prod(map(len, values.values()))
    if count > MOST_TRIALS:
        raise Refusal(f"That makes {count} models and a sweep may have {MOST_TRIALS}. Use fewer.")
    combinations = [dict(zip(values, each, strict=True)) for each in product(*values.values())]
    for chosen in combinations:
        first_plan(with_settings(recipe, chosen))
    return combinations


def _cost(
    recipe: Recipe, chosen: Settings, min_count: int, own: Sequence[QuestionSet] = ()
) -> Cost:
    building = recipe_cost(with_settings(recipe, chosen))
    return Cost(building.seconds + 0.5, building.bytes)


@costs(_cost)
def run_trial(
    recipe: Recipe,
    chosen: Settings,
    min_count: int,
    own: Sequence[QuestionSet] = (),
    progress: Progress = quiet,
) -> Trial:
    """Build, time and score one model, on the words that the sweep's highest `min_count` keeps."""
    _rehearse(recipe["method"])
    space = follow(with_settings(recipe, chosen), portion(progress, 0, 0.9))
    kept = len(space) if space.counts is None else int((space.counts >= min_count).sum())
    scores = evaluate(part_of(space, range(kept)), own, progress=portion(progress, 0.9, 1))
    return Trial(chosen, space.seconds, scores)


def _rehearse(method: str) -> None:
    """Build on a scrap of text, so that loading and compiling code is not timed."""
    words = [f"w{number}" for number in range(REHEARSAL_WORDS)]
    with suppress(Refusal):
        build_space(from_texts([" ".join(words[::step]) for step in range(1, 6)]), method)
