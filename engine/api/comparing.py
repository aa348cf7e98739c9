"""`lx.compare` and `lx.agreement`: several spaces side by side."""

from collections.abc import Iterable, Mapping

from lexiscope.engine.api import arguments
from lexiscope.engine.api.handles import SpaceHandle, space_in
from lexiscope.engine.api.space_similarity import nearness
from lexiscope.engine.errors import Refusal
from lexiscope.engine.flows import comparison
from lexiscope.engine.spaces.methods import title_of

__all__ = ["agreement", "compare"]

Spaces = Mapping[str, SpaceHandle] | Iterable[SpaceHandle]


def compare(
    spaces: Spaces, word: str, top: int = 7, metric: str = "cosine", width: float | None = None
) -> comparison.Comparison:
    """One word's neighbours in each of several spaces: a list, or a dictionary by title."""
    handles = titled(spaces)
    return comparison.compare(
        {title: space_in(handle) for title, handle in handles.items()},
        arguments.instance(word, str, "word"),
        nearness(top, metric, width),
        {title: handle._corpus for title, handle in handles.items()},
    )


def agreement(spaces: Spaces, top: int = 7, metric: str = "cosine") -> comparison.Agreement:
    """How many neighbours each pair of spaces has in common, on average over common words."""
    handles = titled(spaces)
    values = [space_in(handle) for handle in handles.values()]
    return comparison.agreement(list(handles), values, nearness(top, metric, None))


def titled(spaces: Spaces) -> dict[str, SpaceHandle]:
    """Spaces by title. Those of a list are named after their methods."""
    if isinstance(spaces, Mapping):
        return {str(title): handle for title, handle in spaces.items()}
    if isinstance(spaces, SpaceHandle | str) or not isinstance(spaces, Iterable):
        raise Refusal("spaces must be a list of spaces, or a dictionary of them by title.")
    handles: dict[str, SpaceHandle] = {}
    for number, handle in enumerate(spaces, 1):
        title = title_of(space_in(handle, "Each of spaces").method)
        handles[f"{title} ({number})" if title in handles else title] = handle
    return handles
