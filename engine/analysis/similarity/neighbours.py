"""The rows of a space that lie nearest to one of them, or to any vector."""

from collections.abc import Iterable, Sequence
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.spaces.space import Space, row_lengths

METRICS = {
    "cosine": r"\cos(a, b) = \frac{a \cdot b}{\|a\| \, \|b\|}",
    "euclidean": r"d(a, b) = \sqrt{\sum_i (a_i - b_i)^2}",
    "gaussian": r"k(a, b) = \exp\left(-\frac{d(a, b)^2}{2 s^2}\right)",
}
NOTHING = 1e-7  # a cosine this small is rounding error
SPARE = 20  # rows that are measured again beyond those asked for

_LENGTHS: WeakKeyDictionary[Space, NDArray[np.float32]] = WeakKeyDictionary()


def best(scores: NDArray[np.floating], top: int, exclude: Iterable[int] = ()) -> NDArray[np.intp]:
    """The rows with the highest scores, best first; ties go to the earlier row."""
    left_out = list(exclude)
    wanted = min(len(scores), top + len(left_out))
    if not wanted:
        return np.zeros(0, np.intp)
    rows = np.flatnonzero(scores >= np.partition(scores, -wanted)[-wanted])
    rows = rows[np.argsort(-scores[rows], kind="stable")[:wanted]]
    return rows[~np.isin(rows, left_out)][:top]


def neighbours(
    space: Space,
    row: int,
    top: int = 10,
    metric: str = "cosine",
    width: float | None = None,
    unrelated: bool = False,
) -> list[tuple[int, float]]:
    """The nearest other rows and their values under the metric, best first. See `nearest`."""
    return nearest(space, space.dense([row])[0], top, metric, width, unrelated, [row])


def nearest(
    space: Space,
    vector: NDArray[np.floating],
    top: int = 10,
    metric: str = "cosine",
    width: float | None = None,
    unrelated: bool = False,
    exclude: Iterable[int] = (),
) -> list[tuple[int, float]]:
    """The rows nearest to a vector and their values, best first.

    Rows that have nothing in common with it (a cosine of 0) are left out unless `unrelated`.
    All rows are ranked in single precision, and the best are measured again in double.
    """
    if space not in _LENGTHS:
        _LENGTHS[space] = row_lengths(space.vectors)
    lengths = _LENGTHS[space]
    dots = space.vectors @ np.asarray(vector, np.float32)
    scores = dots / np.where(lengths > 0, lengths, 1)
    related = np.abs(scores) > NOTHING * np.linalg.norm(vector)
    if metric != "cosine":
        scores = 2 * dots - lengths**2  # minus the squared distance, but for a constant
    if not unrelated:
        scores = np.where(related, scores, -np.inf)
    rows = best(scores, top + SPARE, exclude)
    rows = np.sort(rows[scores[rows] > -np.inf])
    values = measure(space, vector, rows, metric, width)
    closeness = values
    if metric != "cosine":
        closeness = -measure(space, vector, rows, "euclidean")
    return [(int(rows[at]), float(values[at])) for at in best(closeness, top)]


def measure(
    space: Space,
    vector: NDArray[np.floating],
    rows: Sequence[int] | NDArray[np.intp],
    metric: str = "cosine",
    width: float | None = None,
) -> NDArray[np.float64]:
    """A key of `METRICS` between a vector and some rows. `width` is the Gaussian kernel's s."""
    a: Any = np.asarray(vector, np.float64)
    b = space.vectors[np.asarray(rows, np.intp)].astype(np.float64)
    dots, aa, bb = b @ a, np.square(a).sum(), (b * b).sum(axis=1)
    if metric == "cosine":
        values = dots / np.sqrt(np.where(aa * bb > 0, aa * bb, 1))
    else:
        values = np.sqrt(np.maximum(aa + bb - 2 * dots, 0))
    if metric == "gaussian":
        values = np.exp(-(values**2) / (2 * (width or default_width(vector)) ** 2))
    return values.round(12)


def between(
    space: Space, a: int, b: int, metric: str = "cosine", width: float | None = None
) -> float:
    """A key of `METRICS` between two rows."""
    return float(measure(space, space.dense([a])[0], [b], metric, width)[0])


def default_width(vector: NDArray[np.floating]) -> float:
    """The Gaussian kernel's s unless one is chosen: the vector's length, which suits any scale."""
    return float(np.linalg.norm(vector)) or 1.0
