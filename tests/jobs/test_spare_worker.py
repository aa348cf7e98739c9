"""A worker that ends to give its memory back is replaced before the next job needs one."""

from concurrent.futures import Future
from unittest.mock import Mock

from lexiscope.engine.jobs import pools
from lexiscope.engine.jobs.lanes import Lane


def test_the_next_job_finds_a_worker_that_has_started(monkeypatch):
    workers = []

    def submit(function, *args):
        future = Future()
        future.set_result(args == ("large",))
        return future

    def start_worker(niceness):
        workers.append(Mock(submit=submit))
        return workers[-1]

    monkeypatch.setattr(pools, "lone_worker", start_worker)
    pool = pools.LocalPool()
    pool.start("large", Lane.LARGE)
    assert [worker.shutdown.called for worker in workers] == [True, False]
    pool.start("small", Lane.SMALL)
    assert len(workers) == 2
