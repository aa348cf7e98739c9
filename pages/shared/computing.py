"""Getting results: at once from memory, or from a worker while the page shows progress."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import streamlit as st

from lexiscope.engine.costs import Cost, cost_of
from lexiscope.engine.jobs.job import Ticket, call_key, make_order
from lexiscope.engine.workspace.memory import remembered
from lexiscope.pages.server.services import queue
from lexiscope.pages.shared import address
from lexiscope.pages.shared.text import notice, plain
from lexiscope.pages.shared.visitor import person

T = TypeVar("T")
PATIENCE = 0.35
POLL = 0.5
QUICK = Cost(0.3, 100e6)  # the most that the server takes on itself


def cached(function: Callable[..., T], *args: Any, **kwargs: Any) -> T:
    """A quick call (well under a second), made here and remembered. Do not change the result."""
    key = call_key(function, args, kwargs)
    result: T = remembered(key, lambda: function(*args, **kwargs))
    return result


def compute(label: str, function: Callable[..., T], *args: Any, **kwargs: Any) -> T | None:
    """A slow call, made in a worker and cached on disk. Until it ends: progress, and None.

    A new call under the same label replaces this tab's earlier one.
    """
    cost = cost_of(function, *args, **kwargs)
    if cost is not None and cost.seconds <= QUICK.seconds and cost.bytes <= QUICK.bytes:
        return cached(function, *args, **kwargs)
    results = compute_all(label, function, [args], long=False, **kwargs)
    return results and results[0]  # type: ignore[return-value]


def require(label: str, function: Callable[..., T], *args: Any, **kwargs: Any) -> T:
    """Like `compute`, but the page stops here until the result is ready."""
    result = compute(label, function, *args, **kwargs)
    if result is None:
        address.stop()
    return result


def compute_all(
    label: str,
    function: Callable[..., T],
    calls: Sequence[tuple[Any, ...]],
    long: bool = True,
    **kwargs: Any,
) -> list[T] | None:
    """One job for each tuple of arguments, under one progress bar: sweeps and seed runs."""
    who, jobs = person(), queue()
    orders = [make_order(who, function, args, kwargs) for args in calls]
    wanted = {order.key for order in orders}
    asked = st.session_state.setdefault("asked", {})
    for stale in asked.get(label, []):
        if stale.key not in wanted and stale.keep_as is None:
            jobs.dismiss(stale)
    known = {ticket.key for ticket in asked.get(label, [])}
    tickets = asked[label] = [jobs.submit(who, label, order, None, long) for order in orders]
    if wanted - known and (job := tickets[-1].job):
        job.ended.wait(PATIENCE)
    if any(ticket.active for ticket in tickets):
        watch(tickets)
        return None
    if failed := [ticket for ticket in tickets if ticket.problem]:
        notice(f"{label}: {failed[0].problem}")
        st.button("Try again", key=f"again-{label}", on_click=_each, args=(jobs.dismiss, failed))
        return None
    return [ticket.entry.load() for ticket in tickets if ticket.entry]


def start(
    label: str,
    name: str,
    function: Callable[..., Any],
    *args: Any,
    long: bool = True,
    **kwargs: Any,
) -> Ticket:
    """Begin a job whose corpus or model is saved as `name`, even if the tab is closed.

    Every page shows its progress, and selects the result when it is ready.
    """
    order = make_order(person(), function, args, kwargs)
    return queue().submit(person(), label, order, name, long)


def saving_jobs() -> list[Ticket]:
    """This person's jobs from `start` that are running, or whose end has not been shown yet."""
    return [ticket for ticket in queue().tickets(person()) if ticket.keep_as is not None]


def watch(tickets: list[Ticket], live: Callable[[dict[str, Any]], None] | None = None) -> None:
    """Progress and a Cancel button; `live` draws the job's latest details. Reruns at the end."""

    @st.fragment(run_every=POLL)
    def bar() -> None:
        active = [ticket for ticket in tickets if ticket.active]
        if not active:
            st.rerun()
        reports = [job.progress() for ticket in active if (job := ticket.job)] or [(1, "", {})]
        done = (len(tickets) - len(active) + sum(report[0] for report in reports)) / len(tickets)
        place = min(map(queue().place, active))
        stage = f"number {place} in the queue" if place else reports[0][1]
        with st.container(horizontal=True, vertical_alignment="bottom"):
            st.progress(min(done, 1.0), plain(f"{tickets[0].label}: {stage}"))
            key = f"cancel-{tickets[0].label}-{tickets[0].key}"
            st.button("Cancel", key=key, on_click=_each, args=(queue().cancel, active))
        if live:
            live(reports[0][2])

    bar()


def _each(action: Callable[[Ticket], None], tickets: list[Ticket]) -> None:
    for ticket in tickets:
        action(ticket)
