"""Categorising a sheet, from labelled examples or from a dictionary of definitions."""
