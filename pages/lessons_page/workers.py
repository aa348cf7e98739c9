"""The models that an exhibit asks run in workers, while the rest of the step goes on."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from lexiscope.engine.running import current_runner
from lexiscope.pages.documents_page.running import PageRunner, Waiting


@contextmanager
def in_workers(runner: PageRunner) -> Iterator[None]:
    """What is drawn in here ends at a progress bar, until the worker has answered."""
    token = current_runner.set(runner)
    try:
        with suppress(Waiting):
            yield
    finally:
        current_runner.reset(token)
