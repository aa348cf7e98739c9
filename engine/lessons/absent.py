"""What an exhibit shows while its pretrained model is not on this computer."""

from collections.abc import Iterable
from dataclasses import replace

from lexiscope.engine.errors import Refusal
from lexiscope.engine.lessons.exhibit import Outcome
from lexiscope.engine.spaces.transformers.getting import OFFERED


def without(model: str, shown: Outcome, unanswered: Iterable[str]) -> Outcome:
    """What can be `shown` all the same. Each `unanswered` fact says why it is unknown."""
    title = OFFERED[model].title
    missing = Refusal(f"This answer needs {title}, which is not on this computer.")
    return replace(
        shown,
        reading=f"{shown.reading} {title} would show more, but it is not on this computer.",
        facts=shown.facts | dict.fromkeys(unanswered, missing),
        wants_model=model,
    )
