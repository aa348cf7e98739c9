"""A trace as the JSON that the browser's player draws. The player learns nothing itself."""

import base64
import json
from dataclasses import asdict

import numpy as np
from numpy.typing import ArrayLike

from lexiscope.engine.analysis.inside.trace import Trace

LOSS_POINTS = 40


def player_json(trace: Trace, opening: tuple[int, int], *, whole_run: bool = False) -> str:
    """`opening` is the example and the stage shown first. With `whole_run`, a clicker plays it all.

    Each step's numbers lie end to end in `numbers`, as `inside-trace.js` reads them.
    """
    numbers = [
        part
        for step in trace.steps
        for part in (
            (step.rate, step.guess.loss),
            *step.guess[1:],
            step.new_sources.ravel(),
            step.new_targets.ravel(),
        )
    ]
    losses = np.array([step.guess.loss for step in trace.steps])
    stretches = np.array_split(losses, min(LOSS_POINTS, len(losses)))
    return json.dumps(
        {
            **asdict(trace.training),
            "opening": opening,
            "wholeRun": whole_run,
            "words": trace.words,
            "sentences": trace.sentences,
            "keep": trace.keep.tolist(),
            "noise": trace.noise.tolist(),
            "first": trace.first.tolist(),
            "curve": [float(stretch.mean()) for stretch in stretches],
            "steps": [[*s.example, s.sources, s.targets, s.answer] for s in trace.steps],
            "numbers": _packed(np.concatenate(numbers)),
        },
        separators=(",", ":"),
    )


def _packed(numbers: ArrayLike) -> str:
    return base64.b64encode(np.asarray(numbers, "<f4").tobytes()).decode()


def step_rows(trace: Trace) -> list[dict[str, object]]:
    """One row of a table for each step."""
    return [
        {
            "example": number,
            "pass": step.example.epoch + 1,
            "given": " ".join(trace.words[row] for row in step.sources),
            "true word": trace.words[step.targets[step.answer]],
            "compared with": " ".join(
                trace.words[row] for at, row in enumerate(step.targets) if at != step.answer
            ),
            "dot product": step.guess.scores[step.answer],
            "predicted": step.guess.predicted[step.answer],
            "loss": step.guess.loss,
            "rate": step.rate,
        }
        for number, step in enumerate(trace.steps, 1)
    ]
