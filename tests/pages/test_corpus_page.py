"""Which corpus opens; and the example, the phrases and the saved copy of Tokens."""

import time

import pytest

import lexiscope as lx
from lexiscope.engine.workspace.people import OWNER, Person
from tests.pages.harness import Screen
from tests.topics import BIRDS, FRUIT, sentences

PROSE = "It was late when the barn owl came back over the fields and sat on the gate."


@pytest.fixture
def corpus():
    corpus = lx.from_texts(
        ["A title", PROSE, *["barn owl"] * 12, *sentences(FRUIT, BIRDS, count=9)]
    )
    lx.Workspace().save(corpus, "Owls")
    return corpus


def test_the_address_of_phrases_leads_to_them_under_an_example_of_prose(corpus):
    screen = Screen("corpus", corpus=corpus.id, tab="Phrases")
    assert screen.shown("table")["Phrases"]["first"].tolist() == ["barn"]
    assert screen.report.settings["Text to try"] == PROSE


def test_a_copy_is_named_for_how_it_differs(corpus):
    screen = Screen("corpus", corpus=corpus.id, tab="Tokens", stem="true", numbers="drop")
    next(button for button in screen.app.button if "Save a copy" in button.label).click()
    screen.run()
    deadline = time.monotonic() + 60
    while len(lx.Workspace().corpora) < 2 and time.monotonic() < deadline:
        time.sleep(0.05)
    assert "Owls, no numbers, stemmed" in lx.Workspace().corpora


def test_with_the_chosen_corpus_deleted_a_page_opens_on_another_of_ones_own(corpus):
    workspace = Person(OWNER).workspace
    entry = workspace.save(lx.from_texts(["a first try"])._corpus, "Mistake")
    workspace.choose("corpus", entry.id)
    workspace.delete(entry)
    assert Screen("corpus").address["corpus"] == corpus.id


@pytest.mark.parametrize(
    ("name", "data", "remedy"),
    [
        ("a.txt", "Le café était très agréable à côté.".encode("cp1252"), "choose another enc"),
        ("a.csv", f"1,{PROSE}\n2,{PROSE}\n3,{PROSE}\n".encode(), "set the header row"),
    ],
)
def test_a_saved_corpus_says_to_add_the_file_again_to_read_it_another_way(
    tmp_path, name, data, remedy
):
    (tmp_path / name).write_bytes(data)
    corpus = lx.read(tmp_path / name)
    lx.Workspace().save(corpus, "Saved")
    shown = [each.proto.body for each in Screen("corpus", corpus=corpus.id).app.get("html")]
    assert any(f", add the file again and {remedy}" in body for body in shown)
