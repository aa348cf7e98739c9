"""Running an engine function's steps from the page, which goes on while a worker is at one."""

from collections.abc import Callable
from typing import Any, TypeVar

from lexiscope.pages.shared.computing import compute

T = TypeVar("T")


class Waiting(Exception):
    """A step has no result yet. Its progress, or its problem, is on the page."""


class PageRunner:
    """A step that several results wait for is shown once."""

    def __init__(self) -> None:
        self._waiting: set[str] = set()

    def __call__(self, label: str, function: Callable[..., T], /, *args: Any) -> T:
        if label not in self._waiting:
            result = compute(label, function, *args)
            if result is not None:
                return result
            self._waiting.add(label)
        raise Waiting
