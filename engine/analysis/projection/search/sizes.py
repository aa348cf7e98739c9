"""What a search costs, known without loading it."""

from lexiscope.engine.costs import Cost

EXACT_UP_TO = 50_000  # rows


def search_cost(size: int, width: float, count: int = 15) -> Cost:
    """For `count` neighbours of `size` rows that hold `width` numbers each."""
    compared = min(size, EXACT_UP_TO)  # beyond that, an index costs about as much for each row
    seconds = size * compared * (1e-9 + 1e-11 * width) * max(1, count / 30)
    return Cost(seconds, size * (4 * width + 30 * max(count, 15)))
