"""What the Language models page shows: rules, subwords, and models of the next word."""

from collections.abc import Sequence

from lexiscope.engine.api import arguments
from lexiscope.engine.flows import expert

__all__ = ["chain"]


def chain(
    rules: str | Sequence[str],
    true: Sequence[str] = (),
    false: Sequence[str] = (),
    *,
    goal: str | None = None,
    forward: bool = False,
) -> expert.Chain:
    """Chain IF-THEN rules, one to a line, back from the goal or `forward` from the facts.

    The result has `reached`, the `question` that it needs answered, and `after(steps)`.
    """
    return expert.chain(
        "\n".join(arguments.strings(rules, "rules")),
        arguments.strings(true, "true"),
        arguments.strings(false, "false"),
        None if goal is None else arguments.instance(goal, str, "goal"),
        arguments.instance(forward, bool, "forward"),
    )
