"""The readers word their refusals to follow a file's name, which is added here."""

from collections.abc import Iterator
from contextlib import contextmanager

from lexiscope.engine.corpus.sources import DAMAGE, TooLarge
from lexiscope.engine.errors import Refusal


@contextmanager
def about(name: str) -> Iterator[None]:
    try:
        yield
    except TooLarge:
        raise
    except Refusal as problem:
        raise Refusal(f"{name} {problem}") from problem
    except (*DAMAGE, NotImplementedError) as problem:
        cause = getattr(problem, "strerror", None) or "it is damaged or cut short"
        raise Refusal(f"{name} could not be read: {cause}.") from problem
