"""Files to download: made by a function that returns bytes, or that writes into its `file`."""

import inspect
import io
import os
import secrets
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO

from lexiscope.engine.costs import Cost
from lexiscope.engine.files import atomic_write
from lexiscope.engine.jobs.job import addressed, job_folder
from lexiscope.engine.jobs.worker import Order
from lexiscope.engine.progress import Progress, quiet
from lexiscope.engine.workspace.people import Person

KEPT_FILES = 3


def download_in_memory(
    function: Callable[..., Any], args: tuple[Any, ...]
) -> tuple[bytes, list[str]]:
    """A small file, and the sentences that its function has to say about it."""
    file = io.BytesIO()
    remarks = _write(function, args, file, quiet)
    return file.getvalue(), remarks


def download_order(
    person: Person, file_name: str, function: Callable[..., Any], args: Any, cost: Cost | None
) -> Order:
    """A job that leaves a large file among the person's drafts, in place of their oldest."""
    workspace = person.workspace
    sent, _ = addressed(person, args)
    token = secrets.token_hex(12)
    path = download_folder(person, token) / file_name
    return Order(
        _write_to_disk,
        args=(function, sent, path),
        kwargs={},
        key=token,
        destination=workspace,
        folder=job_folder(workspace),
        limits=person.limits,
        cost=cost,
        file=path,
    )


def download_folder(person: Person, token: str) -> Path:
    return person.workspace.root / "drafts" / f"download-{token}"


def _make_room(drafts: Path) -> None:
    """Delete the oldest finished files, so that the next is one of `KEPT_FILES`."""
    with suppress(FileNotFoundError):  # another job is doing the same
        finished = sorted(drafts.glob("download-*/[!.]*"), key=os.path.getmtime, reverse=True)
        for path in finished[KEPT_FILES - 1 :]:
            shutil.rmtree(path.parent, ignore_errors=True)


def _write_to_disk(
    function: Callable[..., Any], args: tuple[Any, ...], path: Path, progress: Progress
) -> list[str]:
    _make_room(path.parent.parent)
    path.parent.mkdir(exist_ok=True)
    with atomic_write(path, durable=False) as file:
        return _write(function, args, file, progress)


def _write(
    function: Callable[..., Any], args: tuple[Any, ...], file: BinaryIO, progress: Progress
) -> list[str]:
    parameters = inspect.signature(function).parameters
    options = {"progress": progress} if "progress" in parameters else {}
    if "file" in parameters:
        return list(function(*args, file=file, **options) or [])
    file.write(function(*args, **options))
    return []
