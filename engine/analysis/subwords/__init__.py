"""Subword tokens."""
