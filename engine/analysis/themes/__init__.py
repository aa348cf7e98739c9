"""Themes of texts that have no labels: finding them, naming them, and placing new texts."""
