"""Dense spaces fitted to a matrix of counts."""
