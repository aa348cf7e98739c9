"""The map: coloured points over the tinted territory of each cluster."""

import math
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import NDArray
from plotly.colors import hex_to_rgb

from lexiscope.engine.analysis.projection.bands import Bands
from lexiscope.engine.figures.theme import BLUE, COLOURS, GREY, figure, literal

RAMP = ("#F5B700", "#E8802B", "#D1495B", "#A33F98", "#5E55C9", "#1F8AD1")  # seen on light and dark
WEBGL_FROM = 2_500  # points
GRID = 96
TERRITORIES_FROM = 40  # points


@dataclass(frozen=True)
class Region:
    """A cluster's name, at the place where its points are thickest."""

    number: int
    name: str
    colour: str
    at: list[float]


@dataclass(frozen=True)
class Paint:
    """Point `i` has `colours[ids[i]]`. `names` make a legend; `regions` are named on the map."""

    ids: NDArray[np.intp]
    colours: list[str]
    names: list[str] = field(default_factory=list)
    regions: list[Region] = field(default_factory=list)

    @property
    def used(self) -> list[int]:
        return list(np.flatnonzero(np.bincount(self.ids)).tolist())


def plain_paint(size: int) -> Paint:
    return Paint(np.zeros(size, np.intp), [BLUE])


def band_paint(bands: Bands) -> Paint:
    count = len(bands.names)
    steps = np.linspace(0, len(RAMP) - 1, count).round().astype(int)
    colours = [RAMP[step] for step in steps] if bands.ordered else list(COLOURS[:count])
    return Paint(bands.ids + 1, [GREY, *colours], [bands.rest, *bands.names])


def cluster_paint(points: NDArray[np.floating], ids: NDArray[np.intp], names: list[str]) -> Paint:
    """When the colours run out, a cluster takes the one whose other users lie farthest away."""
    regions: list[Region] = []
    places = np.zeros((len(names), points.shape[1]))
    shades = np.zeros(len(names) + 1, np.intp)  # the last is for -1, which is in no cluster
    order = np.argsort(ids, kind="stable")
    groups = np.split(order, np.searchsorted(ids[order], range(len(names))))[1:]
    for number, members in enumerate(groups):
        if not len(members):
            continue
        places[number] = _thickest(points[members])
        shade = len(regions)
        if shade >= len(COLOURS):
            gaps = np.linalg.norm(places[:number] - places[number], axis=1)
            nearest = np.full(len(COLOURS) + 1, np.inf)
            np.minimum.at(nearest, shades[:number], gaps)
            shade = int(nearest[1:].argmax())
        shades[number] = shade + 1
        regions.append(Region(number, names[number], COLOURS[shade], places[number].tolist()))
    return Paint(shades[ids], [GREY, *COLOURS], regions=regions)


def map_figure(
    points: NDArray[np.floating],
    paint: Paint,
    height: int,
    frames: NDArray | None,
    dotted: NDArray[np.intp],
) -> go.Figure:
    """One trace of points for each colour in use, with that colour's number as its `meta`.

    Only the `dotted` points are in the traces. The axes hold them all, and also the `frames` that
    they will move through.
    """
    size, dims = points.shape
    traces: list[dict[str, Any]] = []
    if frames is None and paint.regions and dims == 2 and size >= TERRITORIES_FROM:
        traces += _territories(points, paint)
    traces += [_dots(points, paint, number, dotted) for number in paint.used]
    return figure(
        *traces,
        height=height,
        margin={"l": 0, "r": 0, "t": 0, "b": 0},
        showlegend=bool(paint.names),
        legend={"y": 0, "itemsizing": "constant"},
        **_axes(points if frames is None else frames.reshape(-1, dims)),
    )


def _dots(
    points: NDArray[np.floating], paint: Paint, number: int, dotted: NDArray[np.intp]
) -> dict[str, Any]:
    size, dims = points.shape
    diameter = float(np.clip(60 / size**0.3, 2, 12))
    kind = "scattergl" if size > WEBGL_FROM else "scatter"
    if dims == 3:
        kind = "scatter3d"
        diameter *= 0.6
    return {
        **dict(zip("xyz", points[dotted[paint.ids[dotted] == number]].T, strict=False)),
        "type": kind,
        "mode": "markers",
        "meta": number,
        "name": literal(paint.names[number]) if paint.names else "",
        "marker": {"color": paint.colours[number], "size": diameter},
        "opacity": 0.75,
        "hoverinfo": "skip",
    }


def _axes(points: NDArray[np.floating]) -> dict[str, Any]:
    """Hidden axes that just hold the points: a rectangle, or a cube."""
    middle = (points.min(axis=0) + points.max(axis=0)) / 2
    sides = np.ptp(points, axis=0)
    longest = float(sides.max()) or 1.0
    is_flat = len(sides) == 2
    sides = np.maximum(sides, longest / 10 if is_flat else longest)
    axes: dict[str, Any] = {
        f"{name}axis": {"visible": False, "range": [float(at - side / 2), float(at + side / 2)]}
        for name, at, side in zip("xyz", middle, sides, strict=False)
    }
    if is_flat:
        return axes
    return {"scene": axes | {"aspectmode": "cube"}}


def _thickest(points: NDArray[np.floating]) -> NDArray[np.floating]:
    """The point whose nearest third of the others are closest to it."""
    sample = points[:: math.ceil(len(points) / 200)]
    gaps = np.sort(np.linalg.norm(sample[:, None] - sample, axis=2), axis=1)
    return sample[gaps[:, : len(sample) // 3 + 1].sum(axis=1).argmin()]


def _territories(points: NDArray[np.floating], paint: Paint) -> list[dict[str, Any]]:
    """For each colour, filled contours of its density where it outnumbers the other colours."""
    side = float(np.ptp(points, axis=0).max()) * 1.3 or 1
    low = (points.min(axis=0) + points.max(axis=0) - side) / 2
    step = side / GRID
    column, row = ((points - low) / step).astype(int).T
    counts = np.zeros((len(paint.colours), GRID, GRID))
    np.add.at(counts, (paint.ids, row, column), 1)
    width = np.clip(12 / len(points) ** 0.23, 1.1, 3.5)
    blur = np.exp(-0.5 * (np.subtract.outer(np.arange(GRID), np.arange(GRID)) / width) ** 2)
    density = blur @ counts[1:] @ blur
    total = density.sum(axis=0) + 1e-9
    level = np.median(total[row, column])
    heights = np.clip(2 * density - total, 0, None) / level
    return [
        _contour(height, colour, low + step / 2, step)
        for colour, height in zip(paint.colours[1:], heights, strict=True)
        if height.max() > 0.1
    ]


def _contour(
    height: NDArray[np.floating], colour: str, origin: NDArray[np.floating], step: float
) -> dict[str, Any]:
    red, green, blue = hex_to_rgb(colour)
    clear = f"rgba({red},{green},{blue},0)"
    tint = f"rgba({red},{green},{blue},0.11)"
    return {
        "type": "contour",
        "z": (np.sqrt(height.clip(0, 2.5)) * 160).astype(np.uint8),
        "x0": origin[0],
        "y0": origin[1],
        "dx": step,
        "dy": step,
        "contours": {"start": 45, "end": 175, "size": 65, "showlines": False},
        "colorscale": [[0, clear], [0.2, tint], [1, tint]],
        "showscale": False,
        "hoverinfo": "skip",
        "showlegend": False,
    }
