"""Each kind of decision, made in the pages, outlasts a restart and a move to another machine."""

from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from lexiscope.engine.workspace.decisions.decision import every_kind
from lexiscope.engine.workspace.decisions.earlier_notes import EarlierNote
from lexiscope.engine.workspace.decisions.groupings import EarlierNames
from lexiscope.engine.workspace.people import OWNER, Person
from tests.browser.driver import Server, Tab
from tests.browser.menu import export, import_file, open_view, save_view
from tests.browser.test_documents import correct_first_row, downloaded, write
from tests.browser.test_map import lasso, read
from tests.topics import BIRDS, FRUIT, TOOLS, sentences

MODEL = "Lines, PPMI + SVD"


def decide(tab, sheet):
    """Gives the rows that were selected, and how far a map was zoomed."""
    page = tab.open("documents?tab=Add+your+sheet")
    tab.upload(sheet)
    tab.press("Save corpus")
    correct_first_row(tab, "bird")
    save_view(tab, "Sheet")
    tab.open("documents?tab=Categorise")
    page.get_by_role("button", name="Save").first.click()
    tab.press("Save under this name")
    tab.open("documents?tab=Themes")
    tab.press("Split")

    tab.open("train?method=svd")
    tab.type("Name", MODEL)
    tab.press("Train")
    tab.open("documents?tab=Search")
    tab.press("Word vectors")
    tab.choose("Word vectors", MODEL)

    tab.open("map?space=doc-tfidf&projection=PCA&k=3")
    page.locator(".lx-map-list button").first.click()
    tab.type("Cluster name", "My cluster")
    page.locator(".lx-map").hover()
    page.mouse.wheel(0, -300)
    pose = read(tab.settle(), "map.camera.pose")
    save_view(tab, "Clusters")
    tab.open("map?space=doc-tfidf&projection=PCA&k=3")
    lasso(tab, 20, 60, 420, 420)
    tab.press("Map only these")
    assert "only" in parse_qs(urlsplit(page.url).query)
    save_view(tab, "Selection")
    selected = read(page, "[...map.scene.rows]")

    tab.open("evaluate")
    tab.press("My lists")
    page.get_by_role("textbox", name="Or type a list").fill("apple mango hammer drill")
    tab.press("Add the list")
    return selected, pose["zoom"]


def find_all(tab, selected, zoom):
    page = tab.open("documents?tab=Search")
    tab.press("Word vectors")
    expect(page.get_by_role("combobox", name="Corpus")).to_have_value("Lines")
    expect(page.get_by_role("combobox", name="Word vectors")).to_have_value(MODEL)
    page.keyboard.press("Escape")
    open_view(tab, "Sheet")
    expect(page.get_by_text("1 saved")).to_be_visible()
    assert downloaded(tab)[-2][:3] == ["zzqx", "", "bird"]
    tab.open("documents?tab=Categorise&from=saved")
    expect(page.get_by_role("combobox", name="Categoriser")).to_have_value("Categories of Lines")
    tab.open("documents?tab=Themes")
    expect(page.get_by_role("button", name="Undo")).to_be_enabled()
    open_view(tab, "Clusters")
    assert read(page, "map.scene.regions[0].name") == "My cluster"
    assert read(page, "map.camera.pose.zoom") == pytest.approx(zoom, rel=0.01)
    open_view(tab, "Selection")
    assert read(page, "[...map.scene.rows]") == selected
    tab.open("evaluate")
    tab.press("My lists")
    expect(page.get_by_role("button", name="Remove My list").first).to_be_visible()


@pytest.mark.slow
def test_every_decision_outlasts_a_restart_and_an_export(browser, tmp_path):
    texts = sentences(FRUIT, TOOLS, BIRDS, count=14)
    rows = [*zip(texts, ["fruit", "tool", "bird"] * 14, strict=True), ("zzqx", ""), ("mango", "")]
    sheet = write(tmp_path / "Lines.csv", [("description", "category"), *rows])
    with Server(tmp_path / "first") as server:
        tab = Tab(browser, server.url)
        selected, zoom = decide(tab, sheet)
        assert 1 < len(selected) < len(texts) and zoom > 1.2
        made = set(map(type, Person(OWNER, server.home).workspace.all_decisions()))
        assert made == set(every_kind()) - {EarlierNote, EarlierNames}
        tab.context.close()

        server.restart()
        tab = Tab(browser, server.url)
        find_all(tab, selected, zoom)
        file = export(tab)
        tab.context.close()
    with Server(tmp_path / "second") as server:
        tab = Tab(browser, server.url)
        tab.open("lessons")
        import_file(tab, file)
        find_all(tab, selected, zoom)
        tab.context.close()
