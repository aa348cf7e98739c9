"""Who goes next, and what happens when a job ends."""

import logging
import shutil
import threading
from collections import Counter
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from typing import Any

import cachetools

from lexiscope.engine.errors import Refusal
from lexiscope.engine.jobs.job import Job, Ticket
from lexiscope.engine.jobs.pools import ClusterPool, LocalPool
from lexiscope.engine.jobs.worker import Order, carry_out
from lexiscope.engine.workspace.people import Limits, Person
from lexiscope.engine.workspace.store import Entry, bytes_under

SHORT_SLOTS = 2
CANCELLED = "Cancelled."
DIED = "Its worker was killed, perhaps for lack of memory. Nothing was saved; try again."
UNFINISHED = "unfinished jobs"


class Queue:
    """People take turns. Long jobs have slots of their own, so a map never waits for a training."""

    def __init__(self, pool: LocalPool | ClusterPool) -> None:
        self.pool = pool
        self._waiting: list[Job] = []
        self._running: list[Job] = []
        self._tickets: cachetools.LRUCache[tuple[Person, str], Ticket] = cachetools.LRUCache(5000)
        self._last_turn: dict[Person, int] = {}
        self._turns = count(1)
        self._lock = threading.RLock()
        self._closer = ThreadPoolExecutor(1)

    def submit(
        self, person: Person, label: str, order: Order, keep_as: str | None, long: bool
    ) -> Ticket:
        """Ask for a result. A failure stands until dismissed, unless it is one to keep."""
        with self._lock:
            known = self._tickets.get((person, order.key))
            if known and (known.active or (known.problem and keep_as is None)):
                known.keep_as = known.keep_as or keep_as
                return known
            ticket = Ticket(person, label, order.key, keep_as)
            entry = order.destination.cached(order.key)
            if entry and keep_as is None:
                ticket.entry = entry
                return ticket
            self._admit(person, keep_as is not None)
            self._tickets[person, order.key] = ticket
            if entry:
                self._deliver(ticket, entry)
                return ticket
            ticket.job = self._same_job(order) or self._new_job(order, long)
            ticket.job.tickets.append(ticket)
            self._note_unfinished(ticket)
            self._dispatch()
            return ticket

    def tickets(self, person: Person) -> list[Ticket]:
        with self._lock:
            return [ticket for (holder, _), ticket in self._tickets.items() if holder == person]

    def place(self, ticket: Ticket) -> int:
        """1 for the next to start, and 0 once started."""
        with self._lock:
            line = self._line(bool(ticket.job and ticket.job.long))
            return line.index(ticket.job) + 1 if ticket.job in line else 0

    def cancel(self, ticket: Ticket, force: bool = True) -> None:
        """Give up a ticket. The job stops unless someone else still wants it."""
        with self._lock:
            job = ticket.job
            if job is None or not ticket.active:
                return
            job.tickets.remove(ticket)
            ticket.problem, ticket.job = CANCELLED, None
            self._note_unfinished(ticket)
            if not job.tickets and job in self._waiting:
                self._waiting.remove(job)
            elif not job.tickets:
                with suppress(FileNotFoundError):
                    (job.order.folder / "stop").write_text(CANCELLED if force else "")

    def dismiss(self, ticket: Ticket) -> None:
        self.cancel(ticket, force=False)
        with self._lock:
            self._tickets.pop((ticket.person, ticket.key), None)

    def interrupted(self, person: Person) -> list[str]:
        """The jobs that an earlier run of the app left unfinished. They are reported once."""
        with self._lock:
            noted = person.workspace.note(UNFINISHED, {})
            live = {key: noted[key] for key in noted if (person, key) in self._tickets}
            if live != noted:
                person.workspace.set_note(UNFINISHED, live)
            return [label for key, label in noted.items() if key not in live]

    def _admit(self, person: Person, keeps: bool) -> None:
        if sum(ticket.active for ticket in self.tickets(person)) >= person.limits.jobs:
            raise Refusal(f"A visitor may queue {person.limits.jobs} jobs. Wait for one to end.")
        if keeps:
            person.check_room()

    def _same_job(self, order: Order) -> Job | None:
        for job in self._waiting + self._running:
            if job.tickets and (job.order.key, job.order.destination) == (
                order.key,
                order.destination,
            ):
                return job
        return None

    def _new_job(self, order: Order, long: bool) -> Job:
        self._waiting.append(Job(order, long))
        return self._waiting[-1]

    def _line(self, long: bool) -> list[Job]:
        """Everyone's first job before anyone's second; within a round, the longest unserved."""
        rounds: Counter[Person] = Counter()
        ranks = {}
        for job in self._waiting:
            if job.long == long:
                person = job.tickets[0].person
                rounds[person] += 1
                ranks[job] = (rounds[person], self._last_turn.get(person, 0))
        return sorted(ranks, key=ranks.__getitem__)

    def _dispatch(self) -> None:
        for long, slots in ((True, self.pool.long_slots()), (False, SHORT_SLOTS)):
            free = slots - sum(job.long == long for job in self._running)
            for job in self._line(long)[: max(free, 0)]:
                self._start(job)

    def _start(self, job: Job) -> None:
        self._waiting.remove(job)
        self._running.append(job)
        self._last_turn[job.tickets[0].person] = next(self._turns)
        try:
            job.order.folder.mkdir(parents=True)
            future = self.pool.submit(carry_out, job.order)
        except OSError as problem:
            future = Future()
            future.set_exception(Refusal(f"The job could not start: {problem.strerror}."))
        future.add_done_callback(lambda ended: self._closer.submit(self._close, job, ended))

    def _close(self, job: Job, future: Future[Any]) -> None:
        order = job.order
        with self._lock:
            entry = order.destination.cached(order.key)
            for ticket in job.tickets:
                if entry:
                    self._deliver(ticket, entry)
                else:
                    ticket.problem = _explain(order, future)
                ticket.job = None
                self._note_unfinished(ticket)
            self._running.remove(job)
            job.ended.set()
            self._dispatch()
        shutil.rmtree(order.folder, ignore_errors=True)
        private = job.tickets and job.tickets[0].person.workspace == order.destination
        order.destination.trim_cache((order.limits if private else Limits()).cache_bytes)

    def _deliver(self, ticket: Ticket, entry: Entry) -> None:
        try:
            if ticket.keep_as is not None:
                ticket.person.check_room(bytes_under(entry.folder))
                entry = ticket.person.workspace.keep(entry, ticket.keep_as)
            ticket.entry = entry
        except Refusal as refusal:
            ticket.problem = str(refusal)

    def _note_unfinished(self, ticket: Ticket) -> None:
        if ticket.keep_as is None:
            return
        with suppress(Refusal, OSError):  # a full disk is reported by the job itself
            workspace = ticket.person.workspace
            noted = workspace.note(UNFINISHED, {}) | {ticket.key: ticket.label}
            if not ticket.active:
                del noted[ticket.key]
            workspace.set_note(UNFINISHED, noted)


def _explain(order: Order, future: Future[Any]) -> str:
    stop = order.folder / "stop"
    if stop.exists():
        return stop.read_text() or CANCELLED
    problem = BrokenExecutor() if future.cancelled() else future.exception()
    if isinstance(problem, Refusal):
        return str(problem)
    if isinstance(problem, BrokenExecutor) or type(problem).__name__ == "KilledWorker":
        return DIED
    logging.getLogger(__name__).error("A job failed", exc_info=problem)
    return "It failed unexpectedly. The details are in the terminal that runs Lexiscope."
