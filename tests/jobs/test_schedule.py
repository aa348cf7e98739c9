"""How many jobs start at once, on a machine with more cores than memory."""

from types import SimpleNamespace

import pytest

from lexiscope.engine.costs import Cost
from lexiscope.engine.jobs.job import Job, Ticket
from lexiscope.engine.jobs.lanes import Lane
from lexiscope.engine.jobs.schedule import Schedule
from lexiscope.engine.workspace.people import Person

MEMORY = 2e9


def waiting(*gigabytes):
    """One training for each of so many people. A worker takes 0.25 GB besides."""
    schedule = Schedule()
    for number, size in enumerate(gigabytes):
        ticket = Ticket(Person(f"student{number}"), "Training", str(number))
        order = SimpleNamespace(cost=Cost(5, size * 1e9))
        schedule.waiting.append(Job(order, Lane.TRAINING, [ticket]))
    return schedule


@pytest.mark.parametrize(
    ("gigabytes", "slots", "started"),
    [
        ([0.25] * 8, 8, 4),
        ([0.25] * 8, 3, 3),
        ([5, 0.1], 8, 1),  # alone, a job may need more
        ([0.5, 1.5, 0.1], 8, 1),  # and none is overtaken by a smaller one
    ],
)
def test_jobs_start_in_turn_while_slots_and_memory_last(gigabytes, slots, started):
    schedule = waiting(*gigabytes)
    line = list(schedule.waiting)
    assert schedule.admit(Lane.TRAINING, slots, MEMORY) == line[:started]
    assert schedule.admit(Lane.TRAINING, slots, MEMORY) == []
    schedule.running.clear()
    assert schedule.admit(Lane.TRAINING, slots, MEMORY)[0] is line[started]
