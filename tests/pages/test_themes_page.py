"""The Themes tab, and the addresses that lead to each tab of Documents."""

import pandas as pd
import pytest

import lexiscope as lx
from lexiscope.engine.commands.main import main
from lexiscope.engine.workspace.decisions.themes import EditedThemes
from lexiscope.engine.workspace.memory import remembered
from lexiscope.engine.workspace.people import OWNER, Person
from tests.pages.harness import Screen
from tests.pages.test_reports import check
from tests.topics import BIRDS, FRUIT, TOOLS, sentences


@pytest.fixture
def sheet():
    columns = {"text": sentences(FRUIT, TOOLS, BIRDS, count=20), "month": ["Jan", "Feb"] * 30}
    corpus = lx.from_texts(
        pd.DataFrame(columns | {"Vendor": list("ABCD") * 15}), text_column="text"
    )
    lx.Workspace().save(corpus, "Plain")
    return corpus.id


def press(screen, label):
    next(button for button in screen.app.button if button.label == label).click()
    return screen.run()


def names(screen):
    return set(screen.shown("table")["Themes and subthemes"]["theme"])


def test_a_sheet_without_labels_opens_on_themes_whose_changes_last_and_can_be_undone(sheet):
    screen = Screen("documents", corpus=sheet)
    found = names(screen)
    assert len(found) == 3
    next(box for box in screen.app.text_input if box.label == "New name").set_value("<b>Mine")
    assert "<b>Mine" in names(press(screen, "Rename it"))
    assert screen.address["theme"] == "<b>Mine"
    assert len(names(press(screen, "Split"))) == 4

    remembered.cache_clear()
    again = Screen("documents", corpus=sheet, tab="Themes")
    assert names(again) == names(screen) and check(again)
    assert names(press(press(again, "Undo"), "Undo")) == found
    assert not Person(OWNER).workspace.decisions(EditedThemes)


@pytest.mark.parametrize(
    ("earlier", "now", "source"),
    [
        ("Groups", "Themes", None),
        ("Models", "Search", None),
        ("Categorise from examples", "Categorise", "examples"),
        ("From definitions", "Categorise", "definitions"),
    ],
)
def test_the_first_releases_tabs_lead_to_their_successors(sheet, earlier, now, source):
    screen = Screen("documents", corpus=sheet, tab=earlier)
    assert screen.address["tab"] == now and screen.address.get("from") == source


def test_search_shows_the_text_and_not_a_column_called_title(tmp_path):
    (tmp_path / "sheet.csv").write_text("Title,text\nMr,red wine\nDr,cold beer\n")
    corpus = lx.read(tmp_path / "sheet.csv", text_column="text")
    lx.Workspace().save(corpus, "Titled")
    screen = Screen("documents", corpus=corpus.id, query="beer", methods="TF-IDF")
    (lists,) = [each.proto.body for each in screen.app.get("html") if "<ol>" in each.proto.body]
    assert "cold beer<small>Row 3, Dr: beer</small>" in lists


@pytest.mark.slow
def test_saved_themes_sort_alike_on_the_page_in_python_and_by_command(sheet, tmp_path):
    assert not press(Screen("documents", corpus=sheet), "Save under this name").problems
    name = "Themes of Plain"
    texts = [" ".join(FRUIT), " ".join(BIRDS), "the parliament passed a new tax law"]
    pd.DataFrame({"id": "x", "text": texts}).to_csv(tmp_path / "new.csv", index=False)
    new = lx.read(tmp_path / "new.csv")
    lx.Workspace().save(new, "New")
    screen = Screen("documents", corpus=new.id, tab="Themes", **{"themes-from": name})
    assert screen.address["theme"] == "Possibly new"
    assert screen.shown("table")["Typical quotes"]["row"].tolist() == [4] and check(screen)
    assert (
        main(["classify", name, str(tmp_path / "new.csv"), "--out", str(tmp_path / "o.csv")]) == 0
    )
    written = pd.read_csv(tmp_path / "o.csv")
    assert written.values.tolist() == lx.categorise(new, saved=name).table.values.tolist()

    next(box for box in screen.app.text_input if box.label == "New name").set_value("Law")
    assert "Law" in names(press(screen, "Rename it")) and check(screen)
    assert "Law" in names(Screen("documents", corpus=new.id))
