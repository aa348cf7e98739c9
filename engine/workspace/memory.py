"""One store in memory for loaded records and quick results, bounded in bytes."""

import dataclasses
import threading
import time
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

import cachetools
import psutil

from lexiscope.engine.fingerprint import fields_of
from lexiscope.engine.spaces.space import Space

MAX_BYTES = min(max(psutil.virtual_memory().total // 6, 10**9), 4 * 10**9)
LARGE_BYTES = 100e6
IDLE_SECONDS = 1.5
T = TypeVar("T")


def weight(value: Any) -> int:
    """Roughly how many bytes a value holds; long lists are judged by their first item."""
    if hasattr(value, "indptr"):
        return 2 * int(value.data.nbytes)
    if hasattr(value, "nbytes"):
        return int(value.nbytes)
    if hasattr(value, "memory_usage"):
        return int(value.memory_usage().sum())
    if isinstance(value, Space):  # a search leaves it holding its rows at unit length too
        return weight(fields_of(value)) + weight(value.vectors)
    if dataclasses.is_dataclass(value):
        return weight(fields_of(value))
    if isinstance(value, dict):
        return weight(list(value.values()))
    if isinstance(value, list | tuple):
        if len(value) > 50:
            return len(value) * weight(value[0])
        return sum(map(weight, value))
    if isinstance(value, str | bytes):
        return 100 + len(value)
    return 100


def _charge(value: Any) -> int:
    """Every entry costs something, and none so much that it could not be held at all."""
    return min(200_000 + weight(value), MAX_BYTES // 2)


class _Store(cachetools.LRUCache[Hashable, Any]):
    """It also knows when each large entry was last used."""

    def __init__(self) -> None:
        super().__init__(MAX_BYTES, _charge)
        self.last_used: dict[Hashable, float] = {}

    def __getitem__(self, key: Hashable) -> Any:
        value = super().__getitem__(key)
        if key in self.last_used:
            self.last_used[key] = time.monotonic()
        return value

    def __setitem__(self, key: Hashable, value: Any) -> None:
        super().__setitem__(key, value)
        if weight(value) > LARGE_BYTES:
            self.last_used[key] = time.monotonic()

    def __delitem__(self, key: Hashable) -> None:
        super().__delitem__(key)
        self.last_used.pop(key, None)


_STORE = _Store()
_CHANGING = threading.Condition()


@cachetools.cached(_STORE, key=lambda key, make: key, condition=_CHANGING)
def remembered(key: Hashable, make: Callable[[], T]) -> T:
    """`make()`, called once for each key however many threads ask."""
    return make()


def forget_idle() -> None:
    """Make room for a large job. What pages are using stays, so that nothing is read in turns."""
    with _CHANGING:
        for key, last_used in list(_STORE.last_used.items()):
            if time.monotonic() - last_used > IDLE_SECONDS:
                del _STORE[key]
