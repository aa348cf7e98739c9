"""A job is a call to an engine function, whose result is cached under the hash of the call."""

import secrets
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.errors import Refusal
from lexiscope.engine.fingerprint import Identified, fingerprint
from lexiscope.engine.jobs.worker import Order, swap_leaves
from lexiscope.engine.paths import ROOT
from lexiscope.engine.workspace.people import Person, is_public, published
from lexiscope.engine.workspace.records import FOLDERS, read_json
from lexiscope.engine.workspace.store import Entry, Workspace


@cache
def _engine_stamp() -> str:
    """Changes with the source, so that an upgrade never meets an older version's results."""
    return fingerprint([path.read_bytes() for path in sorted(ROOT.glob("engine/**/*.py"))])


def call_key(function: Callable[..., Any], args: Any, kwargs: Any) -> str:
    return fingerprint(_engine_stamp(), function.__module__, function.__qualname__, args, kwargs)


def make_order(
    person: Person, function: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]
) -> Order:
    """Stored arguments travel as their address. A call on public data alone is shared by all."""
    origins: list[bool] = []

    def address(value: Any) -> Any:
        if value is None or isinstance(value, str | int | float):
            return value
        if not isinstance(value, Identified):
            origins.append(False)
            return value
        folder = FOLDERS.get(value)
        public = folder is not None and is_public(folder)
        origins.append(public)
        allowed = person.limits.corpus_tokens
        if isinstance(value, Corpus) and not public and len(value.tokens) > allowed:
            raise Refusal(f"A visitor's corpus may have {allowed:,} words. Use part of it.")
        return (folder and Entry.at(folder)) or value

    key = call_key(function, args, kwargs)
    args, kwargs = swap_leaves((args, kwargs), address)
    destination: Workspace = published() if origins and all(origins) else person.workspace
    folder = destination.root / "drafts" / f"job-{secrets.token_hex(8)}"
    return Order(function, args, kwargs, key, destination, folder, person.limits)


@dataclass(eq=False)
class Job:
    """One run of an order, for everyone who holds a ticket to it."""

    order: Order
    long: bool
    tickets: list["Ticket"] = field(default_factory=list)
    ended: threading.Event = field(default_factory=threading.Event)

    def progress(self) -> tuple[float, str, dict[str, Any]]:
        done, stage, details = read_json(self.order.folder / "progress.json", [0, "Starting", {}])
        return min(max(done, 0.0), 1.0), stage, details


@dataclass(eq=False)
class Ticket:
    """One person's interest in a job. It ends with an `entry` or with a `problem`."""

    person: Person
    label: str
    key: str
    keep_as: str | None = None
    job: Job | None = None
    entry: Entry | None = None
    problem: str | None = None

    @property
    def active(self) -> bool:
        return self.entry is None and self.problem is None
