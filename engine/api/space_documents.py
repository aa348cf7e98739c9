"""The methods of `lx.Space` for search and near-duplicates."""

from lexiscope.engine.api.handles import SpaceHandle


class DocumentMethods(SpaceHandle):
    pass
