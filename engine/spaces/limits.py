"""What this machine can do: its cores, and whether a result will fit in its memory."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import psutil

from lexiscope.engine.errors import Refusal

CORES = min(4, psutil.cpu_count() or 1)
Item = TypeVar("Item")
Result = TypeVar("Result")


def in_parallel(
    function: Callable[[Item], Result], items: Iterable[Item], threads: int = CORES
) -> Iterator[Result]:
    """`map` on several threads, for NumPy, SciPy and Numba work that frees the interpreter."""
    if threads == 1:
        yield from map(function, items)
        return
    with ThreadPoolExecutor(threads) as pool:
        yield from pool.map(function, items)


def free_memory() -> int:
    return int(psutil.virtual_memory().available)


def check_memory(needed: Callable[[dict], float], settings: dict) -> None:
    """Refuse settings whose `needed` bytes are not free, and name a setting that would fit."""
    free = free_memory()
    if needed(settings) <= free:
        return
    problem = (
        f"These settings need about {needed(settings) / 1e9:.1f} GB of memory "
        f"and {free / 1e9:.1f} GB is free."
    )
    remedies = []
    for name, phrase, factor in (
        ("ngrams", "terms of at most {} words", 0.7),
        ("window", "a window of {}", 0.5),
        ("dim", "{} dimensions", 0.5),
        ("min_count", "a minimum count of {}", 2),
    ):
        value = int(settings.get(name, 0) * factor)
        while 1 <= value <= 10**6:
            if needed(settings | {name: value}) <= free:
                remedies.append(phrase.format(value))
                break
            value = int(value * factor)
    raise Refusal(f"{problem} Use {' or '.join(remedies) or 'part of the corpus'}.")
