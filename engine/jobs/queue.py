"""Taking orders, starting them in turn, and what happens when a job ends."""

import logging
import shutil
import threading
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from dataclasses import replace
from typing import Any

import cachetools

from lexiscope.engine.errors import Refusal
from lexiscope.engine.files import cause_of
from lexiscope.engine.jobs import unfinished
from lexiscope.engine.jobs.job import Job, Ticket, job_folder
from lexiscope.engine.jobs.lanes import LARGE_SLOTS, SMALL_SLOTS, Lane, lane_for
from lexiscope.engine.jobs.pools import ClusterPool, LocalPool
from lexiscope.engine.jobs.running import Run
from lexiscope.engine.jobs.schedule import Schedule
from lexiscope.engine.jobs.worker import Order, limit_out_of_reach
from lexiscope.engine.workspace.entries import Entry
from lexiscope.engine.workspace.memory import LARGE_BYTES, forget_idle
from lexiscope.engine.workspace.people import Limits, Person, published
from lexiscope.engine.workspace.store import bytes_under

CANCELLED = "Cancelled."
DIED = "Its worker was killed, perhaps for lack of memory. Nothing was saved; try again."


class Queue:
    def __init__(self, pool: LocalPool | ClusterPool) -> None:
        self.pool = pool
        self.run = Run()
        self._schedule = Schedule()
        self._tickets: cachetools.LRUCache[tuple[Person, str], Ticket] = cachetools.LRUCache(5000)
        self._lock = threading.RLock()
        self._finisher = ThreadPoolExecutor(1)
        self._closed = False

    def submit(
        self,
        person: Person,
        label: str,
        order: Order,
        keep_as: str | None = None,
        long: bool = False,
        asked: bool = False,
    ) -> Ticket:
        """Ask for a result. A failure stands until dismissed, unless it is one to keep."""
        ticket = Ticket(person, label, order.key, keep_as, file=order.file)
        ticket.asked = asked or ticket.outlives_page
        with self._lock:
            known = self._tickets.get((person, order.key))
            if known and known.active:
                self._join(known, ticket)
                return known
            if known and known.problem and keep_as is None:
                return known
            entry = order.destination.cached(order.key)
            if entry and keep_as is None:
                ticket.entry = entry
                return ticket
            self._check_allowance(ticket)
            self._tickets[person, order.key] = ticket
            if entry:
                self._deliver(ticket, entry)
                return ticket
            ticket.problem = limit_out_of_reach(order)
            if ticket.active:
                ticket.job = self._job_for(order, long)
                ticket.job.tickets.append(ticket)
                unfinished.mark(self.run, ticket)
                self._dispatch()
            return ticket

    def tickets(self, person: Person) -> list[Ticket]:
        with self._lock:
            return [ticket for (holder, _), ticket in self._tickets.items() if holder == person]

    def place(self, ticket: Ticket) -> int:
        """1 for the next to start, and 0 once started."""
        with self._lock:
            if ticket.job is None or ticket.job in self._schedule.running:
                return 0
            return self._schedule.line(ticket.job.lane).index(ticket.job) + 1

    def cancel(self, ticket: Ticket, force: bool = True) -> None:
        """Give up a ticket. The job stops unless someone else still wants it."""
        with self._lock:
            job = ticket.job
            if job is None:
                return
            job.tickets.remove(ticket)
            ticket.problem = CANCELLED
            ticket.job = None
            unfinished.unmark(self.run, ticket)
            if job.tickets:
                return
            if job in self._schedule.waiting:
                self._schedule.waiting.remove(job)
            elif force or job.lane is not Lane.SMALL:
                job.stop(CANCELLED)
            elif not job.giving_way:
                job.stop("")  # ending its worker would cost more than letting a small job finish

    def dismiss(self, ticket: Ticket) -> None:
        with self._lock:
            self.cancel(ticket, force=False)
            unfinished.unmark(self.run, ticket)
            self._tickets.pop((ticket.person, ticket.key), None)

    def close(self) -> None:
        """Stop all work as the app stops. The next app reports what was left unfinished."""
        with self._lock:
            self._closed = True
            for job in self._schedule.running:
                job.stop(CANCELLED)
            self.run.end()

    def _join(self, known: Ticket, again: Ticket) -> None:
        """Work that a page began may be asked for later."""
        if again.keep_as is not None and known.keep_as is None:
            known.keep_as = again.keep_as
            known.label = again.label
            unfinished.mark(self.run, known)
        if again.asked and not known.asked:
            known.asked = True
            self._dispatch()

    def _check_allowance(self, ticket: Ticket) -> None:
        """What pages started is counted apart, so it never keeps out what is asked for."""
        person = ticket.person
        alike = [held for held in self.tickets(person) if held.asked == ticket.asked]
        if sum(held.active for held in alike) >= person.limits.jobs:
            raise Refusal(
                f"A visitor may queue {person.limits.jobs} jobs. "
                "Wait for one to end, or cancel some under Jobs."
            )
        if ticket.keep_as is not None:
            person.check_room()

    def _job_for(self, order: Order, long: bool) -> Job:
        for job in self._schedule.waiting + self._schedule.running:
            is_same = job.order.key == order.key and job.order.destination == order.destination
            if is_same and job.tickets:
                return job
        job = Job(order, lane_for(order.cost, long))
        self._schedule.waiting.append(job)
        return job

    def _dispatch(self) -> None:
        if self._closed:
            return
        trainings = self.pool.training_slots()
        slots = {
            Lane.TRAINING: trainings,
            Lane.LONG_TRAINING: trainings,
            Lane.LARGE: LARGE_SLOTS,
            Lane.SMALL: SMALL_SLOTS,
        }
        for lane in Lane:
            for job in self._schedule.admit(lane, slots[lane], self.pool.lane_bytes):
                self._start(job)
            for job in self._schedule.in_the_way(lane):
                job.giving_way = True
                job.stop(CANCELLED)

    def _start(self, job: Job) -> None:
        if job.order.cost is not None and job.order.cost.bytes > LARGE_BYTES:
            forget_idle()
        try:
            job.order.folder.mkdir(parents=True)
            future = self.pool.start(job.order, job.lane)
        except OSError as problem:
            future = Future()
            future.set_exception(Refusal(f"The job could not start: {cause_of(problem)}."))
        future.add_done_callback(lambda ended: self._ended(job, ended))

    def _ended(self, job: Job, future: Future[Any]) -> None:
        if not self._closed:
            self._finisher.submit(self._finish, job, future)

    def _finish(self, job: Job, future: Future[Any]) -> None:
        order = job.order
        with self._lock:
            self._schedule.running.remove(job)
            entry = order.destination.cached(order.key)
            if job.giving_way and job.tickets and entry is None:
                job.giving_way = False
                job.order = replace(order, folder=job_folder(order.destination))
                self._schedule.waiting.insert(0, job)
            else:
                for ticket in job.tickets:
                    ticket.job = None
                    if entry:
                        self._deliver(ticket, entry)
                    else:
                        ticket.problem = _explain(order, future)
                job.ended.set()
            self._dispatch()
        shutil.rmtree(order.folder, ignore_errors=True)
        limits = Limits() if order.destination == published() else order.limits
        order.destination.trim_cache(limits.cache_bytes)

    def _deliver(self, ticket: Ticket, entry: Entry) -> None:
        try:
            if ticket.keep_as is not None:
                ticket.person.check_room(bytes_under(entry.folder))
                entry = ticket.person.workspace.keep(entry, ticket.keep_as)
        except Refusal as refusal:
            ticket.problem = str(refusal)
        else:
            unfinished.unmark(self.run, ticket)
            ticket.entry = entry


def _explain(order: Order, future: Future[Any]) -> str:
    stop = order.folder / "stop"
    if stop.exists():
        return stop.read_text() or CANCELLED
    problem = BrokenExecutor() if future.cancelled() else future.exception()
    if isinstance(problem, Refusal):
        return str(problem)
    if isinstance(problem, BrokenExecutor) or type(problem).__name__ == "KilledWorker":
        return DIED
    if isinstance(problem, OSError) and problem.errno:
        return f"It failed: {cause_of(problem)}."
    logging.getLogger(__name__).error("A job failed", exc_info=problem)
    return "It failed unexpectedly. The details are in the terminal that runs Lexiscope."
