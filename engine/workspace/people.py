"""Whose workspace is whose, what everyone may read, and the limits on a visitor."""

import hashlib
import math
import os
import secrets
import shutil
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from lexiscope.engine.corpus.corpus import Corpus
from lexiscope.engine.corpus.tokeniser import FIRST_RULES, Tokeniser
from lexiscope.engine.errors import Refusal
from lexiscope.engine.files import refusing_failure
from lexiscope.engine.fingerprint import fingerprint
from lexiscope.engine.paths import ROOT, home
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.workspace.entries import Entry
from lexiscope.engine.workspace.store import Workspace, bytes_under

OWNER = "owner"
IDLE_DAYS = 14
FREE_DISK_BYTES = 1_000_000_000
MEGABYTE = 1_000_000
SHORTEST_KEY = 16
SAMPLES_OF_FORMAT_1 = {
    "c3ab5783bc96d396783bc7fd": "costs",
    "89e7ef2485ad478af253197e": "wbs",
    "9d2b5abb110628127f3e6417": "seattle",
    "3ef037019b8ac82eb1326ab7": "news",
    "db7502db561b2597dca35cad": "wikipedia",
    "f0905ea460a35c3322c4b9d5": "sotu",
    "7408d2ad56d2fc2faeb88efd": "synthetic",
}
_SHELVING: dict[str, threading.Lock] = defaultdict(threading.Lock)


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
    corpus: Corpus = _sample_entry(key).load()
    return corpus


def sample_key(corpus_id: str | None) -> str | None:
    """The key for which `sample` gives this corpus, found without reading any."""
    from lexiscope.engine.corpus.samples import SAMPLES

    entry = Entry.at(samples().root / "corpora" / str(corpus_id))
    if entry and entry.name in SAMPLES and entry.edition == _sample_edition(entry.name):
        return entry.name
    return None


def are_editions(one_id: str | None, other_id: str) -> bool:
    """Whether two ids are of one corpus. A sample's id changes with its reader."""
    if one_id == other_id:
        return True
    key = _sample_of_any_edition(one_id)
    return key is not None and key == _sample_of_any_edition(other_id)


def _sample_of_any_edition(corpus_id: str | None) -> str | None:
    if corpus_id in SAMPLES_OF_FORMAT_1:
        return SAMPLES_OF_FORMAT_1[corpus_id]
    entry = Entry.at(samples().root / "corpora" / str(corpus_id))
    return entry.name if entry else None


def showcase() -> Space:
    """The vectors that ship with the app, shelved so that jobs on them are shared."""
    from lexiscope.engine.spaces.showcase import load_showcase

    edition = _hash_of_files("assets/showcase/*", "engine/spaces/showcase.py")
    space: Space = _shipped("models", "showcase", edition, load_showcase).load()
    return space


def _sample_entry(key: str) -> Entry:
    from lexiscope.engine.corpus.samples import load_sample

    return _shipped("corpora", key, _sample_edition(key), lambda: load_sample(key))


def _sample_of_format_1(id: str) -> Entry:
    """A sample as it was read when a model of format 1 was trained on it."""
    from lexiscope.engine.corpus.samples import load_sample

    key = SAMPLES_OF_FORMAT_1[id]

    def read() -> Corpus:
        corpus = load_sample(key, Tokeniser(rules=FIRST_RULES))
        vars(corpus)["id"] = id
        return corpus

    return _shipped("corpora", key, id, read)


def _sample_edition(key: str) -> str:
    """Changes with a sample's reader, its source and the tokeniser."""
    from lexiscope.engine.corpus.samples import SAMPLES

    files = _hash_of_files("engine/corpus/**/*.py", "assets/samples/*")
    return fingerprint(key, SAMPLES[key].read, files, _sample_packages())


@cache
def _sample_packages() -> list[str]:
    from importlib.metadata import version

    return [version(name) for name in ("gensim", "sotu", "icu4py")]


@cache
def _hash_of_files(*patterns: str) -> str:
    paths = sorted(path for pattern in patterns for path in ROOT.glob(pattern))
    return fingerprint([path.read_bytes() for path in paths])


def _shipped(shelf: str, name: str, edition: str, make: Callable[[], Corpus | Space]) -> Entry:
    """Made anew if it is damaged. Earlier editions stay, for the models that came from them."""

    def find() -> Entry | None:
        return next((entry for entry in samples().entries(shelf) if entry.edition == edition), None)

    if entry := find():
        return entry
    with _SHELVING[name]:
        if entry := find():
            return entry
        return samples().save_under_its_id(make(), name).update(name=name, edition=edition)


def is_public(folder: Path) -> bool:
    return any(folder.is_relative_to(home() / name) for name in ("published", "samples"))


@dataclass(frozen=True)
class Person:
    """The owner, or a visitor named by the hash of their cookie.

    `folder` is the owner's workspace, where that is not the usual one.
    """

    name: str
    folder: Path | None = None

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
        owners = Workspace(self.folder or home()).open()
        return owners if self.is_owner else Workspace(owners.root / "visitors" / self.name).open()

    @property
    def published(self) -> Workspace:
        return Workspace((self.folder or home()) / "published")

    def entries(self, shelf: str) -> list[Entry]:
        """Their own items, then the published ones."""
        own = self.workspace.entries(shelf)
        mine = {entry.id for entry in own}
        return own + [entry for entry in self.published.entries(shelf) if entry.id not in mine]

    def corpus_entry(self, id: str | None) -> Entry | None:
        if id is None:
            return None
        shipped = Workspace((self.folder or home()) / "samples")
        for entry in self.entries("corpora") + shipped.entries("corpora"):
            if entry.id == id:
                return entry
        return _sample_of_format_1(id) if id in SAMPLES_OF_FORMAT_1 else None

    def check_room(self, more: int = 0) -> None:
        if self.is_owner:
            return
        root = self.workspace.root
        passing = [root / "cache", *root.glob("drafts/download-*")]
        if bytes_under(root) - sum(map(bytes_under, passing)) + more > self.limits.disk_bytes:
            raise Refusal(
                f"A visitor may store {self.limits.disk_bytes / MEGABYTE:.0f} MB. "
                "Delete a corpus or a model under Workspace."
            )
        if shutil.disk_usage(root).free - more < FREE_DISK_BYTES:
            raise Refusal("The server's disk is nearly full. Tell the lecturer.")

    def was_here(self) -> None:
        with suppress(OSError):  # a page opens even where nothing can be written
            os.utime(self.workspace.root / "workspace.json")


def owner_key() -> str:
    """The secret that proves a browser is the owner's."""
    path = Workspace(home()).open().root / "owner.key"
    with refusing_failure():
        path.touch(mode=0o600)
        key = path.read_text("ascii", errors="ignore").strip()
        if len(key) < SHORTEST_KEY:  # new, or cut so short that it could be guessed
            key = secrets.token_urlsafe(32)
            path.write_text(key)
    return key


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
