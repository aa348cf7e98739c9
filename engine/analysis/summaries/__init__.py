"""Counts, quotes and cross-tables of rows that are sorted into themes or categories."""
