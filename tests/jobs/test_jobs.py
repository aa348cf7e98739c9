import os
import signal
from dataclasses import replace

import pytest

from lexiscope.engine.corpus.corpus import from_texts
from lexiscope.engine.corpus.tokeniser import Tokeniser
from lexiscope.engine.costs import Cost
from lexiscope.engine.errors import Refusal
from lexiscope.engine.jobs.job import make_order
from lexiscope.engine.jobs.queue import CANCELLED, DIED, Queue
from lexiscope.engine.jobs.running import running_app
from lexiscope.engine.jobs.unfinished import take_interrupted
from lexiscope.engine.workspace import people
from lexiscope.engine.workspace.people import published
from tests import jobs_fixtures as work
from tests.jobs_fixtures import FIRST, OWNERS, SECOND, ended, submit, worker_of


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


def test_a_job_that_ctrl_c_cut_short_is_reported_once_and_not_while_its_app_runs(
    queue, pool, corpus, tmp_path
):
    ticket = submit(queue, OWNERS, work.wait_for, corpus, str(tmp_path / "gate"), keep_as="Model")
    second_app = Queue(pool)
    assert take_interrupted(OWNERS) == []
    second_app.close()
    assert take_interrupted(OWNERS) == []
    if os.name == "posix":
        worker_of(ticket).send_signal(signal.SIGINT)
        assert not ticket.job.ended.wait(0.3)
    queue.close()
    assert [take_interrupted(OWNERS), take_interrupted(OWNERS)] == [["Job"], []]


def test_a_running_app_is_found_until_it_stops(queue):
    assert running_app() is None
    queue.run.announce("http://localhost:8502/")
    assert running_app() == "http://localhost:8502/"
    queue.close()
    assert running_app() is None


def test_asked_work_interrupts_what_a_page_started_which_then_runs_again(queue, corpus, tmp_path):
    gate = tmp_path / "gate"
    unasked = [submit(queue, FIRST, work.wait_for, corpus, str(gate))]
    unasked += [
        submit(queue, FIRST, work.count_words, corpus, str(tmp_path / f"log{n}")) for n in range(7)
    ]
    worker_of(unasked[0])
    asked = submit(queue, FIRST, work.wait_for, corpus, str(tmp_path / "own"), keep_as="Model")
    worker_of(asked)
    assert [queue.place(ticket) for ticket in unasked] == [1, 2, 3, 4, 5, 6, 7, 8]
    (tmp_path / "own").touch()
    gate.touch()
    assert all(ended(ticket).entry for ticket in [asked, *unasked])


def test_asked_work_is_never_interrupted_nor_kept_out_by_unasked_work(
    queue, corpus, tmp_path, monkeypatch
):
    monkeypatch.setattr(people, "VISITOR_LIMITS", replace(people.VISITOR_LIMITS, jobs=2))
    gates = [str(tmp_path / name) for name in "abcd"]
    first = submit(queue, FIRST, work.wait_for, corpus, gates[0], keep_as="First")
    unasked = [submit(queue, FIRST, work.wait_for, corpus, gate) for gate in gates[1:3]]
    second = submit(queue, FIRST, work.wait_for, corpus, gates[3], keep_as="Second")
    assert [queue.place(ticket) for ticket in [first, second, *unasked]] == [0, 1, 2, 3]
    assert not first.job.giving_way


@pytest.mark.parametrize("long", [False, True])
def test_large_jobs_leave_the_slots_for_small_ones_free(queue, corpus, tmp_path, long):
    large = []
    for name in "abc":
        order = make_order(FIRST, work.wait_for, (corpus, str(tmp_path / name)), {})
        large.append(queue.submit(FIRST, "Large", replace(order, cost=Cost(300)), long=long))
    assert [queue.place(ticket) for ticket in large] == [0, 1, 2]
    assert ended(submit(queue, SECOND, work.refuse, long=long)).problem == "Too few words."


@pytest.mark.parametrize(("cost", "message"), [(Cost(1e4), "600 s"), (Cost(1, 1e10), "1500 MB")])
def test_work_far_beyond_a_visitors_limits_is_refused_without_starting(queue, cost, message):
    order = replace(make_order(FIRST, work.refuse, (), {}), cost=cost)
    assert message in queue.submit(FIRST, "Job", order).problem


def test_a_record_of_settings_does_not_make_a_job_on_published_data_private(corpus):
    def destination(*args):
        return make_order(FIRST, work.refuse, (corpus, *args), {}).destination

    assert destination(Tokeniser()) == published()
    assert destination(from_texts(["secret"])) == FIRST.workspace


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
