"""Sparse spaces whose numbers are counts, raw or weighted."""
