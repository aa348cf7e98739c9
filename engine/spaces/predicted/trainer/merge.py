"""Threads train their own copies of the weights and merge them, so every run is repeatable."""

from lexiscope.engine.compiling import compiled
from lexiscope.engine.spaces.predicted.trainer.lanes import WIDE, load_wide, store, total, zero_wide
from lexiscope.engine.spaces.predicted.trainer.products import Floats

HOT_ROWS = 1024


def rows_due(round_number: int) -> int:
    """The most frequent words merge every round; twice as many every second round, and so on."""
    return HOT_ROWS * (round_number & -round_number)


@compiled(nogil=True, error_model="numpy")
def merge(agreed: Floats, copies: Floats, start: int, stop: int) -> None:
    """Combine what each copy did to these rows, by the Adasum rule (Maleki et al. 2021).

    Changes a and b become (1 - a.b / 2|a|²) a + (1 - a.b / 2|b|²) b: their sum where they are
    unrelated and their mean where they are the same.
    """
    threads, width = len(copies), agreed.shape[1]
    for row in range(start * width, stop * width, width):
        for other in range(agreed.size, threads * agreed.size, agreed.size):
            aa = ab = bb = zero_wide()
            for at in range(row, row + width, WIDE):
                old = load_wide(agreed, at)
                a, b = load_wide(copies, at) - old, load_wide(copies, other + at) - old
                aa, ab, bb = aa + a * a, ab + a * b, bb + b * b
            overlap = total(ab) / 2
            of_a, of_b = 1 - overlap / (total(aa) + 1e-30), 1 - overlap / (total(bb) + 1e-30)
            for at in range(row, row + width, WIDE):
                old = load_wide(agreed, at)
                a, b = load_wide(copies, at) - old, load_wide(copies, other + at) - old
                store(copies, at, old + of_a * a + of_b * b)
        for at in range(row, row + width, WIDE):
            new = load_wide(copies, at)
            store(agreed, at, new)
            for other in range(agreed.size, threads * agreed.size, agreed.size):
                store(copies, other + at, new)
