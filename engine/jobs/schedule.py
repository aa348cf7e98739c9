"""Which waiting job goes next, and which running job gives way."""

from collections import Counter
from itertools import count

from lexiscope.engine.jobs.job import Job
from lexiscope.engine.jobs.lanes import Lane
from lexiscope.engine.workspace.people import Person

WORKER_BYTES = 250e6  # a worker with its libraries loaded


class Schedule:
    def __init__(self) -> None:
        self.waiting: list[Job] = []
        self.running: list[Job] = []
        self._last_turn: dict[Person, int] = {}
        self._turns = count(1)

    def line(self, lane: Lane) -> list[Job]:
        """Asked-for work first. Then everyone's first job before anyone's second, and within
        such a round, whoever was served longest ago."""
        rounds: Counter[tuple[Person, bool]] = Counter()
        ranks = {}
        for job in self.waiting:
            if job.lane is lane:
                person = job.tickets[0].person
                rounds[person, job.asked] += 1
                last_turn = self._last_turn.get(person, 0)
                ranks[job] = (not job.asked, rounds[person, job.asked], last_turn)
        return sorted(ranks, key=ranks.__getitem__)

    def admit(self, lane: Lane, slots: int, memory: float) -> list[Job]:
        """Move jobs in turn from waiting to running while they fit, and return them.

        Together they may need so many bytes of `memory`. One job alone may need more.
        """
        admitted = []
        for job in self.line(lane):
            running = self._running_in(lane)
            if len(running) >= slots:
                break
            if running and sum(map(_bytes_for, [*running, job])) > memory:
                break
            admitted.append(job)
            self.waiting.remove(job)
            self.running.append(job)
            self._last_turn[job.tickets[0].person] = next(self._turns)
        return admitted

    def in_the_way(self, lane: Lane) -> list[Job]:
        """The unasked jobs whose slots asked-for work is waiting for, the latest started first."""
        running = self._running_in(lane)
        wanted = sum(job.asked for job in self.line(lane))
        soon_free = sum(job.stopping for job in running)
        unasked = [job for job in reversed(running) if not job.asked and not job.stopping]
        return unasked[: max(wanted - soon_free, 0)]

    def _running_in(self, lane: Lane) -> list[Job]:
        return [job for job in self.running if job.lane is lane]


def _bytes_for(job: Job) -> float:
    if job.order.cost is None:
        return WORKER_BYTES
    return WORKER_BYTES + job.order.cost.bytes
