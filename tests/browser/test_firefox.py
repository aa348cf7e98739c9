"""The main path in Firefox. Playwright cannot drive Debian's build, so Marionette does."""

import shutil

import pytest
from gensim.models import KeyedVectors

from lexiscope.engine.corpus.samples import gensim_data
from tests.browser.driver import IS_CALM, TIMEOUT, Server, free_port

pytestmark = pytest.mark.slow


class Firefox:
    """What `Tab` does, as far as the main path needs it."""

    def __init__(self, client):
        self.client = client

    def wait(self, condition):
        from marionette_driver import Wait
        from marionette_driver.errors import NoSuchElementException, StaleElementException

        passing = (NoSuchElementException, StaleElementException)
        return Wait(self.client, TIMEOUT / 1000, 0.06, passing).until(lambda _: condition())

    def evaluate(self, expression):
        return self.client.execute_script(f"return {expression}", sandbox=None)

    def find(self, xpath):
        return self.wait(lambda: self.client.find_element("xpath", xpath))

    def sees(self, text):
        self.wait(lambda: text in self.evaluate("document.body.innerText"))

    def settle(self):
        self.wait(lambda: self.evaluate(f"({IS_CALM})()"))
        assert self.evaluate("document.querySelector('.lx-problem')?.innerText") is None

    def press(self, label, tag="button"):
        self.find(f"//{tag}[.//p[normalize-space()='{label}']]").click()
        self.settle()

    def type(self, label, text):
        from marionette_driver.keys import Keys

        box = self.find(f"//input[@aria-label='{label}']")
        box.send_keys(Keys.CONTROL, "a")
        box.send_keys(text, Keys.ENTER)
        self.settle()


@pytest.fixture
def firefox(tmp_path):
    from marionette_driver.marionette import Marionette

    program = shutil.which("firefox-esr") or shutil.which("firefox")
    assert program, "This test needs Firefox on the PATH."
    downloads = {"browser.download.folderList": 2, "browser.download.dir": str(tmp_path)}
    client = Marionette(
        bin=program,
        port=free_port(),
        headless=True,
        prefs=downloads,
        gecko_log=str(tmp_path / "firefox.log"),
    )
    client.start_session()
    client.set_window_rect(width=1280, height=800)
    yield Firefox(client)
    client.cleanup()


def test_from_an_uploaded_corpus_to_a_download_neighbours_and_a_map(firefox, tmp_path):
    stories = tmp_path / "Stories.txt"
    stories.write_bytes(gensim_data("lee_background.cor").read_bytes())
    with Server(tmp_path / "home") as server:
        firefox.client.navigate(f"{server.url}/corpus?owner={server.key}")
        firefox.find("//input[@type='file']").send_keys(str(stories))
        firefox.sees("300 documents")
        firefox.settle()
        firefox.press("Save corpus")

        firefox.press("Train", tag="a")
        firefox.press("Train")
        firefox.find("//input[@value='Stories, skip-gram']")
        firefox.press("Download vectors")
        firefox.press("word2vec binary (.bin)")
        saved = tmp_path / "stories-skip-gram.bin"
        firefox.wait(lambda: saved.exists() and saved.stat().st_size)
        loaded = KeyedVectors.load_word2vec_format(saved, binary=True)

        firefox.client.navigate(f"{server.url}/compare")
        firefox.settle()
        firefox.type("Word", "Israeli")
        nearest = firefox.find("//*[@aria-label='Stories, skip-gram']//li")
        assert loaded.most_similar("israeli")[0][0] in nearest.text

        firefox.press("Map", tag="a")
        firefox.sees("This UMAP map keeps")
        drawn = "document.querySelector('.lx-map').map"
        firefox.wait(lambda: firefox.evaluate(f"{drawn}?.labels?.length > 10"))
        assert firefox.evaluate(f"{drawn}.scene.rows.length") == len(loaded)
