"""Going from one sheet to the next on Documents."""

import lexiscope as lx
from lexiscope.pages.shared.adding import corpus as adding
from lexiscope.pages.shared.adding.uploads import stage
from tests.flows.test_next_month import FEBRUARY, JANUARY, sheet
from tests.flows.test_sheet_vectors import with_embeddings
from tests.pages.harness import Screen
from tests.pages.test_themes_page import names, press


def saved_sheets():
    sheets = {"January": sheet(JANUARY), "February": sheet(FEBRUARY)}
    for name, corpus in sheets.items():
        lx.Workspace().save(corpus, name)
    return sheets.values()


def test_an_added_sheet_opens_on_its_embeddings_whatever_the_last_one_used(monkeypatch):
    files = [("Mine.csv", with_embeddings().to_csv(index=False).encode())]
    monkeypatch.setattr(adding, "path_box", lambda topic, label: stage(topic, files))
    earlier = {"group-by": "blend", "seed": "7"}
    screen = Screen("documents", corpus="costs", tab="Add your sheet", **earlier).run()
    press(screen, "Save corpus")
    assert screen.report.settings["Compare texts by"].startswith("Mine")
    assert screen.report.settings["Seed"] != 7 and len(names(screen)) == 2


def test_a_search_of_one_sheet_does_not_hide_the_rows_of_the_next():
    january, february = saved_sheets()
    screen = Screen("documents", tab="Categorise", corpus=january.id, find="zzqx")
    assert screen.address["find"] == "zzqx"
    screen.app.selectbox("corpus").set_value(february.id)
    assert "find" not in screen.run().address


def test_choosing_a_saved_categoriser_leaves_saved_themes_usable():
    january, february = saved_sheets()
    lx.Workspace().save(lx.themes(january), "Themes")
    chosen = {"themes-from": "Themes", "saved": "A categoriser"}
    screen = Screen("documents", tab="Themes", corpus=february.id, **chosen)
    assert not screen.problems and screen.report.settings["Which themes"] == "Saved: Themes"
