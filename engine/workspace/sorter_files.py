"""Saved themes or a saved categoriser as one JSON file, which is read as untrusted input."""

import os
from pathlib import Path

import msgspec

from lexiscope.engine.costs import Cost, costs
from lexiscope.engine.errors import Refusal
from lexiscope.engine.files import atomic_write
from lexiscope.engine.paths import home
from lexiscope.engine.workspace.decisions.sorters import Sorter
from lexiscope.engine.workspace.store import Workspace

SUFFIX = "lexiscope"
MARK = "lexiscope_sorter"
VERSION = 1
OPENING = 64  # bytes, within which the mark stands
MOST_MEGABYTES = 500


class _File(msgspec.Struct):
    version: int = msgspec.field(name=MARK)
    sorter: msgspec.Raw


@costs(lambda sorter: Cost(0.05))
def sorter_bytes(sorter: Sorter) -> bytes:
    data = msgspec.json.encode(_File(VERSION, msgspec.Raw(msgspec.json.encode(sorter))))
    _check_size(len(data))
    return data


def sorter_from(data: bytes, file_name: str) -> Sorter:
    _check_size(len(data))
    if not _is_marked(data):
        raise Refusal(f"{file_name} holds neither a saved categoriser nor saved themes.")
    try:
        file = msgspec.json.decode(data, type=_File)
        if file.version <= VERSION:
            return msgspec.json.decode(file.sorter, type=Sorter)
    except (ValueError, RecursionError) as problem:
        raise Refusal(f"{file_name} is damaged ({problem}). Save it again.") from None
    raise Refusal(f"{file_name} was made by a newer Lexiscope. Upgrade to open it.")


def write_sorter(sorter: Sorter, path: Path) -> None:
    with atomic_write(path) as file:
        file.write(sorter_bytes(sorter))


def find_sorter(place: str | os.PathLike[str]) -> Sorter | None:
    """What is in the file of that path, or, if there is no such file, saved under that name."""
    path = Path(os.path.expanduser(place))  # noqa: PTH111 (Path raises for a name like ~me)
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises for a name that is too long)
        return Workspace(home()).decision(Sorter, os.fspath(place))
    if not _is_sorter_file(path):
        return None
    _check_size(path.stat().st_size)
    return sorter_from(path.read_bytes(), path.name)


def _is_sorter_file(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return _is_marked(file.read(OPENING))
    except OSError:
        return False


def _is_marked(data: bytes) -> bool:
    opening = data[:OPENING].lstrip()
    return opening.startswith(b"{") and f'"{MARK}"'.encode() in opening


def _check_size(size: int) -> None:
    if size > MOST_MEGABYTES * 1e6:
        raise Refusal(
            f"Saved themes or a categoriser may take {MOST_MEGABYTES} MB, not {size / 1e6:,.0f}. "
            "Save them from a smaller sheet."
        )
