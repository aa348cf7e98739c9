"""How a flow gets many calls of one function made: here in turn, or side by side by workers."""

from collections.abc import Callable, Sequence
from typing import Any

from lexiscope.engine.progress import Progress, portion, quiet

# Takes a label, a function and the arguments of each call to it, and gives the results in order.
BatchRunner = Callable[[str, Callable[..., Any], Sequence[tuple[Any, ...]]], list[Any]]


def in_turn(progress: Progress = quiet) -> BatchRunner:
    """A runner that makes each call itself. The function must take `progress`."""

    def run(label: str, function: Callable[..., Any], calls: Sequence[tuple]) -> list[Any]:
        def labelled(done: float, stage: str, /, **details: Any) -> None:
            progress(done, label, **details)

        count = len(calls)
        return [
            function(*call, progress=portion(labelled, done / count, (done + 1) / count))
            for done, call in enumerate(calls)
        ]

    return run
