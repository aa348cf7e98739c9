import pytest

from tests.pages.harness import Screen
from tests.pages.test_reports import check


def press(screen, label):
    next(button for button in screen.app.button if button.label == label).click()
    return " ".join(screen.run().shown("sentence"))


def test_an_answer_goes_into_the_address_and_the_steps_replay(addresses):
    screen = Screen("language")
    assert "The goal is reached" in press(screen, "Yes")
    assert screen.address["true"].endswith("you have soap")
    assert "The goal is “you get $20”" in press(screen, "Replay")
    assert "rule 1 needs" in press(screen, "Next")
    assert "whether “it rained all week”" in press(screen, "Forget the facts")
    assert "not reached" in press(screen, "No")
    assert "whether “you have soap”" in press(screen, "Reset")


def test_a_bad_rule_is_refused_and_stays_in_its_box(addresses):
    screen = Screen("language", rules="IF a THEN b\nIF c")
    assert "Line 2" in screen.problems[0]
    assert screen.app.text_area(key="rules").value.endswith("IF c")


@pytest.mark.parametrize("view", ["Writing", "Gates", "Perplexity", "Negation"])
def test_the_snippet_of_each_view_gives_what_it_shows(addresses, view):
    screen = Screen("language", **addresses["dense"], tab="Next word", view=view)
    assert not screen.problems and check(screen)


def test_the_download_has_every_model_that_is_drawn(addresses):
    screen = Screen("language", **addresses["dense"], tab="Next word")
    assert set(screen.shown("table")["Guesses"]["model"]) == {"Trigram", "LSTM", "Word2vec"}
    assert check(screen)


def test_a_sentence_without_a_blank_is_told_which_word_was_hidden(addresses):
    screen = Screen("language", tab="Next word", view="Blank", blank="she drank the tea")
    assert "the last word is hidden" in " ".join(screen.shown("sentence"))
    assert len(screen.shown("table")["Guesses for the blank"]) == 8
