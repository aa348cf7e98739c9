"""A progress bar for long work, in a terminal or a notebook."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from lexiscope.engine.progress import Progress, quiet

PATIENCE = 1.0  # seconds; quicker work shows nothing


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A callback that draws the bar, which is wiped at the end. A file or pipe gets none."""
    if not sys.stderr.isatty() and "ipykernel" not in sys.modules:
        yield quiet
        return
    from tqdm import tqdm

    layout = "{desc} {percentage:3.0f}% |{bar:20}| {elapsed}"
    with tqdm(total=1, delay=PATIENCE, miniters=0, leave=False, bar_format=layout) as bar:

        def report(done: float, stage: str, /, **details: Any) -> None:
            bar.set_description_str(stage, refresh=False)
            bar.update(min(done, 1) - bar.n)

        yield report
