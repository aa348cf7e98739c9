"""The Categorise tab from one month to the next."""

import lexiscope as lx
from lexiscope.engine.flows.categories.corrections import SavedCorrections
from lexiscope.engine.workspace.people import OWNER, Person
from lexiscope.pages.documents_page.review import NAME
from tests.flows.test_next_month import FEBRUARY, JANUARY, sheet
from tests.pages.harness import Screen
from tests.pages.test_reports import check


def predicted(screen):
    return screen.shown("table")[NAME].sort_values("Row")["Predicted"].tolist()


def test_januarys_corrections_reach_february_by_its_examples_and_by_saving():
    workspace = Person(OWNER).workspace
    january = workspace.save(sheet(JANUARY)._corpus, "January")
    february = workspace.save(sheet(FEBRUARY)._corpus, "February")
    saved = SavedCorrections(workspace, january.load(), january.load(), "category")
    saved.change({18: "Bird"})

    screen = Screen("documents", tab="Categorise", corpus=february.id, examples=january.id)
    assert predicted(screen)[:3] == ["Bird", "Bird", "Tool"]
    assert check(screen)

    screen = Screen("documents", tab="Categorise", corpus=january.id)
    screen.app.button("save-sorter").click()
    screen.run().app.button("withdraw-18").click()
    screen.run()
    assert saved.read().labels == {}

    screen = Screen("documents", tab="Categorise", corpus=february.id, **{"from": "saved"})
    expected = lx.categorise(sheet(FEBRUARY), saved="Categories of January").table["predicted"]
    assert predicted(screen) == expected.tolist() and expected[0] == "Bird"
    assert check(screen)
