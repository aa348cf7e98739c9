import subprocess
import sys
import time
from dataclasses import replace

import psutil
import pytest

from lexiscope.engine.corpus.corpus import from_texts
from lexiscope.engine.errors import Refusal
from lexiscope.engine.jobs.job import make_order
from lexiscope.engine.jobs.pools import ClusterPool, LocalPool
from lexiscope.engine.jobs.queue import CANCELLED, DIED, Queue
from lexiscope.engine.workspace import people
from lexiscope.engine.workspace.people import OWNER, Person, published
from tests import jobs_fixtures as work
from tests.browser.driver import ROOT, free_port, kill_tree

OWNERS, FIRST, SECOND = Person(OWNER), Person("a" * 32), Person("b" * 32)


@pytest.fixture(scope="module")
def pool():
    with LocalPool() as workers:
        workers.long_slots = lambda: 1
        yield workers


@pytest.fixture
def queue(pool):
    return Queue(pool)


@pytest.fixture
def corpus():
    return published().save(from_texts(["b a b", "c"]), "Letters").load()


def submit(queue, person, function, *args, keep_as=None, long=True):
    return queue.submit(person, "Job", make_order(person, function, args, {}), keep_as, long)


def until(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def ended(ticket):
    until(lambda: not ticket.active)
    return ticket


def worker_of(ticket):
    return psutil.Process(until(lambda: ticket.job.progress()[2].get("pid")))


def test_a_result_is_computed_once_and_then_read_from_disk(queue, pool, corpus, tmp_path):
    log = tmp_path / "log"
    first = ended(submit(queue, OWNERS, work.count_words, corpus, str(log)))
    again = submit(Queue(pool), OWNERS, work.count_words, corpus, str(log))
    assert again.entry == first.entry
    assert again.entry.load().vectors.tolist() == [[2], [1], [1]]
    assert log.read_text() == "ran\n"


def test_identical_jobs_on_published_data_run_once_and_each_person_keeps_a_copy(
    queue, corpus, tmp_path
):
    gate = tmp_path / "gate"
    tickets = [
        submit(queue, who, work.wait_for, corpus, str(gate), keep_as="Mine")
        for who in (FIRST, SECOND, OWNERS)
    ]
    queue.cancel(tickets.pop())
    gate.touch()
    assert [ended(ticket).entry.name for ticket in tickets] == ["Mine", "Mine"]
    assert [len(who.workspace.entries("models")) for who in (FIRST, SECOND, OWNERS)] == [1, 1, 0]
    assert (tmp_path / "gate.log").read_text() == "ran\n"


def test_results_of_private_data_stay_in_the_private_workspace(queue, tmp_path):
    corpus = FIRST.workspace.save(from_texts(["secret"]), "Diary").load()
    ticket = ended(submit(queue, FIRST, work.count_words, corpus, str(tmp_path / "log")))
    assert ticket.entry.folder.is_relative_to(FIRST.workspace.root)
    assert SECOND.entries("corpora") == [] and published().entries("cache") == []


def test_people_take_turns_and_short_jobs_pass_long_ones(queue, corpus, tmp_path):
    gates = [tmp_path / f"gate{n}" for n in range(4)]
    order = zip((FIRST, FIRST, FIRST, SECOND), gates, strict=True)
    tickets = [submit(queue, who, work.wait_for, corpus, str(gate)) for who, gate in order]
    assert [queue.place(ticket) for ticket in tickets] == [0, 2, 3, 1]
    assert ended(submit(queue, SECOND, work.refuse, long=False)).problem == "Too few words."
    for gate in gates:
        gate.touch()
    assert all(ended(ticket).entry for ticket in tickets)


def test_a_killed_worker_is_reported_and_harms_no_other_job(queue, corpus, tmp_path):
    doomed = submit(queue, OWNERS, work.wait_for, corpus, str(tmp_path / "a"), keep_as="Lost")
    other = submit(
        queue, OWNERS, work.wait_for, corpus, str(tmp_path / "b"), keep_as="Kept", long=False
    )
    worker_of(other)
    worker_of(doomed).kill()
    assert ended(doomed).problem == DIED
    (tmp_path / "b").touch()
    ended(other)
    assert [entry.name for entry in OWNERS.workspace.entries("models")] == ["Kept"]
    assert ended(submit(queue, OWNERS, work.count_words, corpus, str(tmp_path / "log"))).entry


def test_cancel_ends_even_work_that_never_checks(queue):
    ticket = submit(queue, OWNERS, work.ignore_cancelling)
    worker_of(ticket)
    job = ticket.job
    queue.cancel(ticket)
    assert ticket.problem == CANCELLED
    assert job.ended.wait(60)


def test_a_job_that_a_restart_cut_short_is_reported_once(queue, pool, corpus, tmp_path):
    ticket = submit(queue, OWNERS, work.wait_for, corpus, str(tmp_path / "gate"), keep_as="Model")
    assert queue.interrupted(OWNERS) == []
    restarted = Queue(pool)
    assert [restarted.interrupted(OWNERS), restarted.interrupted(OWNERS)] == [["Job"], []]
    queue.cancel(ticket)


@pytest.mark.parametrize(
    ("limit", "message"),
    [({"job_seconds": 0.1}, "may take"), ({"job_bytes": 1e6}, "1 MB of memory")],
)
def test_a_visitors_job_is_stopped_at_its_limit(
    queue, corpus, tmp_path, monkeypatch, limit, message
):
    monkeypatch.setattr(people, "VISITOR_LIMITS", replace(people.VISITOR_LIMITS, **limit))
    assert (
        message in ended(submit(queue, FIRST, work.wait_for, corpus, str(tmp_path / "x"))).problem
    )


@pytest.mark.parametrize(
    ("limit", "message"),
    [
        ({"disk_bytes": 10}, "may store"),
        ({"jobs": 0}, "may queue"),
        ({"corpus_tokens": 2}, "2 words"),
    ],
)
def test_a_visitor_past_a_limit_is_refused_before_any_work(queue, monkeypatch, limit, message):
    corpus = FIRST.workspace.save(from_texts(["one two three"]), "Own").load()
    monkeypatch.setattr(people, "VISITOR_LIMITS", replace(people.VISITOR_LIMITS, **limit))
    with pytest.raises(Refusal, match=message):
        submit(queue, FIRST, work.count_words, corpus, "log", keep_as="Model")


def test_a_dask_cluster_finishes_a_job_whose_worker_is_killed(corpus, tmp_path):
    from lexiscope.engine.spaces.methods import build_space

    port = free_port()
    address, dask = f"tcp://127.0.0.1:{port}", [sys.executable, "-m", "dask"]
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    worker = [*dask, "worker", address, "--nthreads", "1", "--no-nanny", *local]
    commands = [[*dask, "scheduler", "--port", str(port), *local], worker, worker]
    cluster = [psutil.Popen(line, cwd=ROOT, stderr=subprocess.DEVNULL) for line in commands]
    try:
        until(lambda: any(link.status == "LISTEN" for link in cluster[0].net_connections()))
        with ClusterPool(address) as pool:
            until(lambda: pool.long_slots() == 2)
            queue, gate = Queue(pool), tmp_path / "gate"
            ticket = submit(queue, FIRST, work.wait_for, corpus, str(gate), keep_as="Counted")
            victim = worker_of(ticket)
            assert victim.pid in [process.pid for process in cluster[1:]]
            victim.kill()
            gate.touch()
            assert ended(ticket).entry.load().labels == ["b", "a", "c"]
            trained = ended(
                submit(queue, FIRST, build_space, corpus, "skipgram", keep_as="Trained")
            )
            assert trained.entry.load().method == "skipgram"
            assert len(FIRST.workspace.entries("models")) == 2
    finally:
        for process in cluster:
            kill_tree(process)
