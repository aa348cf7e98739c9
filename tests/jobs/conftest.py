import pytest

from lexiscope.engine.corpus.corpus import from_texts
from lexiscope.engine.jobs.pools import LocalPool
from lexiscope.engine.jobs.queue import Queue
from lexiscope.engine.workspace.people import published


@pytest.fixture(scope="session")
def pool():
    workers = LocalPool()
    workers.training_slots = lambda: 1
    yield workers
    workers.close()


@pytest.fixture
def queue(pool):
    opened = Queue(pool)
    yield opened
    opened.close()


@pytest.fixture
def corpus():
    return published().save(from_texts(["b a b", "c"]), "Letters").load()
