"""The wheel, installed outside the checkout and run from another folder."""

import os
import subprocess
import sys
import zipfile

import pytest
from gensim.models import KeyedVectors
from playwright.sync_api import expect

from tests.browser.driver import ROOT, Server, Tab


@pytest.mark.skipif(not os.environ.get("CI"), reason="fetches a build tool; set CI=true to run it")
def test_the_wheel_trains_and_opens_the_app_without_the_checkout(browser, tmp_path, monkeypatch):
    pip, site = [sys.executable, "-m", "pip", "--quiet"], tmp_path / "site"
    subprocess.run([*pip, "wheel", "--no-deps", "-w", tmp_path, ROOT], check=True)
    [wheel] = tmp_path.glob("*.whl")
    tops = {name.split("/")[0] for name in zipfile.ZipFile(wheel).namelist()}
    assert {top for top in tops if not top.endswith(".dist-info")} == {"lexiscope"}
    subprocess.run([*pip, "install", "--no-deps", "--target", site, wheel], check=True)
    monkeypatch.setenv("PYTHONPATH", str(site))
    command = str(site / "bin" / "lexiscope")

    (tmp_path / "text.txt").write_text("the cat sat on the mat\nthe dog sat on the rug\n" * 50)
    train = [command, "train", "text.txt", "--out", "out.bin", "--dim", "8", "--no-phrases"]
    subprocess.run(train, cwd=tmp_path, check=True)
    assert KeyedVectors.load_word2vec_format(tmp_path / "out.bin", binary=True)["cat"].shape == (8,)

    with Server(tmp_path / "installed", command=[command], cwd=tmp_path) as server:
        tab = Tab(browser, server.url)
        expect(tab.open().get_by_text("queen").first).to_be_visible()
        tab.open("compare?corpus=sotu&spaces=svd")
        assert list(server.home.glob("published/cache/*")), "a worker of the installed app ran"
        tab.context.close()
