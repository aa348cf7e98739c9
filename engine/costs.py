"""What a call is expected to take, which decides whether the server or a worker makes it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])


@dataclass(frozen=True)
class Cost:
    """Processor seconds on an ordinary laptop, and peak bytes. A factor of three will do."""

    seconds: float
    bytes: float = 0


_ESTIMATES: dict[Callable[..., Any], Callable[..., Cost]] = {}


def costs(estimate: Callable[..., Cost]) -> Callable[[F], F]:
    """Declare a function's cost. `estimate` takes the same arguments, less `progress`."""

    def declare(function: F) -> F:
        _ESTIMATES[function] = estimate
        return function

    return declare


def cost_of(function: Callable[..., Any], *args: Any, **kwargs: Any) -> Cost | None:
    """None if the function declares no cost."""
    if function not in _ESTIMATES:
        return None
    return _ESTIMATES[function](*args, **kwargs)
