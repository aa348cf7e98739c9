"""One store in memory for loaded records and quick results, bounded in bytes."""

import dataclasses
import threading
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

import cachetools
import psutil

from lexiscope.engine.fingerprint import fields_of
from lexiscope.engine.spaces.space import Space

MAX_BYTES = min(max(psutil.virtual_memory().total // 6, 10**9), 4 * 10**9)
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


@cachetools.cached(
    cachetools.LRUCache(MAX_BYTES, _charge),
    key=lambda key, make: key,
    condition=threading.Condition(),
)
def remembered(key: Hashable, make: Callable[[], T]) -> T:
    """`make()`, called once for each key however many threads ask."""
    return make()
