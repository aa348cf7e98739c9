"""Getting results: at once from memory, or from a worker while the page shows progress."""

import secrets
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import streamlit as st

from lexiscope.engine.costs import QUICK, cost_of, is_quick
from lexiscope.engine.jobs.job import Ticket, call_key, make_order
from lexiscope.engine.workspace.memory import remembered
from lexiscope.pages.server.services import queue
from lexiscope.pages.shared import address
from lexiscope.pages.shared.text import notice, plain
from lexiscope.pages.shared.visitor import person

T = TypeVar("T")
PATIENCE = 0.35
POLL = 0.5
BRIEF_POLL = 0.2  # for jobs that end so soon that half a second would show
BRIEF_SECONDS = 10


def cached(function: Callable[..., T], *args: Any, **kwargs: Any) -> T:
    """A quick call (well under a second), made here and remembered. Do not change the result."""
    key = call_key(function, args, kwargs)
    result: T = remembered(key, lambda: function(*args, **kwargs))
    return result


def compute(
    label: str, function: Callable[..., T], /, *args: Any, asked: bool = False, **kwargs: Any
) -> T | None:
    """A call made here if its declared cost is small, and otherwise in a worker and cached on disk.

    Until a worker has ended it: progress, and None. A new call under the same label replaces this
    tab's earlier one. It is `asked` if the user pressed a button for it, and then goes first.
    """
    if is_quick(cost_of(function, *args, **kwargs)):
        _drop([ticket for ticket in _requests().get(label, []) if ticket.active])
        return cached(function, *args, **kwargs)
    results = compute_all(label, function, [args], long=False, asked=asked, **kwargs)
    return results[0] if results else None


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
    asked: bool = False,
    **kwargs: Any,
) -> list[T] | None:
    """One job for each tuple of arguments, under one progress bar: sweeps and seed runs."""
    orders = [make_order(person(), function, args, kwargs) for args in calls]
    wanted = {order.key for order in orders}
    earlier = _requests().get(label, [])
    _drop([ticket for ticket in earlier if ticket.key not in wanted])
    tickets = [queue().submit(person(), label, order, long=long, asked=asked) for order in orders]
    _requests()[label] = tickets
    if wanted - {ticket.key for ticket in earlier}:
        _wait_briefly(tickets[-1])
    if any(ticket.active for ticket in tickets):
        watch(tickets)
        return None
    failed = [ticket for ticket in tickets if ticket.problem]
    if failed:
        notice(f"{label}: {failed[0].problem}")
        st.button("Try again", key=f"again-{label}", on_click=_drop, args=(failed,))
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
    return queue().submit(person(), label, order, keep_as=name, long=long)


def saving_jobs() -> list[Ticket]:
    """This person's jobs from `start` that are running, or whose end has not been shown yet."""
    return [ticket for ticket in queue().tickets(person()) if ticket.keep_as is not None]


def watch(tickets: list[Ticket], live: Callable[[dict[str, Any]], None] | None = None) -> None:
    """Progress and a Cancel button; `live` draws the job's latest details. Reruns at the end."""

    # The bar of an earlier page may still be polling, so this one's button has a key of its own.
    key = f"cancel-{secrets.token_hex(8)}"

    @st.fragment(run_every=BRIEF_POLL if _are_brief(tickets) else POLL)
    def bar() -> None:
        if not any(ticket.active for ticket in tickets):
            st.rerun()
        details = progress_row(tickets, key)
        if live:
            live(details)

    bar()


def progress_row(tickets: list[Ticket], key: str) -> dict[str, Any]:
    """One bar for these jobs, with a Cancel button. Returns the details of the one in front."""
    places = {ticket: queue().place(ticket) for ticket in tickets if ticket.active}
    jobs = [ticket.job for ticket in sorted(places, key=places.__getitem__)]
    reports = [job.progress() for job in jobs if job]
    _, stage, details = reports[0] if reports else (1.0, "Finishing", {})
    place = min(places.values(), default=0)
    if place:
        stage = f"number {place} in the queue"
    left = sum(1 - done for done, _, _ in reports)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.progress(1 - left / len(tickets), plain(f"{tickets[0].label}: {stage}"))
        st.button("Cancel", key=key, on_click=_cancel, args=(tickets,))
    return details


def _requests() -> dict[str, list[Ticket]]:
    """What this tab last asked for under each label."""
    found: dict[str, list[Ticket]] = st.session_state.setdefault("requests", {})
    return found


def _are_brief(tickets: list[Ticket]) -> bool:
    """Whether all are at work and will soon be done. A job that a class shares is polled slowly."""
    for ticket in tickets:
        job = ticket.job
        if job is None:
            continue
        cost = job.order.cost
        is_short = cost is not None and cost.seconds < BRIEF_SECONDS
        if not is_short or len(job.tickets) > 1 or queue().place(ticket) > 0:
            return False
    return True


def _wait_briefly(ticket: Ticket) -> None:
    """A job that ends at once needs no progress bar.

    One that is in a queue will not, nor one that fills much memory, and waiting for those would
    hold up the page's next job.
    """
    job = ticket.job
    if job is None or queue().place(ticket) > 0:
        return
    if job.order.cost is None or job.order.cost.bytes <= QUICK.bytes:
        job.ended.wait(PATIENCE)


def _drop(tickets: list[Ticket]) -> None:
    for ticket in tickets:
        if not ticket.outlives_page:
            queue().dismiss(ticket)


def _cancel(tickets: list[Ticket]) -> None:
    for ticket in reversed(tickets):  # the last first, so that none starts in a freed slot
        queue().cancel(ticket)
