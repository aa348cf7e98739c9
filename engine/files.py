"""Writes that either finish or leave the old file as it was."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from lexiscope.engine.errors import Refusal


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
        draft.replace(path)
    except OSError as problem:
        raise Refusal(f"{path.name} could not be written: {problem.strerror}.") from problem
    finally:
        draft.unlink(missing_ok=True)
