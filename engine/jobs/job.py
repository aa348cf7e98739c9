"""A job is a call to an engine function, whose result is cached under the hash of the call."""

import secrets
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, is_dataclass
from functools import cache
from pathlib import Path
from typing import Any

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.costs import cost_of
from lexiscope.engine.errors import Refusal
from lexiscope.engine.fingerprint import Identified, fields_of, fingerprint
from lexiscope.engine.jobs.lanes import Lane
from lexiscope.engine.jobs.worker import Order, swap_leaves
from lexiscope.engine.paths import ROOT
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.workspace.entries import Entry
from lexiscope.engine.workspace.people import Person, is_public, published
from lexiscope.engine.workspace.records import FOLDERS, read_json
from lexiscope.engine.workspace.store import Workspace

SETTING_ITEMS = 20


def call_key(function: Callable[..., Any], args: Any, kwargs: Any) -> str:
    return fingerprint(_source_stamp(), function, args, kwargs)


@cache
def _source_stamp() -> str:
    """Changes with the source, so that an upgrade never meets an older version's results."""
    paths = sorted([*ROOT.glob("engine/**/*.py"), *ROOT.glob("pages/**/*.py")])
    return fingerprint([path.read_bytes() for path in paths])


def make_order(
    person: Person, function: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]
) -> Order:
    """A call on public data alone is shared by all."""
    sent, is_shared = addressed(person, (args, kwargs))
    destination = published() if is_shared else person.workspace
    return Order(
        function,
        args=sent[0],
        kwargs=sent[1],
        key=call_key(function, args, kwargs),
        destination=destination,
        folder=job_folder(destination),
        limits=person.limits,
        cost=cost_of(function, *args, **kwargs),
    )


def addressed(person: Person, arguments: Any) -> tuple[Any, bool]:
    """The arguments with each stored value as its address, and whether all data is public."""
    public: list[bool] = []

    def address(value: Any) -> Any:
        if _is_setting(value):
            return value
        folder = FOLDERS.get(value) if isinstance(value, Identified) else None
        public.append(folder is not None and is_public(folder))
        allowed = person.limits.corpus_tokens
        if isinstance(value, Corpus) and not public[-1] and len(value.tokens) > allowed:
            raise Refusal(f"A visitor's corpus may have {allowed:,} words. Use part of it.")
        if folder is None:
            return value
        return Entry.at(folder) or value

    sent = swap_leaves(arguments, address)
    return sent, bool(public) and all(public)


def _is_setting(value: Any) -> bool:
    """A few numbers and words, alone or in a record, which say how to treat the data."""
    if isinstance(value, Corpus | Space | Person):
        return False
    if isinstance(value, list | tuple | frozenset):
        return len(value) <= SETTING_ITEMS and all(map(_is_setting, value))
    if is_dataclass(value):
        return all(map(_is_setting, fields_of(value).values()))
    return value is None or isinstance(value, str | int | float)


def job_folder(workspace: Workspace) -> Path:
    return workspace.root / "drafts" / f"job-{secrets.token_hex(8)}"


@dataclass(eq=False)
class Job:
    """One run of an order, for everyone who holds a ticket to it.

    A job that is `giving_way` has been told to stop for asked-for work, and will start again.
    """

    order: Order
    lane: Lane
    tickets: list["Ticket"] = field(default_factory=list)
    ended: threading.Event = field(default_factory=threading.Event)
    giving_way: bool = False

    @property
    def asked(self) -> bool:
        return any(ticket.asked for ticket in self.tickets)

    @property
    def stopping(self) -> bool:
        return self.giving_way or not self.tickets

    def progress(self) -> tuple[float, str, dict[str, Any]]:
        done, stage, details = read_json(self.order.folder / "progress.json", [0, "Starting", {}])
        return min(max(done, 0.0), 1.0), stage, details

    def stop(self, reason: str) -> None:
        """With a reason, a worker that does not stop soon is ended. Without one, it is left."""
        with suppress(OSError):
            (self.order.folder / "stop").write_text(reason)


@dataclass(eq=False)
class Ticket:
    """One person's interest in a job. It ends with an `entry` or with a `problem`.

    It is `asked` if they pressed a button for it, and not if a page started it by itself.
    `keep_as` names the corpus or model to save, and `file` is where a download is made.
    """

    person: Person
    label: str
    key: str
    keep_as: str | None = None
    asked: bool = False
    file: Path | None = None
    job: Job | None = None
    entry: Entry | None = None
    problem: str | None = None

    @property
    def active(self) -> bool:
        return self.entry is None and self.problem is None

    @property
    def outlives_page(self) -> bool:
        """Its end is news on whichever page its holder has open."""
        return self.keep_as is not None or self.file is not None
