"""The methods of `lx.Space` for analogies, sums, axes and bias."""

from lexiscope.engine.api.handles import SpaceHandle


class AnalogyMethods(SpaceHandle):
    pass
