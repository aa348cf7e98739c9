"""Small records are written twice, so that one bad file costs nothing."""

import threading
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from lexiscope.engine.errors import Refusal
from lexiscope.engine.files import atomic_write

T = TypeVar("T")
SPARE = ".spare"
_WRITING = threading.Lock()


class Unreadable(ValueError):
    """Neither copy of a record is sound."""


def write_twice(path: Path, value: Any) -> None:
    """The old spare goes first, so that a spare is never out of date."""
    data = msgspec.json.encode(value)
    spare = path.with_suffix(SPARE)
    with _WRITING:
        with suppress(OSError):
            if path.exists():
                spare.unlink()
        with atomic_write(path) as file:
            file.write(data)
        with suppress(Refusal), atomic_write(spare, durable=False) as file:
            file.write(data)


def read_either(path: Path, kind: type[T]) -> T | None:
    """The record, or None if there is none."""
    is_there = False
    for copy in (path, path.with_suffix(SPARE)):
        try:
            return msgspec.json.decode(copy.read_bytes(), type=kind)
        except (FileNotFoundError, NotADirectoryError):
            continue
        except (OSError, ValueError, RecursionError):
            is_there = True
    if is_there:
        raise Unreadable(path.name)
    return None


def remove_both(path: Path) -> None:
    with _WRITING:
        path.with_suffix(SPARE).unlink(missing_ok=True)
        path.unlink(missing_ok=True)


def records_in(folder: Path) -> list[Path]:
    """The path of each record of which a copy is in the folder."""
    return sorted({path.with_suffix(".json") for path in folder.glob("[!.]*")})
