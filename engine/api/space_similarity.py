"""The methods of `lx.Space` for neighbours and the reasons for them."""

from lexiscope.engine.api.handles import SpaceHandle


class SimilarityMethods(SpaceHandle):
    pass
