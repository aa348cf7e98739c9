import os

import pytest

from lexiscope.engine import files


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    """These tests write thousands of small files, and fail renames on purpose."""
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)
    monkeypatch.setattr(files, "RETRY_SECONDS", (0, 0))
