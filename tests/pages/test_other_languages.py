"""A text that is not in English gets no English default that leaves it with nothing."""

import numpy as np
import pytest

import lexiscope as lx
from lexiscope.engine.corpus.sources import Upload
from lexiscope.engine.flows.question_lists import save_lists
from lexiscope.engine.workspace.people import OWNER, Person
from lexiscope.pages.evaluate_page import leaderboard, sweep
from tests.pages.harness import Screen
from tests.pages.test_reports import check
from tests.topics import FRUIT, TOOLS, sentences

FRUTAS = ["maçã", "cereja", "uva", "limão", "pêssego", "ameixa"]
AVES = ["corvo", "águia", "garça", "pardal", "coruja", "gaivota"]
RATED = Upload("minha.txt", "maçã uva 9\ncorvo limão 1\ngarça coruja 8".encode())


def saved(name, texts, language):
    corpus = lx.from_texts(texts, language=language)
    model = lx.train(corpus, "svd", dim=4)
    lx.Workspace().save(model, name)
    return {"corpus": corpus.id, "space": model.id}


@pytest.fixture
def portuguese(monkeypatch):
    """The address of a synthetic corpus and its model, which is the one last chosen."""
    monkeypatch.setattr(leaderboard, "FEWEST_WORDS", 1)
    address = saved("Meu", sentences(FRUTAS, AVES, count=40), "pt")
    Person(OWNER).workspace.choose("space", address["space"])
    return address


def said(screen):
    return " ".join(screen.shown("sentence"))


def test_a_list_of_ones_own_is_scored_with_no_english_model_in_the_way(portuguese):
    peer = saved("Outro", sentences(FRUTAS, AVES, count=30), "pt")
    saved("English", sentences(FRUIT, TOOLS, count=40), "en")
    screen = Screen("evaluate", corpus=portuguese["corpus"])
    assert screen.address["models"] == [portuguese["space"], peer["space"]]
    assert "The standard sets are English" in screen.problems[0]

    save_lists(Person(OWNER).workspace, [RATED])
    scores = screen.run().shown("table")["Scores"]
    assert scores[scores["set"] == "minha"]["attempted"].tolist() == [3, 3]
    assert not screen.problems and check(screen)


def test_the_model_that_lacks_english_is_named_though_it_is_the_larger(tmp_path):
    def space(words):
        rows = np.random.default_rng(0).random((len(words), 2))
        lines = [f"{word} {x} {y}" for word, (x, y) in zip(words, rows, strict=True)]
        (tmp_path / "vectors.txt").write_text("\n".join(lines), "utf-8")
        return lx.load(tmp_path / "vectors.txt")

    models = {"Small": space(["a", "tiger", "cat"]), "Large": space(["a", *FRUTAS])}
    summary = lx.leaderboard(models).summary
    assert "“Large”" in summary and "Small" not in summary and "its own vocabulary" in summary


def test_a_sweep_trains_nothing_that_it_cannot_score_and_opens_on_a_list_that_it_can(
    portuguese, monkeypatch
):
    query = {"tab": "Settings sweep", "method": "svd", "vary-values": "2", "and": "nothing"}
    with monkeypatch.context() as patch:
        patch.setattr(sweep, "in_jobs", lambda *call: pytest.fail("it trained"))
        screen = Screen("evaluate", **portuguese, **query)
    assert "Google analogies, which is in English" in screen.problems[0] and not screen.crashes

    screen.app.text_area[0].set_value(RATED.data.decode())
    next(button for button in screen.app.button if button.label == "Add the list").click()
    assert screen.run().shown("table")["Sweep"]["attempted"].tolist() == [3]


def test_compare_leaves_the_last_model_out_of_another_languages_corpus(portuguese):
    english = saved("English", sentences(FRUIT, TOOLS, count=40), "en")
    for address in (english, portuguese):
        screen = Screen("compare", corpus=address["corpus"])
        assert screen.address["spaces"][-1] == address["space"]


@pytest.mark.parametrize("tab", ["Analogy", "Arithmetic", "Families", "Axes", "Bias test"])
def test_analogies_offers_no_english_preset_or_model(portuguese, tab):
    screen = Screen("analogies", space=portuguese["space"], tab=tab, family="Male and female")
    assert not screen.crashes and not screen.problems
    assert [box.key for box in screen.app.selectbox] == ["space"]
    assert not any("token table" in button.label for button in screen.app.button)
    assert "This space lacks the" in said(screen) and "solves none" not in said(screen)


def test_a_bias_test_of_ones_own_words_is_run(portuguese):
    typed = {"list-x": "maçã, uva", "list-y": "corvo, garça", "list-a": "limão", "list-b": "coruja"}
    screen = Screen("analogies", space=portuguese["space"], tab="Bias test", **typed)
    assert len(screen.shown("table")["WEAT"]) == 4 and check(screen)
