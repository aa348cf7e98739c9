"""What every page says of this person's jobs: those that are running, and those that ended."""

import streamlit as st

from lexiscope.engine.jobs.job import Ticket
from lexiscope.engine.jobs.unfinished import take_interrupted
from lexiscope.pages.server.services import queue
from lexiscope.pages.shared.computing import progress_row, watch
from lexiscope.pages.shared.downloads import hand_over
from lexiscope.pages.shared.frame.workspace_news import announce_saved
from lexiscope.pages.shared.notices import lasting_notice, withdraw_notice
from lexiscope.pages.shared.pickers import choose
from lexiscope.pages.shared.text import say
from lexiscope.pages.shared.visitor import person

MENU_POLL = 2


def jobs_menu() -> None:
    """Every job of theirs, whichever page started it. Absent while there are none."""
    if _active_jobs():
        with st.popover("Jobs", icon=":material/hourglass_top:", key="jobs menu"):
            _list_jobs()


def show_news(with_trainings: bool) -> None:
    for label in take_interrupted(person()):
        lasting_notice(
            f"{label}: the app was stopped before this finished. Start it again.", topic=label
        )
    for ticket in queue().tickets(person()):
        if not ticket.outlives_page:
            continue
        if ticket.active:
            withdraw_notice(ticket.label)
            if with_trainings or ticket.file:
                watch([ticket])
        else:
            _announce_end(ticket)
            queue().dismiss(ticket)


def _announce_end(ticket: Ticket) -> None:
    if ticket.entry is None:
        lasting_notice(f"{ticket.label}: {ticket.problem}", topic=ticket.label)
    elif ticket.file:
        hand_over(ticket.key, ticket.file.name, ticket.entry.load())
    else:
        choose("corpus" if ticket.entry.shelf == "corpora" else "space", ticket.entry.id)
        announce_saved(ticket.entry, ticket.keep_as)


@st.fragment(run_every=MENU_POLL)
def _list_jobs() -> None:
    groups: dict[str, list[Ticket]] = {}
    for ticket in _active_jobs():
        groups.setdefault(ticket.label, []).append(ticket)
    if not groups:
        say("Everything has finished.", "quiet")
    with st.container(width=480):
        for label, tickets in groups.items():
            progress_row(tickets, key=f"menu-cancel-{label}")


def _active_jobs() -> list[Ticket]:
    return [ticket for ticket in queue().tickets(person()) if ticket.active]
