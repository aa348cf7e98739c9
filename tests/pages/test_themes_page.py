"""The Themes tab, and the addresses that lead to each tab of Documents."""

import pytest

import lexiscope as lx
from lexiscope.engine.workspace.decisions.themes import EditedThemes
from lexiscope.engine.workspace.memory import remembered
from lexiscope.engine.workspace.people import OWNER, Person
from tests.pages.harness import Screen
from tests.pages.test_reports import check
from tests.topics import BIRDS, FRUIT, TOOLS, sentences


@pytest.fixture
def sheet():
    corpus = lx.from_texts(sentences(FRUIT, TOOLS, BIRDS, count=20))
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
