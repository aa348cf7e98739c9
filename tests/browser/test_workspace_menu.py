"""The Workspace menu, and what pages say of the workspace."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect

from lexiscope.engine.paths import ROOT
from lexiscope.engine.workspace.people import OWNER, Person
from tests.browser.driver import Tab
from tests.browser.menu import export, import_file, open_view, save_view
from tests.topics import FRUIT, TOOLS, sentences
from tests.workspace.contents import fill


def test_views_of_home_under_a_blank_and_a_used_name_are_both_kept(tab):
    page = tab.open("?extra=1")
    save_view(tab, "")
    tab.open("?extra=2")
    save_view(tab, "Home")
    for name, number in (("Home", 1), ("Home (2)", 2)):
        open_view(tab, name)
        assert f"extra={number}" in page.url
        expect(page.get_by_text("Page not found")).to_have_count(0)


@pytest.mark.slow
def test_the_same_upload_under_a_new_name_is_offered_that_name(tab, server, tmp_path):
    for name in ("First", "Second"):
        (tmp_path / f"{name}.csv").write_text("\n".join(["text", *sentences(FRUIT, TOOLS)]))
        page = tab.open("documents?tab=Add+your+sheet")
        tab.upload(tmp_path / f"{name}.csv")
        tab.press("Save corpus")
    expect(page.get_by_text("saved already, as “First”")).to_be_visible()
    tab.press("Rename it to")
    assert [entry.name for entry in Person(OWNER, server.home).entries("corpora")] == ["Second"]


@pytest.mark.slow
def test_damage_is_named_until_an_export_mends_it_and_deleting_names_dependents(tab, server):
    owner = Person(OWNER, server.home)
    corpus, _ = fill(owner)
    page = tab.open("lessons")
    backup = export(tab)
    (corpus.folder / "part0.npy").write_bytes(b"")
    tab.open("lessons")
    damage = page.get_by_text("Damaged, and set aside: the corpus “Lines”")
    expect(damage).to_be_visible()
    import_file(tab, backup)
    expect(damage).to_have_count(0)

    tab.press("Workspace")
    page.get_by_role("button", name="Publish").last.click()
    expect(page.get_by_role("button", name="Withdraw")).to_be_visible()
    page.get_by_role("button", name="Delete", exact=False).last.click()
    expect(page.get_by_text("no longer open: “Lecture”")).to_be_visible()
    tab.press("Delete for good")
    assert owner.entries("models") == []
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)


@pytest.mark.slow
def test_python_opens_the_app_on_a_space_and_uses_it_again(browser, home, monkeypatch):
    monkeypatch.setenv("LEXISCOPE_NO_WARM_UP", "1")
    script = """
import sys
import lexiscope as lx
corpus = lx.from_texts(["red wine and white wine", "pump repair and pipe repair"])
shown = lx.show(lx.train(corpus, "ppmi"), "Mine", browser=False)
try:
    print(shown.url, lx.show(corpus, browser=False).url, "streamlit" in sys.modules, flush=True)
    sys.stdin.read()
finally:
    shown.stop()
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], cwd=ROOT, text=True, **pipes) as python:
        space_url, corpus_url, has_streamlit = python.stdout.readline().split()
        base, _, address = space_url.rpartition("/")
        assert corpus_url.startswith(f"{base}/corpus?corpus=") and has_streamlit == "False"
        tab = Tab(browser, base)
        page = tab.open(f"{address}&projection=PCA&owner={(home / 'owner.key').read_text()}")
        expect(page.get_by_role("combobox", name="Space")).to_have_value("Mine")
        tab.context.close()
    assert python.returncode == 0
