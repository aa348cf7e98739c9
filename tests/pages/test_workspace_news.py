"""Pages on a workspace that is damaged or was upgraded, or that holds what is saved again."""

import shutil

import pytest

from lexiscope.engine.spaces.methods import build_space
from lexiscope.engine.workspace.decisions.earlier_notes import EarlierNote
from lexiscope.engine.workspace.decisions.groupings import EarlierNames
from lexiscope.engine.workspace.decisions.views import SavedView
from lexiscope.engine.workspace.importing import import_workspace
from lexiscope.engine.workspace.unplaced import unplaced_in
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


def test_what_an_upgrade_cannot_place_is_told_once_and_stays_listed():
    workspace = OWNERS.workspace
    workspace.record(EarlierNote(f"corrections {'0' * 24} of {'1' * 24}", {"1": "Travel"}))
    screen = Screen("inside")
    assert "could not be placed" in everything_said(screen)
    screen.app.button("unplaced-seen").click()
    assert "could not be placed" not in everything_said(screen.run())

    workspace.record(EarlierNames("2" * 24, "3" * 24, {0: "Birds"}))
    assert "could not be placed" in everything_said(screen.run())
    next(button for button in screen.app.button if button.label == "Workspace").click()
    said = everything_said(screen.run())
    assert "Corrections: “Travel”" in said and "Cluster names: “Birds”" in said
    assert len(unplaced_in(workspace)) == 2


def test_compare_opens_with_a_model_of_an_earlier_edition_of_its_sample():
    earlier = OWNERS.corpus_entry("9d2b5abb110628127f3e6417").load()
    model = OWNERS.workspace.save(build_space(earlier, "svd", {}), "Earlier")
    assert model.id in Screen("compare", corpus="seattle").address["spaces"]
    assert model.id not in Screen("compare", corpus="wbs").address["spaces"]
