"""The methods of `lx.Space` for how it was trained, and more training."""

from lexiscope.engine.api.handles import SpaceHandle


class TrainingMethods(SpaceHandle):
    pass
