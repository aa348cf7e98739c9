"""One job, as a worker runs it. It talks to the app through files, so it can be on any machine."""

import inspect
import math
import os
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

from lexiscope.engine.costs import Cost
from lexiscope.engine.errors import Refusal
from lexiscope.engine.progress import Cancelled
from lexiscope.engine.workspace.entries import Entry
from lexiscope.engine.workspace.people import MEGABYTE, Limits
from lexiscope.engine.workspace.records import write_json
from lexiscope.engine.workspace.store import Workspace

REPORT_EVERY = 0.2
GRACE_SECONDS = 3
ESTIMATE_ERROR = 3  # a declared cost may be this many times too high
FRESH_BYTES = psutil.Process().memory_info().rss


@dataclass(frozen=True)
class Order:
    """A call, where its result goes, and the folder for its progress and its `stop` file.

    `file` is where the call leaves a download, if it makes one.
    """

    function: Callable[..., Any]
    args: tuple[Any, ...]
    kwargs: dict[str, Any]
    key: str
    destination: Workspace
    folder: Path
    limits: Limits
    cost: Cost | None = None
    file: Path | None = None


def limit_out_of_reach(order: Order) -> str | None:
    """Why a job would certainly be stopped, so that nobody waits to hear it."""
    if order.cost is None:
        return None
    if order.cost.bytes > ESTIMATE_ERROR * order.limits.job_bytes:
        return _too_large(order.limits)
    if order.cost.seconds > ESTIMATE_ERROR * order.limits.job_seconds:
        return _too_slow(order.limits)
    return None


def carry_out(order: Order) -> None:
    finished = threading.Event()
    report = _reporter(order.folder)
    report(0, "Starting")
    threading.Thread(target=_enforce, args=(order, finished), daemon=True).start()
    try:
        args, kwargs = swap_leaves((order.args, order.kwargs), _loaded)
        if "progress" in inspect.signature(order.function).parameters:
            kwargs["progress"] = report
        order.destination.put_in_cache(order.key, order.function(*args, **kwargs))
    except MemoryError:
        raise Refusal("There is not enough memory. Use less text or fewer dimensions.") from None
    finally:
        finished.set()


def swap_leaves(value: Any, swap: Callable[[Any], Any]) -> Any:
    """Nested lists, tuples and dicts, with `swap` applied to everything else in them."""
    if type(value) in (list, tuple):
        return type(value)(swap_leaves(item, swap) for item in value)
    if type(value) is dict:
        return {key: swap_leaves(item, swap) for key, item in value.items()}
    return swap(value)


def _loaded(value: Any) -> Any:
    return value.read() if isinstance(value, Entry) else value


def _reporter(folder: Path) -> Callable[..., None]:
    last = -math.inf
    latest: dict[str, Any] = {}

    def report(done: float, stage: str, /, **details: Any) -> None:
        nonlocal last
        latest.update(details)
        if time.monotonic() - last < REPORT_EVERY:
            return
        last = time.monotonic()
        if (folder / "stop").exists():
            raise Cancelled
        with suppress(Refusal):  # a report that cannot be written must not end the work
            write_json(folder / "progress.json", [float(done), stage, latest], durable=False)

    return report


def _enforce(order: Order, finished: threading.Event) -> None:
    """Stop a job that passes its limits, and end the process if it ignores a forced stop."""
    stop = order.folder / "stop"
    started = time.monotonic()
    # Models that earlier jobs left loaded are not this job's doing.
    inherited = max(0, psutil.Process().memory_info().rss - FRESH_BYTES)
    while not finished.wait(0.25):
        if psutil.Process().memory_info().rss - inherited > order.limits.job_bytes:
            stop.write_text(_too_large(order.limits))
            os._exit(1)
        if time.monotonic() - started > order.limits.job_seconds:
            stop.write_text(_too_slow(order.limits))
        is_forced = stop.exists() and stop.read_text()
        if is_forced and not finished.wait(GRACE_SECONDS):
            os._exit(1)


def _too_large(limits: Limits) -> str:
    return f"A visitor's job may use {limits.job_bytes / MEGABYTE:.0f} MB of memory. Ask for less."


def _too_slow(limits: Limits) -> str:
    return f"A visitor's job may take {limits.job_seconds:.0f} s. Ask for less."
