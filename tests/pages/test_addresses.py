"""An address holds every choice, and nothing stands in for what it asks for."""

import pytest
from streamlit.testing.v1 import AppTest

import lexiscope as lx
from lexiscope.engine.workspace.people import OWNER, Person
from lexiscope.pages.shared import address
from tests.pages.harness import PAGES, Screen

GONE = "0" * 24


@pytest.mark.parametrize("page", PAGES)
def test_an_address_shows_the_same_after_other_work(addresses, page):
    Person(OWNER).workspace.choose("corpus", addresses["dense"]["corpus"])
    before = Screen(page)
    for what, other in addresses["tiny"].items():
        Person(OWNER).workspace.choose(what, other)
    after = Screen(page, **before.address)
    assert after.report.settings == before.report.settings
    assert after.shown("figure") == before.shown("figure")
    assert not after.problems


def test_a_comparison_keeps_its_spaces_when_a_model_is_trained():
    before = Screen("compare", corpus="news")
    assert {"spaces", "in", "word", "top"} <= before.address.keys()
    lx.Workspace().save(lx.train(lx.sample("news"), "svd", dim=5), "Newer")
    assert "Newer" in Screen("compare", corpus="news").shown("table")["Neighbours"]["space"].values
    after = Screen("compare", **before.address)
    assert after.shown("table")["Neighbours"].equals(before.shown("table")["Neighbours"])


@pytest.mark.parametrize(
    ("page", "key"),
    [
        ("corpus", "corpus"),
        ("compare", "corpus"),
        ("compare", "spaces"),
        ("compare", "space"),
        ("train", "corpus"),
        ("train", "space"),
        ("map", "space"),
        ("map", "only"),
        ("analogies", "space"),
        ("evaluate", "space"),
        ("documents", "corpus"),
        ("lessons", "lesson"),
    ],
)
def test_what_is_gone_is_said_to_be_and_nothing_stands_in(addresses, page, key):
    screen = Screen(page, **{key: GONE})
    for _ in range(2):
        assert not screen.crashes
        assert screen.problems
        assert not screen.shown("figure") and not screen.shown("table")
        screen.run()


def test_an_address_may_name_options_by_their_titles(addresses):
    query = {"spaces": ["Trigram space", "dense"], "measure": "Euclidean", "in": "dense"}
    screen = Screen("compare", corpus=addresses["dense"]["corpus"], **query)
    table = screen.shown("table")["Neighbours"]
    assert table["space"].unique().tolist() == ["Trigram space", "dense"]
    assert "euclidean" in table


def test_an_edited_analogy_is_put_to_the_next_model_unchanged(addresses):
    screen = Screen("analogies", space="showcase")
    screen.app.text_input("c").set_value("girl")
    screen.run()
    screen.app.selectbox("space").set_value(addresses["dense"]["space"])
    screen.run()
    assert [screen.app.text_input(key).value for key in "abc"] == ["man", "king", "girl"]


def test_an_analogy_that_was_left_alone_suits_the_next_model(addresses):
    screen = Screen("analogies", space="showcase")
    screen.app.selectbox("space").set_value(addresses["dense"]["space"])
    assert not screen.run().problems


def test_a_number_out_of_range_is_refused_and_not_replaced():
    screen = Screen("compare", corpus="seattle")
    screen.app.number_input("top").set_value(51)
    assert "Neighbours must be from 1 to 50, not 51." in screen.run().problems[0]
    assert not screen.shown("table")


@pytest.mark.parametrize(
    ("change", "word"), [("put('word', 'river')", {"word": "river"}), ("forget('word')", {})]
)
def test_a_fragment_does_not_bring_back_the_old_address_it_came_with(monkeypatch, change, word):
    monkeypatch.setattr(address, "is_fragment_run", lambda: True)
    app = AppTest.from_string(f"from lexiscope.pages.shared import address\naddress.{change}")
    app.session_state["pins"] = {"projection": address.Pin(["pca"])}
    app.query_params.update(projection="umap", word="house")
    assert app.run().query_params == {"projection": "pca"} | word
