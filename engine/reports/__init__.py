"""A page as one file, with the Python that gives its numbers again."""
