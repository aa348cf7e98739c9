"""Finding documents: by a query, or by their likeness to each other."""
