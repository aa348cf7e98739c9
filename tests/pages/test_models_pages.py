"""Train and Evaluate show the model that was chosen, or say why not."""

import time

import numpy as np
import pandas as pd
import pytest

import lexiscope as lx
from lexiscope.engine.corpus.sources import Upload
from lexiscope.engine.flows.question_lists import remove_list, save_lists, saved_lists
from lexiscope.engine.workspace.people import OWNER, Person
from lexiscope.pages.shared import candidates
from tests.pages.harness import Screen
from tests.pages.test_reports import check
from tests.topics import BIRDS, FRUIT, TOOLS, sentences

TRUST = "Can I trust this neighbour?"
CHANGE = "Change of meaning"
TEXTS = sentences(FRUIT, TOOLS, BIRDS, count=200)


@pytest.fixture
def corpus():
    corpus = lx.from_texts(TEXTS)
    lx.Workspace().save(corpus, "Topics")
    return corpus


def press(screen, label):
    next(button for button in screen.app.button if button.label == label).click()
    return screen.run()


def test_the_page_refuses_a_number_out_of_range_and_then_trains_what_python_does(corpus):
    screen = Screen("train", corpus=corpus.id)
    screen.app.number_input(f"dim-skipgram-{corpus.id}").set_value(5000)
    press(screen, "Train")
    assert "Dimensions must be from 1 to 1000, not 5000" in screen.problems[0]
    assert not lx.Workspace().models
    screen.app.number_input(f"dim-skipgram-{corpus.id}").set_value(7)
    press(screen, "Train")
    deadline = time.monotonic() + 60
    while not lx.Workspace().models and time.monotonic() < deadline:
        time.sleep(0.05)
    (trained,) = lx.Workspace().models.values()
    assert np.array_equal(trained.vectors, lx.train(corpus, dim=7).vectors)


def test_a_links_settings_for_another_edition_of_a_sample_are_kept():
    screen = Screen("train", corpus="costs", **{"epochs-skipgram-0123abcd": "7"})
    assert screen.report.settings["Epochs"] == 7


def test_the_evaluate_link_scores_a_small_model(addresses):
    screen = Screen("evaluate", **addresses["tiny"])
    assert set(screen.shown("table")["Scores"]["model"]) == {"tiny"}


def test_trust_says_why_the_chosen_model_cannot_be_trained_again():
    model = lx.train(lx.from_texts(TEXTS), "cbow", epochs=1)
    workspace = Person(OWNER).workspace
    workspace.choose("space", workspace.save(model._space, "Orphan").id)
    screen = Screen("evaluate", tab=TRUST, corpus="costs")
    assert "Orphan cannot be trained again: its corpus" in screen.problems[0]
    assert not screen.shown("figure")


def test_a_list_is_in_the_address_and_is_missed_when_it_is_gone(corpus):
    workspace = Person(OWNER).workspace
    save_lists(workspace, [Upload("mine.txt", b"apple mango 9\ncrow drill 1\nlemon swift 2")])
    screen = Screen("evaluate", corpus=corpus.id, models="ppmi")
    assert screen.shown("table")["Scores"]["set"].iloc[-1] == "mine" and check(screen)
    remove_list(workspace, saved_lists(workspace)[0])
    again = Screen("evaluate", **screen.address)
    assert "My lists" in again.problems[0] and not again.shown("table")
    assert "Scores" in press(again, "Go on without the list").shown("table")


def test_a_continued_model_is_swept_and_compared_as_its_report_says(addresses):
    start = addresses["continued"]
    values = {"vary-values": "1, 2", "and": "nothing"}
    rated = b"apple mango 9\ncrow drill 1\nlemon swift 2"
    save_lists(Person(OWNER).workspace, [Upload("mine.txt", rated)])
    sweep = Screen("evaluate", **start, tab="Settings sweep", method=start["space"], **values)
    assert sweep.shown("table")["Sweep"]["epochs"].tolist() == [1, 2] and check(sweep)
    pair = {"before": addresses["dense"]["space"], "after": start["space"]}
    change = Screen("groups", **start, tab=CHANGE, compare="Two models", **pair)
    assert "new seed" in change.shown("table")["Change"] and check(change)


@pytest.mark.slow
def test_a_split_corpus_is_compared_as_its_report_says():
    years = [str(1990 + row % 4) for row in range(len(TEXTS))]
    sheet = lx.from_texts(pd.DataFrame({"text": TEXTS, "year": years}), text_column="text")
    lx.Workspace().save(sheet, "Years")
    screen = Screen("groups", corpus=sheet.id, tab=CHANGE, compare="Split a corpus", moved="crow")
    assert check(screen)
    assert {"Before 1992: Sentences with “crow”", "From 1992: Sentences with “crow”"} <= set(
        screen.shown("table")
    )


def test_long_training_waits_for_a_click(addresses, monkeypatch):
    monkeypatch.setattr(candidates, "UNASKED_SECONDS", 0)
    screen = Screen("evaluate", **addresses["dense"], tab=TRUST, runs="2")
    assert not screen.shown("figure")
    assert "Neighbours across runs" in press(screen, "Train 2 models").shown("figure")


def test_train_follows_the_corpus_unless_a_model_is_to_be_continued(addresses):
    dense, tiny = addresses["dense"], addresses["tiny"]
    for method, expected in (("cbow", tiny["space"]), ("continue", dense["space"])):
        screen = Screen("train", **dense, method=method)
        assert not hints(screen, "not made from")
        screen.app.selectbox("corpus").set_value(tiny["corpus"])
        assert screen.run().address["space"] == expected
    assert hints(screen, "not made from It&#x27;s tiny")


def hints(screen, text):
    return [each for each in screen.app.get("html") if text in each.proto.body]


def test_a_name_is_proposed_that_tells_two_tries_apart(corpus):
    screen = Screen("train", corpus=corpus.id, **{f"dim-skipgram-{corpus.id}": "7"})
    box = screen.app.text_input(f"name-{corpus.id}")
    assert box.placeholder == "Topics, skip-gram, dim=7"


def test_the_report_of_train_has_no_hints_about_its_menus(addresses):
    screen = Screen("train", **addresses["dense"])
    reported = " ".join(screen.shown("sentence"))
    for text in ("KeyedVectors", "These start at"):
        assert hints(screen, text) and text not in reported
