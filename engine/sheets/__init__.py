"""A corpus's own file, given back with columns added."""
