"""Jobs on a Dask cluster on loopback, started as the manual starts it."""

import subprocess
import sys
from contextlib import contextmanager
from dataclasses import replace

import psutil

from lexiscope.engine.jobs.pools import ClusterPool
from lexiscope.engine.jobs.queue import DIED, Queue
from lexiscope.engine.spaces.methods import build_space
from lexiscope.engine.workspace import people
from tests import jobs_fixtures as work
from tests.browser.driver import ROOT, free_port, kill_tree
from tests.jobs_fixtures import FIRST, SECOND, ended, submit, until, worker_of

DASK = [sys.executable, "-m", "dask"]
LOCAL = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@contextmanager
def cluster():
    """A queue on one worker with one thread, and with less memory than a job below takes."""
    port = free_port()
    address = f"tcp://127.0.0.1:{port}"
    commands = [
        ["scheduler", "--port", str(port)],
        ["worker", address, "--nthreads", "1", "--memory-limit", "500MB"],
    ]
    processes = [
        psutil.Popen(
            [*DASK, *command, *LOCAL, "--preload", "lexiscope"], cwd=ROOT, stderr=subprocess.DEVNULL
        )
        for command in commands
    ]
    try:
        until(lambda: any(link.status == "LISTEN" for link in processes[0].net_connections()))
        pool = ClusterPool(address)
        queue = Queue(pool)
        yield queue, processes[1]
        queue.close()
        pool.close()
    finally:
        for process in processes:
            kill_tree(process)


def test_a_dask_cluster_behaves_as_the_local_pool_and_outlives_a_worker(
    corpus, tmp_path, monkeypatch
):
    with cluster() as (queue, nanny):
        gate = tmp_path / "gate"
        training = submit(queue, FIRST, work.wait_for, corpus, str(gate), keep_as="Counted")
        process = worker_of(training)
        assert process in nanny.children(recursive=True)

        beside = submit(queue, SECOND, work.hold_memory, 600_000_000, long=False)
        assert ended(beside).entry.load() == 600_000_000
        doomed = submit(queue, SECOND, work.wait_for, corpus, str(tmp_path / "no"), long=False)
        worker_of(doomed).kill()
        assert ended(doomed).problem == DIED
        with monkeypatch.context() as patch:
            patch.setattr(people, "VISITOR_LIMITS", replace(people.VISITOR_LIMITS, job_bytes=1e6))
            greedy = submit(queue, SECOND, work.wait_for, corpus, str(tmp_path / "x"), long=False)
            assert "1 MB of memory" in ended(greedy).problem
        assert training.active and worker_of(training) == process

        process.parent().kill()
        until(lambda: training.job.progress()[2].get("pid") not in (None, process.pid))
        gate.touch()
        assert ended(training).entry.load().labels == ["b", "a", "c"]
        trained = ended(submit(queue, FIRST, build_space, corpus, "skipgram", keep_as="Trained"))
        assert trained.entry.load().method == "skipgram"
        assert len(FIRST.workspace.entries("models")) == 2
