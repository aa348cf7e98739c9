import os

import pytest
from hypothesis import settings

from lexiscope.engine.spaces.transformers import minilm_files

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


def pytest_runtest_setup(item):
    if item.get_closest_marker("slow") and not os.environ.get("CI"):
        pytest.skip("slow, or needs a network; set CI=true to run it")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real workspace."""
    monkeypatch.setenv("LEXISCOPE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def minilm_folder(tmp_path_factory):
    if not os.environ.get("CI"):
        pytest.skip("downloads MiniLM; set CI=true to run it")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LEXISCOPE_HOME", str(tmp_path_factory.mktemp("minilm")))
        minilm_files.download()
        return minilm_files.folder()


@pytest.fixture
def minilm(minilm_folder, home):
    """The real model, in this test's workspace."""
    minilm_files.install(minilm_folder)
