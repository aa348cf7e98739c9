"""The methods of `lx.Space` for files and other libraries."""

from lexiscope.engine.api.handles import SpaceHandle


class FileMethods(SpaceHandle):
    pass
