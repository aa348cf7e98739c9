"""A marker file for each job whose result is awaited, so that a stop of the app is reported."""

from contextlib import suppress
from pathlib import Path

from lexiscope.engine.jobs.job import Ticket
from lexiscope.engine.jobs.running import Run, is_running
from lexiscope.engine.workspace.people import Person

FOLDER = "unfinished"


def mark(run: Run, ticket: Ticket) -> None:
    if ticket.outlives_page:
        with suppress(OSError):  # a full disk is reported by the job itself
            ticket.person.workspace.folder(FOLDER)
            _marker(run, ticket).write_text(ticket.label, "utf-8", "replace")


def unmark(run: Run, ticket: Ticket) -> None:
    if ticket.outlives_page:
        with suppress(OSError):
            _marker(run, ticket).unlink()


def take_interrupted(person: Person) -> list[str]:
    """The labels of the jobs whose app has stopped. Each is given once."""
    labels = []
    for marker in sorted(person.workspace.root.glob(f"{FOLDER}/*")):
        if not is_running(marker.stem):
            with suppress(OSError):
                label = marker.read_text("utf-8", "replace")
                marker.unlink()
                labels.append(label or "A job")
    return labels


def _marker(run: Run, ticket: Ticket) -> Path:
    return ticket.person.workspace.root / FOLDER / f"{run.id}.{ticket.key}"
