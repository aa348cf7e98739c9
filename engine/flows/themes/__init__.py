"""Themes: finding them, changing them, and using them again on another sheet."""
