"""The methods of `lx.Space` for maps and clusters."""

from lexiscope.engine.api.handles import SpaceHandle


class MapMethods(SpaceHandle):
    pass
