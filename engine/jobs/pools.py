"""Where jobs run: worker processes on this machine, or a Dask cluster."""

import os
import threading
from collections.abc import Callable
from concurrent.futures import Executor, Future
from contextlib import suppress
from importlib import import_module
from typing import Any

import loky
import psutil

from lexiscope.engine.errors import Refusal

IDLE_SECONDS = 900


def step_back(niceness: int) -> None:
    """Run behind the app, so that clicks stay quick, and end when the app does."""
    with suppress(psutil.Error):
        psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", niceness))
    app = psutil.Process(os.getppid())

    def follow() -> None:
        app.wait()
        os._exit(1)

    threading.Thread(target=follow, daemon=True).start()


def lone_worker(niceness: int) -> loky.ProcessPoolExecutor:
    return loky.ProcessPoolExecutor(
        1, timeout=IDLE_SECONDS, initializer=step_back, initargs=(niceness,)
    )


class LocalPool(Executor):
    """One executor for each job at work, because a worker's death breaks its whole executor.

    The worker that finished last is used first: it has most imported and compiled already.
    """

    def __init__(self) -> None:
        self._idle: list[loky.ProcessPoolExecutor] = []
        self._all: set[loky.ProcessPoolExecutor] = set()
        self._lock = threading.Lock()

    def long_slots(self) -> int:
        """How many trainings may run at once."""
        return max(1, int(loky.cpu_count()) // 2)

    def prepare(self) -> None:
        """Start a worker before the first job needs it."""
        self.submit(_import, "lexiscope.engine.jobs.worker")

    def submit(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        while True:
            with self._lock:
                worker = self._idle.pop() if self._idle else lone_worker(10)
                self._all.add(worker)
            try:
                future: Future[Any] = worker.submit(function, *args, **kwargs)
            except loky.BrokenProcessPool:
                self._all.discard(worker)
            else:
                future.add_done_callback(lambda _, free=worker: self._idle.append(free))  # type: ignore[misc]
                return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        for worker in list(self._all):
            worker.shutdown(wait, kill_workers=True)


class ClusterPool(Executor):
    """A Dask cluster whose workers see the workspace folder at the same path."""

    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise Refusal('--scheduler needs Dask: pip install ".[cluster]".') from None
        try:
            self._client = Client(address, timeout=10, set_as_default=False)
        except (OSError, ValueError):
            raise Refusal(f"No Dask scheduler answers at {address}.") from None

    def long_slots(self) -> int:
        return max(1, len(self._client.nthreads()))

    def prepare(self) -> None:
        """The cluster's workers are already running."""

    def submit(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        executor = self._client.get_executor(pure=False)
        future: Future[Any] = executor.submit(function, *args, **kwargs)
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._client.close()


def _import(module: str) -> None:
    import_module(module)
