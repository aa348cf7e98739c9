"""The hall's one SQLite file. It holds students' names, so no export carries it."""

import sqlite3
import threading
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

from lexiscope.engine.errors import Refusal
from lexiscope.engine.paths import home
from lexiscope.engine.workspace.store import Workspace

SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
PRAGMA secure_delete = ON;
CREATE TABLE IF NOT EXISTS stage (id INTEGER PRIMARY KEY, shown BLOB, at REAL);
CREATE TABLE IF NOT EXISTS figures (id INTEGER PRIMARY KEY, stage TEXT, version TEXT, content BLOB);
CREATE TABLE IF NOT EXISTS votes (poll TEXT, visitor TEXT, guess TEXT, PRIMARY KEY (poll, visitor));
CREATE TABLE IF NOT EXISTS closed_polls (poll TEXT PRIMARY KEY);
CREATE TABLE IF NOT EXISTS calls (
    id INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT, prompt TEXT, is_open INTEGER);
CREATE TABLE IF NOT EXISTS replies (
    id INTEGER PRIMARY KEY AUTOINCREMENT, call INTEGER, visitor TEXT, text TEXT, status TEXT,
    at REAL);
CREATE INDEX IF NOT EXISTS replies_by_visitor ON replies (call, visitor);
CREATE TABLE IF NOT EXISTS homework (lesson TEXT PRIMARY KEY, is_open INTEGER);
CREATE TABLE IF NOT EXISTS students (
    lesson TEXT, visitor TEXT, name TEXT, PRIMARY KEY (lesson, visitor));
CREATE TABLE IF NOT EXISTS hand_ins (
    lesson TEXT, visitor TEXT, step INTEGER, question TEXT, guess TEXT, answer TEXT,
    is_right INTEGER, at REAL, PRIMARY KEY (lesson, visitor, step));
"""
UNSHOWABLE = ("Cc", "Cs")  # control characters, and halves of a surrogate pair

_lock = threading.RLock()


@lru_cache(1)
def _connection(root: Path) -> sqlite3.Connection:
    path = Workspace(root).open().folder("hall") / "hall.sqlite3"
    connection = sqlite3.connect(path, check_same_thread=False)
    connection.executescript(SCHEMA)
    return connection


@contextmanager
def database() -> Iterator[sqlite3.Connection]:
    """One thread at a time, so that a check and the write that follows it are one step."""
    try:
        with _lock, _connection(home()) as connection:
            yield connection
    except sqlite3.DatabaseError as problem:
        raise Refusal(
            f"The hall's records cannot be used: {problem}. The lecturer should check the disk, "
            "or move the workspace's hall folder away and restart."
        ) from problem


def erase_deleted() -> None:
    """Deleted rows would otherwise linger in SQLite's log."""
    with database() as db:
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def one_line(text: str, what: str, longest: int) -> str:
    """What someone typed, as one line of a stated length."""
    shown = (" " if unicodedata.category(mark) in UNSHOWABLE else mark for mark in text)
    line = " ".join("".join(shown).split())
    if not line:
        raise Refusal(f"Type {what} first.")
    if len(line) > longest:
        raise Refusal(f"That has {len(line):,} characters. Keep {what} to {longest}.")
    return line
