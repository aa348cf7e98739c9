"""What a job leaves loaded in its worker stays there, and is not charged to the next job."""

from dataclasses import replace

import pytest

from lexiscope.engine.jobs.pools import LocalPool
from lexiscope.engine.jobs.queue import Queue
from lexiscope.engine.workspace import people
from tests import jobs_fixtures as work
from tests.jobs_fixtures import FIRST, OWNERS, ended, submit


@pytest.mark.slow
@pytest.mark.parametrize(("is_model", "expected"), [(True, [1, 2, 3]), (False, [1, 2, 1])])
def test_a_worker_keeps_its_models_and_gives_other_memory_back(monkeypatch, is_model, expected):
    monkeypatch.setattr(people, "VISITOR_LIMITS", replace(people.VISITOR_LIMITS, job_bytes=400e6))
    pool = LocalPool()
    queue = Queue(pool)
    try:
        kept = [
            ended(submit(queue, who, work.keep_loaded, size, is_model)).entry.load()
            for who, size in [(OWNERS, 1), (OWNERS, 500_000_000), (FIRST, 2)]
        ]
    finally:
        queue.close()
        pool.close()
    assert kept == expected
