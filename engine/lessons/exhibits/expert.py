"""An expert system: rules that feed each other."""

from typing import Literal

from lexiscope.engine.analysis.expert.chaining import PROVED
from lexiscope.engine.analysis.expert.rules import facts_in
from lexiscope.engine.flows.expert import chain
from lexiscope.engine.lessons.exhibit import Lines, Outcome


def chaining(
    rules: Lines, facts: str, direction: Literal["forward", "backward"] = "forward"
) -> Outcome:
    result = chain(rules.replace(";", "\n"), facts_in(facts), forward=direction == "forward")
    reading = result.summary
    if result.unused:
        reading += f" No rule mentions “{result.unused[0]}”."
    return Outcome(
        {"Chain of rules": result.figure},
        reading,
        {
            "reached": result.reached,
            "asks": result.question or "nothing",
            "rules fired": sum(step.state == PROVED for step in result.steps),
        },
    )
