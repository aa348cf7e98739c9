"""A live map and the panel beside it."""
