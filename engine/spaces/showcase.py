"""The vectors that ship with the app. `scripts/build_showcase.py` makes them."""

import json
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from lexiscope.engine.files import atomic_write
from lexiscope.engine.paths import ASSETS
from lexiscope.engine.spaces.space import Space

SHOWCASE = ASSETS / "showcase" / "vectors.npz"
DESCRIBED = ("labels", "info", "method", "settings", "seconds")
# Whole numbers to a row's typical weight. With 5, rounding turns a vector by 3 degrees.
LEVELS = {"vectors": 5, "output": 3.5, "snapshots": 5}


def load_showcase(path: Path = SHOWCASE) -> Space:
    with np.load(path) as stored:
        arrays = {name: stored[name] * stored[f"{name}_step"] for name in LEVELS}
        arrays["snapshots"] = arrays["snapshots"].astype(np.float16)
        return Space(
            vectors=arrays.pop("vectors"),
            counts=stored["counts"],
            arrays=arrays | {"mean": stored["mean"]},
            **json.loads(stored["description"].tobytes()),
        )


def save_showcase(space: Space, path: Path = SHOWCASE) -> None:
    """Weights are rounded to small whole numbers, which compress to about four bits each."""
    description = json.dumps({name: getattr(space, name) for name in DESCRIBED}).encode()
    stored = {"counts": space.counts, "description": np.frombuffer(description, np.uint8)}
    for name, weights in {"vectors": space.vectors, **space.arrays}.items():
        if name in LEVELS:
            stored |= _rounded(name, weights.astype(np.float32))
        else:
            stored[name] = weights
    with atomic_write(path) as file:
        np.savez_compressed(file, **stored)  # type: ignore[arg-type]


def _rounded(name: str, weights: NDArray[np.float32]) -> dict[str, NDArray]:
    step = np.sqrt(np.mean(weights**2, axis=-1, keepdims=True)) / LEVELS[name]
    return {name: np.rint(weights / step).astype(np.int8), f"{name}_step": step}
