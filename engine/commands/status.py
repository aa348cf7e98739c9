"""Progress on one line of a terminal."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from lexiscope.engine.progress import Progress, quiet


@contextmanager
def status() -> Iterator[Progress]:
    """A callback that rewrites the line, which is wiped at the end. A file or pipe gets none."""
    if not sys.stderr.isatty():
        yield quiet
        return
    try:
        yield _status_line
    finally:
        print("\r" + " " * 79, end="\r", file=sys.stderr)


def _status_line(done: float, stage: str, /, **details: Any) -> None:
    line = f"{stage} {done:.0%}"
    if details.get("words_per_second"):
        line += f", {details['words_per_second']:,} words a second"
    if details.get("loss"):
        line += f", loss {details['loss'][-1]:.3f}"
    print(f"{line[:79]:79}", end="\r", file=sys.stderr, flush=True)
