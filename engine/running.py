"""How a job of several steps has each one done: here and now, or wherever a page sends it."""

import inspect
from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, Protocol, TypeVar

from lexiscope.engine.progress import Progress, quiet

T = TypeVar("T")


class Runner(Protocol):
    """Gives `function(*args)`. A page's runner caches each step, and sends slow ones to workers."""

    def __call__(self, label: str, function: Callable[..., T], /, *args: Any) -> T: ...


def running_here(progress: Progress = quiet) -> Runner:
    """The runner that just calls each step, with `progress` if the step takes it."""

    def run(label: str, function: Callable[..., T], /, *args: Any) -> T:
        if "progress" in inspect.signature(function).parameters:
            return function(*args, progress=progress)
        return function(*args)

    return run


run_here = running_here()
# For code that cannot be handed a runner: a lesson's exhibit takes only the step's inputs.
current_runner: ContextVar[Runner] = ContextVar("runner", default=run_here)
