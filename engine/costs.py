"""What a call is expected to take, which decides whether the server or a worker makes it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])


@dataclass(frozen=True)
class Cost:
    """Processor seconds on an ordinary laptop, and peak bytes. A factor of three will do."""

    seconds: float
    bytes: float = 0

    def within(self, limit: "Cost") -> bool:
        return self.seconds <= limit.seconds and self.bytes <= limit.bytes


QUICK = Cost(0.3, 100e6)  # the most that the server takes on itself
_ESTIMATES: dict[Callable[..., Any], Callable[..., Cost]] = {}


def costs(estimate: Callable[..., Cost]) -> Callable[[F], F]:
    """Declare a function's cost. `estimate` takes its arguments, less `progress` and `file`."""

    def declare(function: F) -> F:
        _ESTIMATES[function] = estimate
        return function

    return declare


def cost_of(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Cost | None:
    """None if the function declares no cost."""
    if isinstance(function, partial):
        return cost_of(function.func, *function.args, *args, **(function.keywords | kwargs))
    if function not in _ESTIMATES:
        return None
    return _ESTIMATES[function](*args, **kwargs)


def is_quick(cost: Cost | None) -> bool:
    """Work of unknown cost is not."""
    return cost is not None and cost.within(QUICK)
