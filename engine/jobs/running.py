"""The apps that are running on this workspace. Each holds a lock, which ends when it does."""

import secrets
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from lexiscope.engine.paths import home
from lexiscope.engine.workspace.store import Workspace


class Run:
    """One app, from its start to its stop."""

    def __init__(self) -> None:
        self.id = secrets.token_hex(8)
        folder = Workspace(home()).open().folder("running")
        for path in folder.glob("*.url"):
            if not is_running(path.stem):
                _remove_files(path)
        self._path = folder / f"{self.id}.lock"
        self._lock = FileLock(self._path, thread_local=False)
        self._lock.acquire()

    def announce(self, url: str) -> None:
        with suppress(OSError):  # on a full disk the app must still open, to delete something
            self._path.with_suffix(".url").write_text(url)

    def end(self) -> None:
        self._lock.release()
        _remove_files(self._path)


def is_running(run_id: str) -> bool:
    path = home() / "running" / f"{run_id}.lock"
    if not path.exists():
        return False
    try:
        with FileLock(path, timeout=0):
            return False
    except Timeout:
        return True


def running_app() -> str | None:
    """The address of an app on this workspace, ending in a slash."""
    for path in home().glob("running/*.url"):
        if is_running(path.stem):
            return path.read_text() or None
    return None


def _remove_files(path: Path) -> None:
    for suffix in (".url", ".lock"):
        with suppress(OSError):
            path.with_suffix(suffix).unlink()
