"""Pages on a workspace that is damaged or was upgraded, or that holds what is saved again."""

import shutil

import pytest

from lexiscope.engine.workspace.decisions.views import SavedView
from lexiscope.engine.workspace.importing import import_workspace
from tests.pages.harness import PAGES, Screen
from tests.workspace.contents import EXPORT, FOLDER, OWNERS, fill


def everything_said(screen):
    return " ".join(each.proto.body for each in screen.app.get("html"))


@pytest.mark.slow
def test_every_page_names_the_damage_and_works(home):
    _, model = fill(OWNERS)
    OWNERS.workspace.choose("corpus", "news")
    for path in (model.folder / "part0.npy", home / "workspace.json", *home.glob("decisions/v*/*")):
        path.write_bytes(b"")
    for page in PAGES:
        screen = Screen(page)
        [problem] = screen.problems
        assert "the model “Model”; one of the views" in problem and screen.crashes == []


@pytest.mark.slow
@pytest.mark.parametrize("by_export", [False, True])
def test_every_view_of_format_1_opens_with_its_decisions(home, by_export):
    if by_export:
        import_workspace(OWNERS, EXPORT)
    else:
        shutil.copytree(FOLDER, home)
    quick = {"projection": "PCA"}
    views = OWNERS.workspace.decisions(SavedView)
    screens = {view.name: Screen(view.page, **(view.query | quick)) for view in views}
    for name, screen in screens.items():
        assert screen.problems + screen.crashes == [], name
    for name in ("My sheet", "Cost examples"):
        assert "1 saved" in everything_said(screens[name])
    for name, cluster in (("My map", "My words"), ("Cost map", "Cost cluster")):
        tables = screens[name].shown("table").values()
        assert any(cluster in table.to_string() for table in tables), name


def test_training_the_same_under_a_new_name_offers_that_name():
    for name in ("First", "Second"):
        screen = Screen("train", corpus="seattle", method="svd")
        next(box for box in screen.app.text_input if box.label == "Name").set_value(name)
        next(button for button in screen.app.button if button.label == "Train").click()
        screen.run()
    assert "saved already, as “First”" in everything_said(screen)
    next(button for button in screen.app.button if "Rename it" in button.label).click()
    assert "saved already" not in everything_said(screen.run())
    assert [entry.name for entry in OWNERS.entries("models")] == ["Second"]
