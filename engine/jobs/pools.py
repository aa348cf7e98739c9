"""Where jobs run: worker processes on this machine, or on the machines of a Dask cluster."""

import math
import multiprocessing
import os
import signal
import sys
import threading
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import Any

import cachetools
import loky
import psutil
import pyarrow as pa

from lexiscope.engine.errors import Refusal
from lexiscope.engine.jobs.lanes import Lane
from lexiscope.engine.jobs.worker import Order, carry_out

IDLE_SECONDS = 900
JOB_NICENESS = 10
LANE_SHARE = 0.2  # of the machine's memory
IDLE_BYTES = 500e6  # a worker that holds more after its job is not kept
# loky restarts a worker that has grown by 300 MB, which would unload its pretrained models.
ROOM_FOR_MODELS = {"LOKY_MAX_MEMORY_LEAK_SIZE": "2.5e9"}


def lone_worker(niceness: int, idle_seconds: float = IDLE_SECONDS) -> loky.ProcessPoolExecutor:
    return loky.ProcessPoolExecutor(
        1,
        timeout=idle_seconds,
        initializer=_set_up_worker,
        initargs=(niceness,),
        env=ROOM_FOR_MODELS,
    )


def _set_up_worker(niceness: int) -> None:
    """Run behind the app, so that clicks stay quick. Leave Ctrl+C to it, and end when it does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(psutil.Error):
        psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", niceness))
    app = psutil.Process(os.getppid())

    def follow() -> None:
        app.wait()
        os._exit(1)

    threading.Thread(target=follow, daemon=True).start()


def _work(order: Order) -> bool:
    """Carry out an order. True if this worker should then end, to give its memory back."""
    carry_out(order)
    pa.default_memory_pool().release_unused()
    has_models = "torch" in sys.modules  # those take long to load again
    return not has_models and psutil.Process().memory_info().rss > IDLE_BYTES


def _wait_for_work() -> bool:
    """Like `_work`, for a worker that is only being started."""
    return False


class LocalPool:
    """One executor for each job at work, because a worker's death breaks its whole executor.

    The worker that finished last is used first: it has most imported and compiled already.
    """

    def __init__(self) -> None:
        self.lane_bytes: float = LANE_SHARE * psutil.virtual_memory().total
        self._idle: list[loky.ProcessPoolExecutor] = []
        self._all: set[loky.ProcessPoolExecutor] = set()
        self._lock = threading.Lock()
        self._is_closed = False

    def training_slots(self) -> int:
        return max(1, int(loky.cpu_count()) // 2)

    def prepare(self) -> None:
        """Start a worker before the first job needs it."""
        self._submit(_wait_for_work)

    def start(self, order: Order, lane: Lane) -> Future[Any]:
        return self._submit(_work, order)

    def close(self) -> None:
        self._is_closed = True
        for worker in list(self._all):
            worker.shutdown(kill_workers=True)

    def _submit(self, function: Callable[..., Any], *args: Any) -> Future[Any]:
        with self._lock:
            worker = self._idle.pop() if self._idle else lone_worker(JOB_NICENESS)
            self._all.add(worker)
        try:
            future: Future[Any] = worker.submit(function, *args)
        except loky.BrokenProcessPool:
            self._all.discard(worker)
            return self._submit(function, *args)
        future.add_done_callback(lambda ended: self._release(worker, ended))
        return future

    def _release(self, worker: loky.ProcessPoolExecutor, ended: Future[Any]) -> None:
        if not ended.cancelled() and ended.exception() is None and ended.result():
            self._all.discard(worker)
            worker.shutdown(wait=False)
            if not self._idle and not self._is_closed:
                self.prepare()
        else:
            self._idle.append(worker)


class ClusterPool:
    """A Dask cluster whose workers see the workspace folder at the same path.

    Each worker hands its jobs to a local pool of its own. So a job has a process to itself, and
    neither the worker's threads nor its share of memory limit it.
    """

    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise Refusal('--scheduler needs Dask: pip install ".[cluster]".') from None
        try:
            self._client = Client(address, timeout=10, set_as_default=False)
        except (OSError, ValueError):
            raise Refusal(f"No Dask scheduler answers at {address}.") from None
        self.lane_bytes = math.inf  # its slots are spread over machines
        self._placed: list[tuple[str | None, Lane, Future[Any]]] = []

    def training_slots(self) -> int:
        return max(1, len(self._client.nthreads()))

    def prepare(self) -> None:
        """The cluster's workers are already running."""

    def start(self, order: Order, lane: Lane) -> Future[Any]:
        worker = self._least_busy(lane)
        placement = {"workers": [worker], "allow_other_workers": True} if worker else {}
        executor = self._client.get_executor(pure=False, **placement)
        future: Future[Any] = executor.submit(_hand_to_local_pool, order, lane)
        self._placed.append((worker, lane, future))
        return future

    def close(self) -> None:
        self._client.close()

    def _least_busy(self, lane: Lane) -> str | None:
        self._placed = [placed for placed in self._placed if not placed[-1].done()]
        jobs = Counter(worker for worker, _, _ in self._placed)
        in_lane = Counter(worker for worker, used, _ in self._placed if used is lane)
        workers: list[str] = list(self._client.nthreads())
        return min(workers, key=lambda worker: (in_lane[worker], jobs[worker]), default=None)


def _hand_to_local_pool(order: Order, lane: Lane) -> None:
    from distributed import secede

    secede()  # gives the worker's thread back, so that a map can start beside a training
    _pool_of_dask_worker().start(order, lane).result()


@cachetools.cached({}, condition=threading.Condition())
def _pool_of_dask_worker() -> LocalPool:
    multiprocessing.current_process().daemon = False  # a daemon may not start processes
    return LocalPool()
