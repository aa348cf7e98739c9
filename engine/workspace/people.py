"""Whose workspace is whose, what everyone may read, and the limits on a visitor."""

import hashlib
import math
import os
import secrets
import shutil
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.errors import Refusal
from lexiscope.engine.fingerprint import fingerprint
from lexiscope.engine.paths import ASSETS, home
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.workspace.memory import remembered
from lexiscope.engine.workspace.store import Entry, Workspace, bytes_under

OWNER = "owner"
IDLE_DAYS = 14
FREE_DISK_BYTES = 1_000_000_000
MEGABYTE = 1_000_000


@dataclass(frozen=True)
class Limits:
    disk_bytes: float = math.inf
    cache_bytes: int = 4000 * MEGABYTE
    upload_bytes: float = math.inf
    corpus_tokens: float = math.inf
    job_seconds: float = math.inf
    job_bytes: float = math.inf
    jobs: float = math.inf


VISITOR_LIMITS = Limits(
    disk_bytes=500 * MEGABYTE,
    cache_bytes=200 * MEGABYTE,
    upload_bytes=50 * MEGABYTE,
    corpus_tokens=10_000_000,
    job_seconds=600,
    job_bytes=1500 * MEGABYTE,
    jobs=24,
)


def published() -> Workspace:
    """What the owner has published. Its cache holds results that need nothing private."""
    return Workspace(home() / "published")


def samples() -> Workspace:
    return Workspace(home() / "samples")


def sample(key: str) -> Corpus:
    """A sample corpus, read once and then shelved under its key."""
    from lexiscope.engine.corpus.samples import load_sample

    corpus: Corpus = _shipped("corpora", key, lambda: load_sample(key))
    return corpus


def showcase() -> Space:
    """The vectors that ship with the app, shelved so that jobs on them are shared."""
    from lexiscope.engine.spaces.showcase import load_showcase

    edition = fingerprint([path.stat().st_size for path in sorted(ASSETS.glob("showcase/*"))])
    space: Space = _shipped("models", edition, load_showcase)
    return space


def _shipped(shelf: str, name: str, make: Callable[[], Corpus | Space]) -> Any:
    def shelve() -> Entry:
        found = [entry for entry in samples().entries(shelf) if entry.name == name]
        return found[0] if found else samples().save(make(), name)

    return remembered((home(), shelf, name), shelve).load()


def is_public(folder: Path) -> bool:
    return any(folder.is_relative_to(home() / name) for name in ("published", "samples"))


@dataclass(frozen=True)
class Person:
    """The owner, or a visitor named by the hash of their cookie."""

    name: str

    @staticmethod
    def with_cookie(token: str) -> "Person":
        return Person(hashlib.sha256(token.encode()).hexdigest()[:32])

    @property
    def is_owner(self) -> bool:
        return self.name == OWNER

    @property
    def limits(self) -> Limits:
        return Limits() if self.is_owner else VISITOR_LIMITS

    @property
    def workspace(self) -> Workspace:
        owners = Workspace(home()).open()
        return owners if self.is_owner else Workspace(home() / "visitors" / self.name).open()

    def entries(self, shelf: str) -> list[Entry]:
        """Their own items, then the published ones."""
        own = self.workspace.entries(shelf)
        mine = {entry.id for entry in own}
        return own + [entry for entry in published().entries(shelf) if entry.id not in mine]

    def corpus_entry(self, id: str | None) -> Entry | None:
        readable = self.entries("corpora") + samples().entries("corpora")
        return next((entry for entry in readable if entry.id == id), None)

    def check_room(self, more: int = 0) -> None:
        if self.is_owner:
            return
        root = self.workspace.root
        if bytes_under(root) - bytes_under(root / "cache") + more > self.limits.disk_bytes:
            raise Refusal(
                f"A visitor may store {self.limits.disk_bytes / MEGABYTE:.0f} MB. "
                "Delete a corpus or a model under Workspace."
            )
        if shutil.disk_usage(root).free - more < FREE_DISK_BYTES:
            raise Refusal("The server's disk is nearly full. Tell the lecturer.")

    def was_here(self) -> None:
        os.utime(self.workspace.root / "workspace.json")


def owner_key() -> str:
    """The secret that proves a browser is the owner's."""
    path = Workspace(home()).open().root / "owner.key"
    path.touch(mode=0o600)
    if not path.read_text().strip():
        path.write_text(secrets.token_urlsafe(32))
    return path.read_text().strip()


def tidy() -> None:
    """Delete the workspaces of visitors who have stayed away, and everyone's leftovers."""
    owners = Workspace(home()).open()
    for marker in home().glob("visitors/*/workspace.json"):
        if time.time() - marker.stat().st_mtime > IDLE_DAYS * 86_400:
            owners.discard(marker.parent)
        else:
            Workspace(marker.parent).sweep()
    for workspace in (owners, published(), samples()):
        workspace.sweep()
