"""The Documents page against its snippet, its address and the Map page."""

import shutil

import pytest

import lexiscope as lx
from lexiscope.engine.analysis.documents import duplicates
from lexiscope.engine.flows.categories.corrections import SavedCorrections
from lexiscope.engine.workspace import people
from lexiscope.engine.workspace.people import OWNER, Person
from lexiscope.pages.documents_page.review import NAME
from tests.pages.harness import Screen
from tests.pages.test_reports import check
from tests.workspace.contents import FOLDER
from tests.workspace.test_migration import DICTIONARY, SHEET

EXAMPLES = {"corpus": "costs", "tab": "Categorise from examples"}
DEFINITIONS = {"corpus": "costs", "tab": "From definitions"}


def saved_corrections(source, column):
    return SavedCorrections(
        Person(OWNER).workspace, people.sample("costs"), people.sample(source), column
    )


def corrections_on(screen):
    return screen.shown("table")[NAME]["Your correction"].dropna().tolist()


@pytest.mark.slow
@pytest.mark.parametrize("view", ["Methods", "Mistakes", "Boundary", "Rules"])
def test_the_snippet_gives_each_view_of_a_categoriser(view):
    assert check(Screen("documents", **EXAMPLES, show=view)) >= 3


def test_corrections_are_on_the_screen_and_in_the_snippet_at_every_level():
    deepest = Screen("documents", **DEFINITIONS).shown("table")[NAME]["Predicted"]
    name = next(name for name in deepest if name.split(" ")[0].count(".") == 2)
    saved = saved_corrections("wbs", "code")
    saved.change({3: name})
    saved.refit()
    saved.change({5: name})
    screen = Screen("documents", **DEFINITIONS, level="Level 2")
    codes = [shown.split()[0] for shown in corrections_on(screen)]
    assert codes == [name.split()[0].rpartition(".")[0]] * 2
    assert check(screen)
    saved.change({3: None, 5: None})
    assert corrections_on(screen.run()) == []


def test_the_first_addresses_of_the_samples_still_choose_their_columns():
    screen = Screen("documents", **DEFINITIONS, **{"titles-89e7ef": "None", "level": "Level 2"})
    assert " " not in "".join(screen.shown("table")[NAME]["Predicted"])


def test_documents_and_map_average_the_word_vectors_in_the_address(addresses):
    words = {"corpus": addresses["dense"]["corpus"], "word-vectors": addresses["dense"]["space"]}
    alike = Screen("documents", **words, **{"tab": "Near-duplicates", "alike-by": "SIF"})
    drawn = Screen("map", **words, space="doc-sif", projection="PCA")
    expected = lx.embed(lx.Workspace().corpora["Sheet"], "sif", lx.Workspace().models["dense"]).id
    assert expected in alike.report.snippet.made_here
    assert [space.id for space in drawn.report.spaces.values()] == [expected]
    assert check(alike)


def test_an_approximate_search_says_so_under_the_headline(addresses, monkeypatch):
    monkeypatch.setattr(duplicates, "_caveat", lambda check, least: "Some may be missing.")
    screen = Screen("documents", corpus=addresses["dense"]["corpus"], tab="Near-duplicates")
    bodies = [each.proto.body for each in screen.app.get("html")]
    (headline,) = [body for body in bodies if 'class="lx-answer"' in body]
    assert headline.endswith("of near-duplicates</p>")
    assert '<p class="lx-quiet">Some may be missing.</p>' in bodies and check(screen)


@pytest.mark.parametrize(
    "address",
    [
        EXAMPLES | {"word-vectors": "0" * 24},
        EXAMPLES | {"model": "MiniLM"},
        EXAMPLES | {"examples": "0" * 24},
        EXAMPLES | {"labels-c3ab57": "gone"},
        DEFINITIONS | {"dictionary": "0" * 24},
        DEFINITIONS | {"level": "Level 9"},
        {"corpus": "costs", "methods": "MiniLM"},
        {"corpus": "costs", "tab": "Groups", "group-by": "MiniLM"},
    ],
)
def test_a_choice_that_is_not_here_is_refused_and_not_replaced(address):
    screen = Screen("documents", **address)
    assert "is not here" in screen.problems[0] and not screen.shown("table")


@pytest.mark.parametrize(
    "address",
    [
        EXAMPLES | {"corpus": SHEET},
        DEFINITIONS | {"corpus": SHEET, "dictionary": DICTIONARY},
        pytest.param(EXAMPLES, marks=pytest.mark.slow),
        pytest.param(DEFINITIONS, marks=pytest.mark.slow),
    ],
)
def test_corrections_that_were_stored_in_format_1_are_shown_and_learnt(home, address):
    shutil.copytree(FOLDER, home)
    review = Screen("documents", **address).shown("table")[NAME]
    corrected = review.dropna(subset="Your correction")
    assert len(corrected) == 1
    assert corrected["Predicted"].tolist() == corrected["Your correction"].tolist()
