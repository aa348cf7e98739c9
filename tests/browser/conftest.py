import os
import shutil

import pytest

from tests.browser.driver import CHROMIUM, Server, Tab, chromium


@pytest.fixture(scope="session")
def browser():
    if CHROMIUM is None and not os.environ.get("CI"):
        pytest.skip("Browser tests need Chromium on the PATH, or its path in CHROMIUM.")
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def server(browser, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("app") / "home") as running:
        yield running


@pytest.fixture(scope="session")
def owners_browser(browser, server):
    """Shared, so that the app's scripts are fetched and compiled once."""
    opened = Tab(browser, server.url)
    opened.page.close()
    return opened


@pytest.fixture
def tab(owners_browser, server):
    """A new page in the owner's browser, on a workspace with nothing saved."""
    for part in ("corpora", "models", "notes", "decisions"):
        shutil.rmtree(server.home / part, ignore_errors=True)
    owners_browser.new_page()
    yield owners_browser
    for page in owners_browser.context.pages:
        page.close()
    owners_browser.context.set_offline(False)
