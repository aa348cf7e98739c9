"""Writes that either finish or leave the old file as it was."""

import errno
import os
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from lexiscope.engine.errors import Refusal

RETRY_SECONDS = (0.01, 0.05, 0.2, 0.5, 1.0, 2.0)
LASTING_ERRORS = (errno.ENOENT, errno.EEXIST, errno.ENOTEMPTY, errno.EISDIR, errno.ENOSPC)


@contextmanager
def atomic_write(path: Path, durable: bool = True) -> Iterator[BinaryIO]:
    """Write beside `path`, then take its place. `durable` also waits for the disk."""
    draft = path.with_name(f".{secrets.token_hex(8)}.part")
    try:
        with draft.open("wb") as file:
            yield file
            if durable and not file.closed:
                file.flush()
                os.fsync(file.fileno())
        move(draft, path)
    except OSError as problem:
        raise Refusal(f"{path.name} could not be written: {cause_of(problem)}.") from problem
    finally:
        with suppress(OSError):
            draft.unlink()


def move(source: Path, target: Path) -> None:
    """Rename, and try again for a while: on Windows a virus scanner holds new files open."""
    for seconds in RETRY_SECONDS:
        try:
            source.replace(target)
            return
        except OSError as problem:
            if problem.errno in LASTING_ERRORS:
                raise
        time.sleep(seconds)
    source.replace(target)


def cause_of(problem: OSError) -> str:
    """Why a write failed, in words."""
    if problem.errno == errno.ENOSPC:
        return f"the disk is full ({problem.strerror}). Free some space and try again"
    return problem.strerror or str(problem)


@contextmanager
def refusing_failure() -> Iterator[None]:
    try:
        yield
    except OSError as problem:
        raise Refusal(
            f"Saving failed: {cause_of(problem)}. Your earlier work is safe."
        ) from problem
