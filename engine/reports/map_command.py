"""The `map` command that makes a map again."""

from lexiscope.engine.flows.maps import Map
from lexiscope.engine.reports.command_lines import option_flags
from lexiscope.engine.spaces.space import Space

VECTOR_FILE = "vectors.bin"


def map_command(space: Space, result: Map) -> list[str] | None:
    """Its arguments; None for a map that the command cannot make from a vector file."""
    top = result.positions.items.top
    if space.kind != "words" or space.is_sparse or top is None:
        return None
    settings = result.positions.settings
    options = {
        "method": settings.method,
        "top": top,
        "dims": settings.dims,
        "neighbors": settings.neighbours,
        "seed": settings.seed,
    }
    clusters = None if result.clusters is None else result.clusters.settings
    if clusters is not None:
        options |= {"clusters": clusters.method, "k": clusters.k, "smallest": clusters.smallest}
    return ["map", VECTOR_FILE, *option_flags(options), "--out", "map.csv"]
