"""Maps: many dimensions pressed into two or three, and how much of the truth survives."""


def warm_up() -> None:
    """Compile the Numba kernels, so that the first map does not wait for them."""
    import numpy as np

    from lexiscope.engine.analysis.projection.maps import project
    from lexiscope.engine.spaces.space import Space

    vectors = np.random.default_rng(0).normal(size=(50, 5)).astype(np.float32)
    project(Space(list(map(str, range(50))), vectors), 50)
