"""These need the transformers extra and a network. scripts/check_extra.py runs them."""

import pytest

from lexiscope.engine.spaces.transformers.extra import has_extra

collect_ignore_glob = [] if has_extra() else ["*"]


@pytest.fixture(scope="session")
def shared_home(tmp_path_factory):
    return tmp_path_factory.mktemp("models")


@pytest.fixture(autouse=True)
def home(shared_home, monkeypatch):
    """One workspace for all, so that each model is downloaded once."""
    monkeypatch.setenv("LEXISCOPE_HOME", str(shared_home))
    return shared_home
